import { Vector3 } from 'three/webgpu'
import { SHAPE } from '../../../shaders/pursuit/sprites.js'
import type { HullBatch, Solid, SpriteBatch } from './batches.js'
import { Brush, LIGHT } from './brush.js'
import type { Effects } from './effects.js'
import type { Particle, Particles } from './particles.js'

/** Seconds of its path that a spark is drawn over, and a shard's trail. */
const STREAK = { spark: 0.07, shard: 0.4 } as const
/** How bright each is as it starts. */
const STRENGTH = { spark: 12, shard: 5, flash: 2.5, ring: 1.5 } as const
/** Radians a second at which a shard tumbles at most. */
const TUMBLE = 11
/** Radians from a shard's middle to its edge, as it is seen. */
const LARGEST_SHARD = 0.06
/** A blast's light: its intensity for each square metre of its flash's radius, and its range in those radii. */
const THROWN = { intensity: 6, range: 5 } as const
/** Seconds over which fire swells for someone who wants calm, and the share of its heat that it has. */
const GENTLE = { onset: 0.35, heat: 0.6 } as const

type Paint = (particle: Particle, kind: Particles) => void

/** Lighter than a `Quaternion`, whose setters call back. */
class Turn {
  x = 0
  y = 0
  z = 0
  w = 1
}

class Shard implements Solid {
  readonly position = new Vector3()
  readonly was = new Vector3()
  readonly turn = new Turn()
  readonly turnWas = new Turn()
  size = 0
  heat = 0
}

/** Draws the particles as they are at a moment. */
export class Painter {
  /** Seconds on the world's clock that the picture is of, and since the last. */
  time = 0
  delta = 0
  calm = false
  readonly #brush = new Brush()
  readonly #solid = new Shard()
  /** Of the particle in hand: its seconds, and the share of its life that is over. */
  readonly #now = { age: 0, share: 0 }

  constructor(
    private readonly effects: Effects,
    private readonly sprites: SpriteBatch,
    private readonly shards: HullBatch,
    private readonly eye: Vector3,
  ) {}

  /** What hides things, which goes under all that glows. */
  paintSmoke(): void {
    this.#each(this.effects.puffs, this.#puff)
  }

  paintFire(): void {
    const { sparks, shards, flashes, rings, light } = this.effects
    this.#each(shards, this.#shard)
    this.#each(sparks, this.#spark)
    light.color.setScalar(0)
    if (this.calm) return
    this.#each(flashes, this.#flash)
    this.#each(rings, this.#ring)
  }

  #each(kind: Particles, paint: Paint): void {
    const { all, first, until } = kind
    const now = this.#now
    for (let i = 0; i < all.length && this.time < until; i++) {
      const particle = all[(first + i) % all.length]
      now.age = this.time - particle.born
      now.share = now.age / particle.life
      if (!(now.share >= 0 && now.share < 1)) continue
      kind.age = now.age
      kind.locate(particle, this.#brush.head)
      paint(particle, kind)
    }
  }

  readonly #puff: Paint = ({ color, size, heat, pale, own }) => {
    const { age, share } = this.#now
    const brush = this.#brush.begin(color, SHAPE.puff)
    brush.radius = size * (0.3 + 0.6 * (1 - Math.exp(-age * 11)) + share * 0.6)
    brush.heat = heat * (1 - share) ** 2 * (this.calm ? GENTLE.heat : 1)
    brush.pale = pale
    brush.cover = (1 - share * share) * (this.calm ? Math.min(age / GENTLE.onset, 1) : 1)
    brush.own = own
    brush.age = share
    this.sprites.add(brush)
  }

  readonly #spark: Paint = (particle, kind) => {
    const { age, share } = this.#now
    const brush = this.#brush.begin(particle.color)
    brush.strength = STRENGTH.spark * (1 - share) ** 2 * (this.calm ? Math.min(age / GENTLE.onset, 1) ** 2 : 1)
    brush.radius = particle.size
    kind.age = Math.max(age - STREAK.spark, 0)
    this.#streak(particle, kind)
  }

  readonly #shard: Paint = (particle, kind) => {
    const { age, share } = this.#now
    const { own, size, floor } = particle
    const solid = this.#solid
    const { head } = this.#brush
    const resting = solid.position.copy(head).y <= floor
    this.#tumble(particle, resting)
    kind.age = age - this.delta
    kind.locate(particle, solid.was)
    // One that comes at the lens dwindles, and never fills the picture.
    const { x, y, z } = this.eye
    const largest = Math.sqrt((head.x - x) ** 2 + (head.y - y) ** 2 + (head.z - z) ** 2) * LARGEST_SHARD
    solid.size = Math.min(largest, size) * Math.min((1 - share) * 5, 1)
    solid.heat = (1 - share) ** 2 * (0.3 + own)
    this.shards.add(solid)
    if (own < 0.4 || resting) return
    const brush = this.#brush.begin(LIGHT.fire)
    brush.strength = STRENGTH.shard * (1 - share) ** 2 * (this.calm ? Math.min(age / GENTLE.onset, 1) ** 2 : 1)
    brush.radius = solid.size * 0.8
    kind.age = Math.max(age - STREAK.shard, 0)
    this.#streak(particle, kind)
  }

  readonly #flash: Paint = (particle) => {
    const { color, size } = particle
    const left = (1 - this.#now.share) ** 2
    const brush = this.#brush.begin(color)
    brush.strength = STRENGTH.flash * left
    brush.radius = size
    this.sprites.add(brush)
    if (particle !== this.effects.latest) return
    const { light } = this.effects
    light.position.copy(brush.head).y += size * 0.3
    light.color.copy(color).multiplyScalar(THROWN.intensity * size * size * left)
    light.range = size * THROWN.range
  }

  readonly #ring: Paint = ({ color, size }) => {
    const left = 1 - this.#now.share
    const brush = this.#brush.begin(color, SHAPE.ring)
    brush.strength = STRENGTH.ring * left * left
    brush.radius = size * (1 - left ** 3)
    this.sprites.add(brush)
  }

  /** Each turns about an axis of its own. */
  #tumble({ own }: Particle, resting: boolean): void {
    const rate = resting ? 0 : TUMBLE * (0.3 + own * 0.7)
    const now = own * 9 + (this.#now.age * rate) / 2
    const was = now - (this.delta * rate) / 2
    const { turn, turnWas } = this.#solid
    turn.x = Math.sin(now) * Math.cos(own * 40)
    turn.z = Math.sin(now) * Math.sin(own * 40)
    turn.w = Math.cos(now)
    turnWas.x = Math.sin(was) * Math.cos(own * 40)
    turnWas.z = Math.sin(was) * Math.sin(own * 40)
    turnWas.w = Math.cos(was)
  }

  /** Draws the brush with a tail back to `kind.age`, along its path through the air that carries it. */
  #streak(particle: Particle, kind: Particles): void {
    const brush = this.#brush
    const { head, tail } = brush
    const { wind } = particle
    const back = this.#now.age - kind.age
    kind.locate(particle, tail)
    tail.x += wind.x * back - head.x
    tail.y += wind.y * back - head.y
    tail.z += wind.z * back - head.z
    brush.taper = 0.4
    brush.tailStrength = 0
    brush.cover = 0.6 * (1 - this.#now.share) ** 2
    this.sprites.add(brush)
  }
}
