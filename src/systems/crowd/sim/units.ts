import { TAU } from '../../base/math.js'
import { FIXED_STEP } from '../../world/clock.js'

export const ticks = (seconds: number): number => Math.round(seconds / FIXED_STEP) | 0

/** `Math.hypot` makes garbage. */
export const lengthOf = (x: number, z: number): number => Math.sqrt(x * x + z * z)

/** The same to half a degree, several times as fast and with no branch. The vector must have a length. */
export function roughHeadingOf(x: number, z: number): number {
  const ratio = (-z - Math.abs(x) * (1 - 2 * +(z > 0))) / (Math.abs(x) + Math.abs(z))
  const side = 1 - 2 * +(x > 0)
  return side * (Math.PI / 4 + (Math.PI / 2) * +(z > 0) + ratio * (0.1854 * ratio * ratio - 0.9708))
}

/** An angle as the shorter way round, from −π to π. */
export const shortest = (angle: number): number =>
  Math.abs(angle) <= Math.PI ? angle : angle - TAU * Math.floor(angle / TAU + 0.5)
