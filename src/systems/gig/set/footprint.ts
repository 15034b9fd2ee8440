import { localX, localZ } from '../../base/frame.js'
import type { Site } from '../../ground/site.js'
import type { Platform } from '../platform.js'

/** Metres from the deck: to which no grass grows, and to which it is short, so that none leans in over the boards. */
const ROUND = { bare: 0.2, mown: 1.2 } as const

/** The ground under an outdoor stage. It keeps its height, and loses its grass. */
export function footprintOf({ frame, width, depth }: Platform): Site {
  const beyond = (x: number, z: number): number =>
    Math.max(Math.abs(localX(frame, x, z)) - width / 2, Math.abs(localZ(frame, x, z) - depth / 2) - depth / 2)
  const radius = Math.hypot(width / 2 + ROUND.mown, depth + ROUND.mown)
  return {
    reach: [frame.x - radius, frame.z - radius, frame.x + radius, frame.z + radius],
    floorAt: () => NaN,
    landAt: (_x, _z, natural) => natural,
    growthAt: (x, z) => (beyond(x, z) > ROUND.bare ? 1 : 0),
    isMown: (x, z) => beyond(x, z) < ROUND.mown,
  }
}
