import { Vector3 } from 'three/webgpu'
import { clamp, headingOf, shortestTurn } from '../base/math.js'
import { FIXED_STEP } from '../world/clock.js'
import type { Scope } from '../world/scope.js'
import { ESCAPE, Surroundings, type Build } from './surroundings.js'

/** What is asked of a walker in one step. */
export interface Intent {
  /** The wanted velocity over the ground, in metres a second. */
  x: number
  z: number
  /** Whether jump was pressed in this step, and whether it is still down. */
  jump: boolean
  rising: boolean
}

export interface Abilities extends Build {
  jumpHeight: number
  gravity: number
  /** Radians. */
  maxSlope: number
}

/** Metres a second, each second. */
const GRIP = { start: 16, stop: 22, air: 7, slide: 14 } as const
/** Seconds for which a jump still works after walking off an edge, and is remembered before landing. */
const GRACE = { edge: 0.12, early: 0.14 } as const
/** Gravity is this many times as strong on the way up once jump is let go, so that a tap is a hop. */
const CUT = 2.2
const TERMINAL = 50
/** Seconds in which it makes most of a turn, and the most radians a second. */
const TURN = { lag: 0.07, most: 14 } as const
/** The share of its speed that it loses going straight up a slope of 1 in 1. */
const TOIL = 0.45
/** Metres across which the slope is felt. */
const FEEL = 0.15
/** Seconds stuck at the foot of a steep slope before it may jump, and between obstacles before it is set free. */
const PATIENCE = { wedged: 0.2, pinned: 1 } as const

/** A body that walks, slides along walls, climbs steps and jumps. It moves by fixed steps, and knows nothing of drawing. */
export class Walker {
  readonly position = new Vector3()
  readonly velocity = new Vector3()
  /** Radians about Y. At 0 it faces −Z. */
  heading = 0
  grounded = true
  /** Whether it jumped in the last step; how fast it was falling if it landed; how far it went up or down an edge. */
  jumped = false
  impact = 0
  stepped = 0
  #sinceGround = 0
  #wedged = 0
  #pinned = 0
  #leaping = false
  #sinceAsked = Infinity
  readonly #around: Surroundings
  readonly #slope = new Vector3()

  constructor(private readonly scope: Scope) {
    this.#around = new Surroundings(scope)
  }

  /** Puts it at rest at a point, or on the ground if that is higher. With no height it may be on a low platform. */
  place(x: number, y: number | null, z: number, abilities: Abilities): void {
    const { position, velocity } = this
    const ground = this.scope.ground.heightAt(x, z)
    position.set(x, Math.max(y ?? (ground || 0), Number.isNaN(ground) ? -Infinity : ground), z)
    this.#around.survey(position, ESCAPE)
    if (y === null)
      position.y = Math.max(position.y, this.#around.topUnder(position, { ...abilities, stride: abilities.height }))
    this.#around.escape(position, velocity, abilities)
    velocity.set(0, 0, 0)
    this.grounded = position.y <= this.#floor(abilities) + 1e-3
    this.#sinceAsked = this.#sinceGround = Infinity
    this.#pinned = 0
  }

  /** Goes with ground that has changed under it, as when a terrain arrives. Returns the metres that it rose. */
  followGround(abilities: Abilities): number {
    const { position } = this
    const rise = this.scope.ground.heightAt(position.x, position.z) - position.y
    this.#around.survey(position, abilities.radius)
    const onObstacle = this.#around.topUnder(position, abilities) >= position.y - 1e-3
    if (!(rise > 0 || (rise < 0 && this.grounded && !onObstacle))) return 0
    position.y += rise
    return rise
  }

  step(intent: Intent, abilities: Abilities): void {
    const { position, velocity } = this
    if (this.#pinned > PATIENCE.pinned) this.place(position.x, position.y, position.z, abilities)
    this.grounded &&= velocity.y <= 0
    this.#around.survey(position, 2 * abilities.radius + velocity.length() * FIXED_STEP + 1)
    const steep = this.#feelSlope(position, abilities) > Math.tan(abilities.maxSlope)
    this.#steer(intent, steep && this.grounded)
    this.#jump(intent, abilities, steep && this.#wedged < PATIENCE.wedged)
    const { x, z } = position
    const parts = Math.ceil((Math.hypot(velocity.x, velocity.z) * FIXED_STEP) / (abilities.radius / 2)) || 1
    const level = position.y
    for (let part = 0; part < parts; part++) this.#advance(FIXED_STEP / parts, abilities)
    this.#fall(intent, abilities, level)
    this.#wedged = steep && Math.hypot(position.x - x, position.z - z) < 1e-3 ? this.#wedged + FIXED_STEP : 0
  }

  /** Writes the ground's uphill gradient where a body stands on it, and returns its steepness. */
  #feelSlope(at: Vector3, abilities: Abilities): number {
    const { heightAt } = this.scope.ground
    const { x, z } = at
    if (this.#around.topUnder(at, abilities) > heightAt(x, z)) return this.#slope.set(0, 0, 0).length()
    const across = heightAt(x + FEEL, z) - heightAt(x - FEEL, z) || 0
    return this.#slope
      .set(across, 0, heightAt(x, z + FEEL) - heightAt(x, z - FEEL) || 0)
      .divideScalar(2 * FEEL)
      .length()
  }

  #steer({ x, z }: Intent, sliding: boolean): void {
    const { velocity } = this
    const slope = this.#slope
    const wanted = Math.hypot(x, z)
    const ease = this.grounded && wanted > 0 ? 1 - TOIL * clamp((slope.x * x + slope.z * z) / wanted, 0, 1) : 1
    const changeX = x * ease - velocity.x
    const changeZ = z * ease - velocity.z
    const grip =
      !this.grounded || sliding ? GRIP.air : changeX * velocity.x + changeZ * velocity.z < 0 ? GRIP.stop : GRIP.start
    const share = Math.min((grip * FIXED_STEP) / Math.hypot(changeX, changeZ), 1)
    velocity.x += changeX * share
    velocity.z += changeZ * share
    if (sliding) velocity.addScaledVector(slope, (-GRIP.slide * FIXED_STEP) / slope.length())
    if (wanted === 0) return
    const turn = shortestTurn(this.heading, headingOf(x, z))
    const most = TURN.most * FIXED_STEP
    this.heading += clamp(turn * (1 - Math.exp(-FIXED_STEP / TURN.lag)), -most, most)
  }

  #jump({ jump }: Intent, { gravity, jumpHeight }: Abilities, steep: boolean): void {
    this.#sinceGround = this.grounded && !steep ? 0 : this.#sinceGround + FIXED_STEP
    this.#sinceAsked = jump ? 0 : this.#sinceAsked + FIXED_STEP
    this.jumped = jumpHeight > 0 && this.#sinceAsked <= GRACE.early && this.#sinceGround <= GRACE.edge
    this.#leaping = this.jumped || (this.#leaping && this.velocity.y > 0)
    if (!this.jumped) return
    this.velocity.y = Math.sqrt(2 * gravity * jumpHeight)
    this.grounded = false
    this.#sinceAsked = this.#sinceGround = Infinity
  }

