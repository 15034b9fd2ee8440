import { worldX, worldZ, type Frame, type Mark } from '../../base/frame.js'
import type { Obstacle } from '../../ground/obstacle.js'
import { KIT, type Role } from '../stagePlot.js'

/** Metres round someone who stands, and along X and Z to the far end of their guitar or their microphone's stand. */
const BODY = 0.3
const HELD = { singer: [0, -0.25], guitar: [-0.35, -0.1], bass: [-0.45, -0.1] } as const
/** Metres: higher than a jump, so that nobody lands on a head or a cymbal. */
const TALL = 2.2
/** Metres by which the drums stay inside `KIT`, whose edge only the cymbals reach. */
const KIT_INSET = 0.2

/** What stops someone who walks onto the stage at one player's mark. A kit stays while its drummer is away. */
export function solidAt(frame: Frame, role: Role, mark: Mark, playing: boolean): Obstacle | null {
  const at = (x: number, z: number): [number, number] => [
    worldX(frame, mark.x + x, mark.z + z),
    worldZ(frame, mark.x + x, mark.z + z),
  ]
  const span = { bottom: frame.y, top: frame.y + TALL }
  if (role === 'drums') {
    const [side, front] = [KIT.side - KIT_INSET, KIT_INSET - KIT.before]
    return { ...span, outline: [at(-side, front), at(side, front), at(side, BODY), at(-side, BODY)] }
  }
  const [x, z] = HELD[role]
  return playing ? { ...span, outline: [at(0, 0), at(x, z)], radius: BODY } : null
}
