import { worldX, worldZ, type Frame, type Mark } from '../../base/frame.js'
import { FIGURE_CLIPS, type FigureClip, type Poses } from '../../figures/poses.js'
import type { Guest } from '../../world/townspeople.js'

/** Someone in a room, in world space. */
export interface IndoorPerson extends Guest, Mark {
  y: number
  role: 'keeper' | 'browser'
  doing: 'waiting' | 'greeting' | 'entering' | 'browsing' | 'leaving'
}

/** How someone stands at a moment, in their room's frame. */
export class Stance implements Mark {
  x = 0
  z = 0
  heading = 0
  headTurn = 0
  presence = 1
  doing: IndoorPerson['doing'] = 'waiting'
  /** Seconds through the idle clip. */
  idle = 0
  /** The clip that is laid over it, how far through that they are, and its weight. */
  clip: FigureClip = 'idle'
  along = 0
  weight = 0

  describe({ id, identity }: Guest, role: IndoorPerson['role'], frame: Frame): IndoorPerson {
    const [x, z] = [worldX(frame, this.x, this.z), worldZ(frame, this.x, this.z)]
    return { id, identity, role, doing: this.doing, x, y: frame.y, z, heading: frame.heading + this.heading }
  }

  write({ identity }: Guest, frame: Frame, poses: Poses, slot: number): void {
    poses.presence[slot] = this.presence
    poses.x[slot] = worldX(frame, this.x, this.z)
    poses.y[slot] = frame.y
    poses.z[slot] = worldZ(frame, this.x, this.z)
    poses.heading[slot] = frame.heading + this.heading
    poses.height[slot] = identity.height
    poses.look[slot] = identity.look
    poses.clip[slot] = FIGURE_CLIPS.indexOf(this.clip)
    poses.along[slot] = this.along
    poses.lastClip[slot] = FIGURE_CLIPS.indexOf('idle')
    poses.lastAlong[slot] = this.idle
    poses.lastWeight[slot] = 1 - this.weight
    poses.headTurn[slot] = this.headTurn
  }
}
