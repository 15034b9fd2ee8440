import { scramble } from '../../base/random.js'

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
} as const

/** Joins two whole numbers into 32 random bits. They are signed, since an engine boxes larger numbers. */
export const mix = (key: number, salt: number): number => scramble(key ^ scramble(salt + 0x632be5ab)) | 0

/** A number from 0 up to 1 that depends on a key, a stream and a counter alone. So no draw shifts any other. */
export const draw = (key: number, stream: number, counter: number): number =>
  (scramble(scramble(key + Math.imul(stream, 0x9e3779b1)) + counter) >>> 8) / 0x1000000

/** The stream of something that a user has named. */
export function streamOf(name: string): number {
  let bits = 0
  for (let i = 0; i < name.length; i++) bits = mix(bits, name.charCodeAt(i))
  return bits
}
