import { scramble } from '../base/random.js'
import type { Spot } from './plan.js'

/** A number from 0 up to 1 that depends on three whole numbers alone. */
export function chance(a: number, b: number, c: number): number {
  return scramble(scramble(scramble(a + 0x9e3779b9) + b) + c) / 2 ** 32
}

/** The same, for a spot on the ground. */
export function chanceAt(spot: Spot, salt: number): number {
  return chance(salt, Math.round(spot[0] * 10), Math.round(spot[1] * 10))
}
