import { Vector3, type Color } from 'three/webgpu'
import { LIGHT } from './brush.js'

/**
 * How a kind of particle moves: the share of its speed that it loses in a second as an exponent, and metres a second
 * squared upward.
 */
export interface Physics {
  readonly drag: number
  readonly lift: number
}

/** Its whole flight follows from its birth, so it is never stepped and is the same at any frame rate. */
export class Particle {
  readonly start = new Vector3()
  readonly velocity = new Vector3()
  /** The velocity of the air that it settles into, which a fast craft drags along. */
  readonly wind = new Vector3()
  color: Color = LIGHT.fire
  born = -Infinity
  life = 0
  size = 0
  /** A number from 0 to 1 of its own. */
  own = 0
  /** For a puff, how hot it starts and how pale its smoke is. */
  heat = 0
  pale = 0
  /** The height that it comes to rest at. */
  floor = -Infinity
}

/** A ring of particles of one kind. A new one takes the place of the oldest. */
export class Particles {
  readonly all: readonly Particle[]
  /** The index of the oldest. */
  first = 0
  /** When the last of them is gone. */
  until = -Infinity
  /** Seconds, for `locate`. */
  age = 0

  constructor(
    capacity: number,
    private readonly physics: Physics,
  ) {
    this.all = Array.from({ length: capacity }, () => new Particle())
  }

  add(born: number, life: number): Particle {
    const particle = this.all[this.first]
    this.first = (this.first + 1) % this.all.length
    this.until = Math.max(this.until, born + life)
    particle.born = born
    particle.life = life
    return particle
  }

  clear(): void {
    for (const particle of this.all) particle.born = -Infinity
    this.until = -Infinity
  }

  /** Writes where one is at `age`. */
  locate({ start, velocity, wind, floor }: Particle, point: Vector3): void {
    const { age } = this
    const { drag, lift } = this.physics
    const coasted = (1 - Math.exp(-drag * age)) / drag
    point.x = start.x + velocity.x * coasted + wind.x * age
    point.y = Math.max(start.y + velocity.y * coasted + wind.y * age + (lift * (age - coasted)) / drag, floor)
    point.z = start.z + velocity.z * coasted + wind.z * age
  }
}
