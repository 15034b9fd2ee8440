import { Color, Vector3 } from 'three/webgpu'
import { clamp, lerp, TAU } from '../../base/math.js'
import { draw } from '../../base/random.js'
import type { Stage } from '../../stage/stage.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { LocalLight } from '../../world/room.js'
import type { Bolt } from '../bolts.js'
import type { Witness } from '../chase.js'
import type { Craft } from '../craft.js'
import type { Quarry } from '../quarry.js'
import { LIGHT } from './brush.js'
import { Particles, type Particle } from './particles.js'

/** Metres of a blast's radius: this share of its distance, so that a far one still reads, within these bounds. */
const BLAST = { share: 0.08, least: 0.7, most: 16 } as const
/** Metres of the radius of a hit on a craft, and of a craft blowing up at the least. */
const HIT = 0.6
const WRECK = 3.4
/** The share of a craft's velocity that its fire keeps. With less, a fast camera would be past it before it bloomed. */
const CARRIED = { hit: 0.9, wreck: 0.84, trail: 0.72 } as const
/** How many of each a hit makes. A wreck makes `WRECKAGE` times as many. */
const COUNT = { fire: 5, smoke: 3, sparks: 14, shards: 7 } as const
const WRECKAGE = 4

/** Starts the fire, smoke, sparks and debris of what the chase does. */
export class Effects implements Witness {
  readonly puffs = new Particles(220, { drag: 2.6, lift: 6 })
  readonly sparks = new Particles(260, { drag: 1.5, lift: -11 })
  readonly shards = new Particles(128, { drag: 0.55, lift: -12 })
  readonly flashes = new Particles(16, { drag: 1, lift: 0 })
  readonly rings = new Particles(2, { drag: 1, lift: 0 })
  /** What the latest blast throws on its surroundings, and that blast. */
  readonly light: LocalLight = {
    position: new Vector3(),
    direction: new Vector3(0, -1, 0),
    color: new Color(0),
    range: 0,
    cone: Math.PI,
    room: null,
  }
  latest: Particle | null = null
  readonly #at = new Vector3()
  readonly #wind = new Vector3()
  readonly #out = new Vector3()
  readonly #key: number
  #draws = 0
  #floor = -Infinity

  constructor(
    private readonly stage: Stage,
    private readonly quarry: Quarry,
  ) {
    this.#key = stage.world.random('pursuit effects').int(0, 0x3fffffff)
  }

  fired(craft: Craft, muzzle: Vector3): void {
    this.#aim(muzzle, craft.velocity, 1)
    this.#add(this.flashes, 0.12, 1.1, 0).color = craft.hostile ? LIGHT.hostile : LIGHT.friendly
  }

  struck(bolt: Bolt, by: Craft, on: Craft | null): void {
    this.#aim(bolt.position, (on ?? bolt).velocity, on ? CARRIED.hit : 0)
    if (!on) this.#out.copy(bolt.velocity).setLength(-0.55).y += 0.5
    this.#blast(on ? HIT : this.#sizeAt(bolt.position), 1, by.hostile ? LIGHT.fire : LIGHT.friendly)
  }

  wrecked(craft: Craft, landed: boolean): void {
    const size = Math.max(this.#sizeAt(craft.position) * 2, WRECK)
    this.#aim(craft.position, craft.velocity, landed ? 0 : CARRIED.wreck)
    this.#out.y = landed ? 0.5 : 0.1
    this.#blast(size, WRECKAGE, LIGHT.fire)
    this.#add(this.rings, 0.55, size * 3.4, 0).color = LIGHT.fire
  }

  cleared(): void {
    for (const kind of [this.puffs, this.sparks, this.shards, this.flashes, this.rings]) kind.clear()
    this.latest = null
  }

  /** In each step that a craft is stricken. */
  burn(craft: Craft): void {
    this.#aim(craft.position, craft.velocity, CARRIED.trail)
    if (this.#draws & 1) this.#add(this.sparks, this.#between(0.4, 0.9), 0.05, 9)
    this.#puff(this.#between(0.7, 1.2), this.#between(0.6, 1.1), 2.5, this.#between(0.3, 1.4), 0.1)
  }

  #sizeAt(point: Vector3): number {
    return clamp(point.distanceTo(this.quarry.position) * BLAST.share, BLAST.least, BLAST.most)
  }

  #aim(at: Vector3, velocity: Vector3, carried: number): void {
    const ground = this.stage.shown.ground.heightAt(at.x, at.z)
    this.#at.copy(at)
    this.#wind.copy(velocity).multiplyScalar(carried)
    this.#out.setScalar(0)
    this.#floor = Number.isNaN(ground) ? -Infinity : Math.min(ground, at.y)
  }

  #blast(size: number, times: number, color: Color): void {
    // Large things take longer, and throw their pieces less far for their size.
    const slow = size ** 0.25
    const pace = size / slow
    const dust = this.#at.y - this.#floor < 1 ? 0.75 : 0.2
    for (let i = 0; i < COUNT.smoke * times; i++)
      this.#puff(this.#between(1, 1.7) * slow, size * this.#between(0.5, 0.95), size * 3.8, 0.45, dust)
    for (let i = 0; i < COUNT.fire * times; i++)
      this.#puff(
        this.#between(0.6, 1.2) * slow,
        size * this.#between(0.45, 0.95),
        size * 3,
        this.#between(1, 1.9),
        0.05,
      )
    for (let i = 0; i < COUNT.sparks * times; i++)
      this.#add(this.sparks, this.#between(0.5, 1.2) * slow, 0.02 + 0.035 * size, pace * 13).color =
        i % 3 ? LIGHT.fire : color
    for (let i = 0; i < COUNT.shards * times; i++)
      this.#add(this.shards, this.#between(1.8, 2.8) * slow, pace * this.#between(0.08, 0.22), pace * 6)
    this.latest = this.#add(this.flashes, 0.3 * slow, size * 3.2, 0)
    this.latest.color = color
  }

  #puff(life: number, size: number, speed: number, heat: number, pale: number): void {
    const puff = this.#add(this.puffs, life, size, speed)
    puff.heat = heat
    puff.pale = pale
  }

  /** Throws a particle any way at up to a speed, and the more so away from what was hit. */
  #add(kind: Particles, life: number, size: number, speed: number): Particle {
    const particle = kind.add((this.stage.world.clock.tick - 1) * FIXED_STEP, life)
    const up = this.#between(-1, 1)
    const round = this.#between(0, TAU)
    const level = Math.sqrt(1 - up * up)
    particle.start.copy(this.#at).addScaledVector(this.#wind, -FIXED_STEP)
    particle.wind.copy(this.#wind)
    particle.velocity
      .set(Math.cos(round) * level, up, Math.sin(round) * level)
      .add(this.#out)
      .multiplyScalar(speed * this.#between(0.3, 1))
    particle.color = LIGHT.fire
    particle.size = size
    particle.own = this.#between(0, 1)
    particle.floor = this.#floor
    return particle
  }

  #between(least: number, most: number): number {
    return lerp(least, most, draw(this.#key, 0, (this.#draws = (this.#draws + 1) & 0x3fffffff)))
  }
}
