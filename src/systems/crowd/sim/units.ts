import { TAU } from '../../base/math.js'
import { FIXED_STEP } from '../../world/clock.js'

export const ticks = (seconds: number): number => Math.round(seconds / FIXED_STEP) | 0

/** `Math.hypot` makes garbage. */
export const lengthOf = (x: number, z: number): number => Math.sqrt(x * x + z * z)

/** The heading of someone who faces along a vector. */
export const headingOf = (x: number, z: number): number => Math.atan2(-x, -z)

/** An angle as the shorter way round, from −π to π. */
export const shortest = (angle: number): number => angle - TAU * Math.floor(angle / TAU + 0.5)
