import { BacklotError, messageOf, show } from './errors.js'

/** A height in metres, or `null` where there is no ground. */
export type HeightFunction = (x: number, z: number) => number | null

/** Our side of a user's callback over the ground: it never throws, and gives NaN where there is no answer. */
export type Sampler = (x: number, z: number) => number

/** Calls a user's callbacks over the ground, and reports the first fault of each with its coordinates. */
export class Guard {
  readonly #reported = new Set<string>()

  constructor(
    private readonly owner: string,
    private readonly onError: (error: Error) => void,
  ) {}

  height(callback: HeightFunction, x: number, z: number): number {
    try {
      const height = callback(x, z)
      if (Number.isFinite(height)) return height as number
      if (height !== null) this.#fault('heightAt', x, z, `gave ${show(height)}`, 'a finite number, or null for a hole')
    } catch (cause) {
      this.#fault('heightAt', x, z, `threw "${messageOf(cause)}"`, 'a finite number, or null for a hole', cause)
    }
    return NaN
  }

  /** A density from 0 to 1. A fault counts as 0. */
  density(callback: (x: number, z: number) => boolean | number, x: number, z: number): number {
    try {
      const density = callback(x, z)
      if (typeof density === 'boolean') return density ? 1 : 0
      if (Number.isFinite(density)) return Math.min(Math.max(density, 0), 1)
      this.#fault('accept', x, z, `gave ${show(density)}`, 'a boolean or a density from 0 to 1')
    } catch (cause) {
      this.#fault('accept', x, z, `threw "${messageOf(cause)}"`, 'a boolean or a density from 0 to 1', cause)
    }
    return 0
  }

  #fault(name: string, x: number, z: number, outcome: string, expected: string, cause?: unknown): void {
    if (this.#reported.has(name)) return
    this.#reported.add(name)
    const call = `${name}(${+x.toFixed(3)}, ${+z.toFixed(3)})`
    this.onError(
      new BacklotError(this.owner, `${call} ${outcome}, so that spot is left bare. Return ${expected}.`, { cause }),
    )
  }
}
