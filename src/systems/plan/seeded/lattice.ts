import { createNoise2D } from 'simplex-noise'
import { lerp, smoothstep } from '../../base/math.js'
import { createStream } from '../../base/random.js'
import { chance } from '../chance.js'
import type { Spot } from '../plan.js'
import { rounded } from '../polygon.js'

/** Metres between neighbouring points, before they are bent. */
export const STEP = 26
/** Metres north of the origin that the high street runs. */
const HIGH_STREET_OFFSET = 24
/** Metres: how far, and over what distance, the ground plan is bent. */
const BENDS = [
  { by: 17, over: 520 },
  { by: 3.4, over: 130 },
] as const
const JITTER = 0.8
/** The share of the bending that is left on the square, and the metres from it at which all of it is back. */
const CALM = { share: 0.25, from: 20, to: 170 }

/** Whole-numbered points, bent by noise, that streets run between. The square's north side is −1,0 to 1,0. */
export class Lattice {
  private readonly salt: number
  private readonly noise: (x: number, y: number) => number
  private readonly drift: Spot

  constructor(readonly seed: number | string) {
    const stream = createStream(seed, 'town lattice')
    this.salt = stream.int(0, 2 ** 30)
    this.noise = createNoise2D(stream.next)
    this.drift = this.bend(0, 0)
  }

  /** From 0 up to 1. Each purpose has its own whole number. */
  chance(purpose: number, i: number, j: number): number {
    return chance(this.salt + purpose, i, j)
  }

  at(i: number, j: number): Spot {
    const x = i * STEP
    const z = j * STEP - HIGH_STREET_OFFSET
    const [dx, dz] = this.bend(x, z)
    const jitter = (purpose: number): number => (this.chance(purpose, i, j) * 2 - 1) * JITTER
    const share = lerp(CALM.share, 1, smoothstep(CALM.from, CALM.to, Math.hypot(x, z)))
    return rounded([x + (dx - this.drift[0]) * share + jitter(0), z + (dz - this.drift[1]) * share + jitter(1)])
  }

  /** From −1 to 1, changing over some hundreds of metres: where it is high there is a local centre. */
  liveliness([x, z]: Spot): number {
    return this.noise(x / 380 + 91, z / 380 - 57)
  }

  private bend(x: number, z: number): Spot {
    const sum = (shift: number): number =>
      BENDS.reduce((total, { by, over }) => total + by * this.noise(x / over + shift + by, z / over - shift), 0)
    return [sum(11.3), sum(37.7)]
  }
}
