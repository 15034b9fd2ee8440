import { draw, mix } from '../../base/random.js'

export { draw, mix }

/** The built-in random streams. A number is never reused or changed, or every seed would give another film. */
export const STREAM = {
  look: 1,
  height: 2,
  pace: 3,
  lingering: 4,
  visiting: 5,
  umbrella: 6,
  company: 7,
  rank: 8,
  rounding: 9,
  spot: 10,
  lane: 11,
  turn: 12,
  aim: 13,
  interval: 14,
  visit: 15,
  door: 16,
  stop: 17,
  sit: 18,
  lookAround: 19,
  stay: 20,
  window: 21,
  phase: 22,
  glance: 23,
  alarm: 24,
  place: 25,
  gig: 26,
} as const

/** The stream of something that a user has named. */
export function streamOf(name: string): number {
  let bits = 0
  for (let i = 0; i < name.length; i++) bits = mix(bits, name.charCodeAt(i))
  return bits
}
