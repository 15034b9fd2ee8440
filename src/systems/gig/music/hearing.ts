import { Quaternion, Vector3, type Camera } from 'three/webgpu'
import { localX, localZ } from '../../base/frame.js'
import { lerp, smoothstep } from '../../base/math.js'
import type { RoomShape } from '../../world/room.js'
import type { Platform } from '../platform.js'

/** Metres. The sound is at full volume within the stage's width, or within this. */
const LEAST_REACH = 6
/** Reaches at which it starts to fade out altogether, and is gone. */
const FADE = [10, 20] as const
/** Metres outside a room's clear space at which the muffling is complete. */
const WALL = 0.8
const THROUGH_WALL = 0.5
/** Hertz. */
const CLEAR = 20_000
const MUFFLED = 420
/** Metres from the deck up to the loudspeakers. */
const SPEAKERS = 1.2

/** 0 in a room and 1 outside it, with a slope through the doorway. */
function outside({ frame, minX, maxX, minZ, maxZ, height }: RoomShape, ear: Vector3): number {
  const x = localX(frame, ear.x, ear.z)
  const z = localZ(frame, ear.x, ear.z)
  const y = ear.y - frame.y
  return smoothstep(0, WALL, Math.max(minX - x, x - maxX, minZ - z, z - maxZ, -y, y - height))
}

/** How a stage sounds from the camera. */
export class Hearing {
  /** Where the sound comes from, in the camera's space. */
  readonly direction = new Vector3(0, 0, -1)
  gain = 1
  /** Hertz. */
  cutoff = CLEAR
  readonly #turn = new Quaternion()

  /** With no platform the sound is left as it is. */
  update(platform: Platform | null, camera: Camera, ear: Vector3): void {
    const { direction } = this
    if (!platform) {
      direction.set(0, 0, -1)
      this.gain = 1
      this.cutoff = CLEAR
      return
    }
    const { frame, width, room } = platform
    direction.set(frame.x, frame.y + SPEAKERS, frame.z).sub(ear)
    const reaches = direction.length() / Math.max(width, LEAST_REACH)
    const muffling = room ? outside(room, ear) : 0
    this.gain = ((1 - smoothstep(FADE[0], FADE[1], reaches)) / Math.max(reaches, 1)) * lerp(1, THROUGH_WALL, muffling)
    this.cutoff = CLEAR * (MUFFLED / CLEAR) ** muffling
    direction.applyQuaternion(camera.getWorldQuaternion(this.#turn).invert())
    // A stage is wide, and a pan has no front or back: so it never sounds in one ear alone.
    direction.z = -Math.abs(direction.z) - Math.abs(direction.x) / 2 - width / 2
    direction.normalize()
  }
}
