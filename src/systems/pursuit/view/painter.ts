import { Quaternion, Vector3 } from 'three/webgpu'
import { SHAPE } from '../../../shaders/pursuit/sprites.js'
import { smoothstep } from '../../base/math.js'
import type { HullBatch, Solid, SpriteBatch } from './batches.js'
import { Brush, LIGHT } from './brush.js'
import type { Effects } from './effects.js'
import type { Particle, Particles } from './particles.js'

/** Seconds of its path that a spark is drawn over, and a shard's trail. */
const STREAK = { spark: 0.07, shard: 0.22 } as const
/** Radians a second at which a shard tumbles at most. */
const TUMBLE = 11
/** A blast's light: its intensity for each square metre of its flash's radius, and its range in those radii. */
const THROWN = { intensity: 14, range: 5 } as const
/** Seconds over which fire swells for someone who wants calm, and the share of its heat that it has. */
const GENTLE = { onset: 0.35, heat: 0.6 } as const

type Paint = (particle: Particle, kind: Particles) => void

/** Draws the particles as they are at a moment. */
export class Painter {
  /** Seconds on the world's clock that the picture is of, and since the last. */
  time = 0.5
  delta = 0.5
  calm = false
  readonly #brush = new Brush()
  readonly #axis = new Vector3()
  readonly #solid: Solid = {
    position: new Vector3(),
    turn: new Quaternion(),
    was: new Vector3(),
    turnWas: new Quaternion(),
    size: 0.5,
    heat: 0.5,
  }
  /** Of the particle in hand: its seconds, and the share of its life that is over. */
  readonly #now = { age: 0.5, share: 0.5 }

  constructor(
    private readonly effects: Effects,
    private readonly sprites: SpriteBatch,
    private readonly shards: HullBatch,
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
      kind.locate(particle, now.age, this.#brush.head)
      paint(particle, kind)
    }
  }

  readonly #puff: Paint = ({ size, heat, pale, own }) => {
    const { age, share } = this.#now
    const brush = this.#brush.glow(LIGHT.fire, 0, size * (0.3 + 0.6 * (1 - Math.exp(-age * 11)) + share * 0.6))
    brush.color.setRGB(heat * (1 - share) ** 2.5 * (this.calm ? GENTLE.heat : 1), pale, 0)
    brush.cover = (1 - share * share) * (this.calm ? smoothstep(0, GENTLE.onset, age) : 0.95)
    brush.shape = SHAPE.puff
    brush.own = own
    brush.age = share
    this.sprites.add(brush)
  }

  readonly #spark: Paint = (particle, kind) => {
    const { age, share } = this.#now
    const strength = 14 * (1 - share) ** 2 * (this.calm ? smoothstep(0, GENTLE.onset, age) : 1)
    this.#streak(particle, kind, this.#brush.glow(particle.color, strength, particle.size), STREAK.spark)
  }

  readonly #shard: Paint = (particle, kind) => {
    const { age, share } = this.#now
    const { own, size, floor } = particle
    const solid = this.#solid
    const resting = solid.position.copy(this.#brush.head).y <= floor
    const axis = this.#axis.set(own - 0.5, 0.3, Math.sin(own * 40)).normalize()
    const rate = resting ? 0 : TUMBLE * (0.3 + own * 0.7)
    solid.turn.setFromAxisAngle(axis, own * 9 + age * rate)
    solid.turnWas.setFromAxisAngle(axis, own * 9 + (age - this.delta) * rate)
    kind.locate(particle, age - this.delta, solid.was)
    solid.size = size * (1 - smoothstep(0.8, 1, share))
    solid.heat = (1 - share) ** 2 * (0.3 + own)
    this.shards.add(solid)
    if (own > 0.4 && !resting)
      this.#streak(particle, kind, this.#brush.glow(LIGHT.fire, 2.5 * (1 - share) ** 2, size * 0.9), STREAK.shard)
  }

  readonly #flash: Paint = (particle) => {
    const { color, size } = particle
    const left = (1 - this.#now.share) ** 2
    this.sprites.add(this.#brush.glow(color, 2.5 * left, size))
    if (particle !== this.effects.latest) return
    const { light } = this.effects
    light.position.copy(this.#brush.head).y += size * 0.3
    light.color.copy(color).multiplyScalar(THROWN.intensity * size * size * left)
    light.range = size * THROWN.range
  }

  readonly #ring: Paint = ({ color, size }) => {
    const left = 1 - this.#now.share
    const brush = this.#brush.glow(color, 3 * left * left, size * (1 - left ** 3))
    brush.shape = SHAPE.ring
    this.sprites.add(brush)
  }

  /** It trails back along its path through the air that carries it. */
  #streak(particle: Particle, kind: Particles, brush: Brush, seconds: number): void {
    const back = Math.min(seconds, this.#now.age)
    kind
      .locate(particle, this.#now.age - back, brush.tail)
      .sub(brush.head)
      .addScaledVector(particle.wind, back)
    brush.tailRadius = brush.radius * 0.4
    brush.tailStrength = 0
    brush.cover = 0.6 * (1 - this.#now.share)
    this.sprites.add(brush)
  }
}
