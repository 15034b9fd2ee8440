import { createNoise2D } from 'simplex-noise'
import type { Sampler } from '../base/guard.js'
import { smoothstep } from '../base/math.js'
import type { RandomStream } from '../base/random.js'

/** Each layer's wavelength and height in metres, and the distances from the origin between which it comes in. */
const SWELLS = { length: 46, height: 0.75, from: 4, to: 26 }
const DOWNS = { length: 170, height: 7, from: 6, to: 110 }
const HILLS = { length: 520, height: 26, from: 50, to: 420 }
const RANGES = { length: 1500, height: 190, from: 350, to: 1500 }

/** Rolling country that is level at the origin, so that a scene built round y = 0 stands on it, and rises far off. */
export function createHills(random: RandomStream): Sampler {
  const noise = createNoise2D(random.next)
  const layer = ({ length }: typeof SWELLS, x: number, z: number, scale = 1): number =>
    noise((x * scale) / length + length, (z * scale) / length - length)

  return (x, z) => {
    const distance = Math.sqrt(x * x + z * z)
    const weight = ({ height, from, to }: typeof SWELLS): number => height * smoothstep(from, to, distance)
    let height = layer(SWELLS, x, z) * weight(SWELLS) + layer(DOWNS, x, z) * weight(DOWNS)
    if (distance > HILLS.from) height += (layer(HILLS, x, z) + 0.3) * weight(HILLS)
    if (distance > RANGES.from) {
      const massif = layer(RANGES, x, z) * 0.5 + 0.5
      const ridge = 1 - Math.sqrt(layer(RANGES, x, z, 2.7) ** 2 + 0.02)
      height += massif * massif * (0.6 + 0.55 * ridge) * weight(RANGES)
    }
    return height
  }
}
