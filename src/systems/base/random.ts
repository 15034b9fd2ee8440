import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus'

/** A repeatable sequence of random numbers. */
export interface RandomStream {
  /** From 0 up to, but not including, 1. */
  next(): number
  /** From `min` up to, but not including, `max`. */
  range(min: number, max: number): number
  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number
  pick<T>(choices: readonly T[]): T
}

/** Scrambles 32 bits. `scramble` in the shaders is the same function, and must stay so. */
export function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d)
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b)
  return (bits ^ (bits >>> 16)) >>> 0
}

/** Joins two whole numbers into 32 random bits. They are signed, since an engine boxes larger numbers. */
export const mix = (key: number, salt: number): number => scramble(key ^ scramble(salt + 0x632be5ab)) | 0

/** A number from 0 up to 1 that depends on a key, a stream and a counter alone. So no draw shifts any other. */
export const draw = (key: number, stream: number, counter: number): number =>
  (scramble(scramble(key + Math.imul(stream, 0x9e3779b1)) + counter) >>> 8) / 0x1000000

function hashText(text: string, salt: number): number {
  let bits = scramble(salt)
  for (let i = 0; i < text.length; i++) bits = scramble(bits + text.charCodeAt(i))
  return bits
}

/** A stream that depends on the seed and its name alone, so that a new stream shifts no other. */
export function createStream(seed: number | string, name: string): RandomStream {
  const key = JSON.stringify([String(seed), name])
  const generator = xoroshiro128plusFromState([1, 2, 3, 4].map((salt) => hashText(key, salt) | 0))
  const next = (): number => uniformFloat64(generator)
  const int = (min: number, max: number): number => min + Math.floor(next() * (max - min + 1))
  return {
    next,
    int,
    range: (min, max) => min + next() * (max - min),
    pick: (choices) => choices[int(0, choices.length - 1)],
  }
}
