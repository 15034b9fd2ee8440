import { createNoise2D } from 'simplex-noise'
import type { Sampler } from '../base/guard.js'
import { smoothstep } from '../base/math.js'
import type { RandomStream } from '../base/random.js'

/** Each layer's wavelength and height in metres, and the distances from the origin between which it comes in. */
const SWELLS = { length: 46, height: 0.75, from: 4, to: 26 }
const DOWNS = { length: 170, height: 7, from: 6, to: 110 }
const HILLS = { length: 520, height: 26, from: 50, to: 420 }
const RANGES = { length: 1500, height: 190, from: 350, to: 1500 }
const RIDGES_PER_RANGE = 2.7

type Layer = typeof SWELLS

const weight = ({ height, from, to }: Layer, distance: number): number => height * smoothstep(from, to, distance)

/** Rolling country that is level at the origin, so that a scene built round y = 0 stands on it, and rises far off. */
export function createHills(random: RandomStream): Sampler {
  const noise = createNoise2D(random.next)
  const wave = ({ length }: Layer, x: number, z: number): number => noise(x / length + length, z / length - length)

  return (x, z) => {
    const distance = Math.sqrt(x * x + z * z)
    let height = wave(SWELLS, x, z) * weight(SWELLS, distance) + wave(DOWNS, x, z) * weight(DOWNS, distance)
    if (distance > HILLS.from) height += (wave(HILLS, x, z) + 0.3) * weight(HILLS, distance)
    if (distance > RANGES.from) {
      const massif = wave(RANGES, x, z) * 0.5 + 0.5
      const ridge = 1 - Math.sqrt(wave(RANGES, x * RIDGES_PER_RANGE, z * RIDGES_PER_RANGE) ** 2 + 0.02)
      height += massif * massif * (0.6 + 0.55 * ridge) * weight(RANGES, distance)
    }
    return height
  }
}
