import { Vector3 } from 'three/webgpu'
import { FIXED_STEP } from '../world/clock.js'
import type { Quarry } from './quarry.js'
import type { Scenery } from './scenery.js'

/** Metres that a craft's middle never comes within: of a wall, and of what is under it. */
export const HULL = { radius: 2.4, below: 1.3 } as const
/** Metres more than that which it tries to keep. */
const MARGIN = 0.9
/** Metres within which two craft push each other apart, and the metres a second squared of that at its hardest. */
const ELBOW = { room: 6.5, push: 90 } as const
/** Steps between looks for a clear station, and the seconds ahead that each looks. */
const LOOKOUT = { steps: 6, seconds: 0.7 } as const
/**
 * The shares of its distance to the side that it tries in turn, and the metres of climb that it takes before it
 * tries the next.
 */
const SQUEEZES = [1, 0.55, 0.1, -0.55] as const
const EASY_CLIMB = 2
/** Metres: the most that it aims above its station, and that it is lifted in a step by what it meets. */
const MOST_LIFT = 60
const STEP_UP = 0.3
/** Metres a second. */
const REARING = 6
/** Radians a second of its weave from side to side, and up and down. They share no period. */
const WEAVE = { side: 1.45, up: 2.3 } as const

/** Flies a craft to a station in the quarry's frame, on a spring, and keeps it out of the scenery. */
export class Pilot {
  /** Where it is in the frame, and its velocity there. */
  readonly offset = new Vector3()
  readonly drift = new Vector3()
  /** Metres that it weaves to each side. */
  weave = 0
  /** Whether it ran into something in this step. */
  touched = false
  readonly #station = new Vector3()
  readonly #goal = new Vector3()
  readonly #next = new Vector3()
  /** A point of the world that it dives at, in place of a station. */
  #mark: Vector3 | null = null
  #agility = 1
  #squeeze = 1
  #lift = 0
  #phase = 0
  #steps = 0

  /** @param position The craft's, which this writes. */
  constructor(
    private readonly quarry: Quarry,
    private readonly scenery: Scenery,
    private readonly position: Vector3,
  ) {}

  /** Starts at a place in the frame, or else at the nearest that is clear. */
  start(right: number, up: number, ahead: number): void {
    const { position, quarry, scenery } = this
    this.makeFor(right, up, ahead, 1)
    this.drift.setScalar(0)
    this.#phase = right + ahead
    this.#lookOut()
    this.#steps = this.weave = 0
    quarry.toWorld(position.set(right * this.#squeeze, up, -ahead))
    // Rising over one thing may bring it under another, as a roof is over a wall.
    let floor = scenery.floorAt(position, HULL.radius)
    while (floor < Infinity && position.y < floor + HULL.below) {
      position.y = floor + HULL.below + MARGIN
      floor = scenery.floorAt(position, HULL.radius)
    }
    quarry.toFrame(this.offset.copy(position))
  }

  /** @param agility Radians a second of its spring. It is all but there after 4 / agility seconds. */
  makeFor(right: number, up: number, ahead: number, agility: number): void {
    this.#station.set(right, up, -ahead)
    this.#agility = agility
    this.#mark = null
    this.#steps = 0
  }

  /** It rears up first, and so comes down in an arc. */
  diveAt(mark: Vector3, agility: number): void {
    this.drift.y += REARING
    this.#mark = mark
    this.#agility = agility
  }

  /** Edges away from another craft that is too near. */
  shun(other: Pilot): void {
    const away = this.#goal.subVectors(this.offset, other.offset)
    const overlap = 1 - away.length() / ELBOW.room
    if (overlap > 0) this.drift.addScaledVector(away.normalize(), overlap * ELBOW.push * FIXED_STEP)
  }

  step(age: number): void {
    const { quarry, offset, drift } = this
    const goal = this.#goal
    const rate = this.#agility
    if (this.#mark) quarry.toFrame(goal.copy(this.#mark))
    else {
      if (this.#steps++ % LOOKOUT.steps === 0) this.#lookOut()
      const time = age + this.#phase
      goal.copy(this.#station)
      goal.x = goal.x * this.#squeeze + Math.sin(time * WEAVE.side) * this.weave * Math.abs(this.#squeeze)
      goal.y += this.#lift + Math.sin(time * WEAVE.up) * this.weave * 0.3
    }
    drift.multiplyScalar(1 - 2 * rate * FIXED_STEP).addScaledVector(goal.sub(offset), rate * rate * FIXED_STEP)
    this.#moveTo(quarry.toWorld(this.#next.copy(offset.addScaledVector(drift, FIXED_STEP))))
  }

  /** Chooses how far in from its station to fly, and how far above it. */
  #lookOut(): void {
    const { quarry, scenery } = this
    const station = this.#station
    const point = this.#goal
    const radius = HULL.radius + MARGIN
    this.#lift = Infinity
    for (let i = 0; i < SQUEEZES.length && this.#lift > EASY_CLIMB; i++) {
      quarry.toWorld(point.set(station.x * SQUEEZES[i], station.y, station.z))
      const here = scenery.floorAt(point, radius) - point.y
      point.addScaledVector(quarry.velocity, LOOKOUT.seconds)
      const lift = Math.max(Math.max(here, scenery.floorAt(point, radius) - point.y) + HULL.below + MARGIN, 0)
      if (i > 0 && !(lift < this.#lift - EASY_CLIMB)) continue
      this.#lift = lift
      this.#squeeze = SQUEEZES[i]
    }
    this.#lift = Math.min(this.#lift, MOST_LIFT)
  }

  /** Goes to a point if that is clear. If not, it slides along what is in the way, and climbs. */
  #moveTo(next: Vector3): void {
    const { position, quarry } = this
    const { x, y, z } = next
    this.touched = false
    if (!this.#tryAt(x, y, z)) {
      const up = Math.max(y, position.y + STEP_UP)
      this.touched = true
      const moved =
        this.#tryAt(position.x, up, z) || this.#tryAt(x, up, position.z) || this.#tryAt(position.x, up, position.z)
      // Something has been built round it, or hangs over it. It goes on as it would have.
      if (!moved && !this.#tryAt(position.x, position.y, position.z)) position.set(x, up, z)
    }
    if (this.touched) quarry.toFrame(this.offset.copy(position))
  }

  #tryAt(x: number, y: number, z: number): boolean {
    const point = this.#next.set(x, y, z)
    const depth = this.scenery.floorAt(point, HULL.radius) + HULL.below - y
    if (depth > STEP_UP) return false
    this.touched ||= depth > 0
    this.position.copy(point).y += Math.max(depth, 0)
    return true
  }
}
