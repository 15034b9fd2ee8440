import { lerp } from '../base/math.js'
import { createStream } from '../base/random.js'
import type { Guest } from '../world/townspeople.js'

/** Metres, and metres a second. Most people are near the middle of each. Hair or a hat adds up to 5% to a height. */
export const HEIGHT = { least: 1.52, most: 1.9 } as const
export const PACE = { least: 1.0, most: 1.65 } as const

/** Someone who is not of a crowd, and follows from the seed and their id alone. */
export function strangerOf(seed: number | string, id: string): Guest {
  const { next, int } = createStream(seed, `stranger ${id}`)
  const middling = ({ least, most }: { least: number; most: number }): number =>
    lerp(least, most, (next() + next()) / 2)
  const [look, height, pace] = [int(0, 0xffffffff), middling(HEIGHT), middling(PACE)]
  return { id, identity: { look, height, pace, habits: { lingering: next(), visiting: next(), umbrella: next() } } }
}