  #advance(seconds: number, abilities: Abilities): void {
    const { position, velocity } = this
    const { x, z } = position
    if (!this.#tryMove(seconds, abilities)) {
      // Ground that is too steep is a wall, and is slid along.
      const uphill = this.#slope.normalize()
      velocity.addScaledVector(uphill, -Math.max(velocity.dot(uphill), 0))
      if (!this.#tryMove(seconds, abilities)) velocity.x = velocity.z = 0
    }
    const clear = this.#around.pushOut(position, velocity, abilities)
    // In a gap that is too narrow the walls push against each other, and would squeeze it through one.
    const stuck = !clear && !this.#around.pushOut(position.set(x, position.y, z), velocity, abilities)
    if (stuck) position.set(x, position.y, z)
    this.#pinned = stuck ? this.#pinned + seconds : 0
  }

  /** Moves with the velocity, unless that leads over a hole or up what is too steep. */
  #tryMove(seconds: number, abilities: Abilities): boolean {
    const { position, velocity } = this
    const { heightAt } = this.scope.ground
    const { x, z } = position
    const before = heightAt(x, z)
    position.x += velocity.x * seconds
    position.z += velocity.z * seconds
    const after = heightAt(position.x, position.z)
    const steep = this.#feelSlope(position, abilities) > Math.tan(abilities.maxSlope)
    const climbs = steep && after > before + 1e-6 && after > position.y
    if (!climbs && !(Number.isNaN(after) && !Number.isNaN(before) && this.#floor(abilities) === -Infinity)) return true
    position.x = x
    position.z = z
    return false
  }

  #floor(abilities: Abilities): number {
    const ground = this.scope.ground.heightAt(this.position.x, this.position.z)
    return Math.max(Number.isNaN(ground) ? -Infinity : ground, this.#around.topUnder(this.position, abilities))
  }

  #fall({ rising }: Intent, abilities: Abilities, level: number): void {
    const { position, velocity } = this
    // With nothing under it at all, as while a heightmap loads, it waits where it is.
    const found = this.#floor(abilities)
    const floor = found === -Infinity ? position.y : found
    this.impact = this.stepped = 0
    const steepest = Math.hypot(velocity.x, velocity.z) * FIXED_STEP * this.#slope.length() + 0.03
    if (this.grounded && floor >= position.y - Math.max(abilities.stride, Math.min(steepest, abilities.radius))) {
      if (Math.abs(floor - level) > steepest) this.stepped = floor - level
      position.y = floor
      velocity.y = 0
      return
    }
    const pull = abilities.gravity * (this.#leaping && !rising ? CUT : 1) * FIXED_STEP
    const headroom = this.#around.ceilingOver(position, abilities) - abilities.height
    position.y += (velocity.y - pull / 2) * FIXED_STEP
    velocity.y = Math.max(velocity.y - pull, -TERMINAL)
    if (position.y > headroom && velocity.y > -pull) {
      position.y = Math.max(headroom, level)
      velocity.y = 0
    }
    this.grounded = position.y <= floor && velocity.y <= 0
    if (floor > level) this.stepped = Math.max(floor - Math.max(position.y, level), 0)
    position.y = Math.max(position.y, floor)
    if (!this.grounded) return
    this.impact = -velocity.y
    velocity.y = 0
  }
}
