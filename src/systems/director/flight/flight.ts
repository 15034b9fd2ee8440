import { Vector3 } from 'three/webgpu'
import { clamp, headingOf, lerp, shortestTurn, wrap } from '../../base/math.js'
import type { RandomStream } from '../../base/random.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { Scope } from '../../world/scope.js'
import { Clearance } from '../../ground/clearance.js'
import { type Pose } from '../pose.js'
import type { FlightSettings } from './options.js'
import { endlessRoute, splineRoute } from './route.js'
import { Track } from './track.js'
import { wander, WANDER_STEP } from './wander.js'

/** Metres a second. */
const USUAL_PACE = 8
/** Metres between the points of an airspace's own route. */
const AIRWAY_STEP = 2
/** Seconds that it takes to stop at the end of a spline. */
const STOPPING = 1.2
/** The most points that it looks ahead by. An endless route keeps only so many. */
const FURTHEST_LOOK = 120
/** Metres a second squared of turning at which it would lean by a radian, and the radians that it leans at most. */
const LEAN = { pull: 7, most: 0.45 } as const
/** With no spline it looks down by so many radians, and follows this share of its climb. */
const GAZE = { down: 0.07, climb: 0.55 } as const

/** One flight through one scope. Its pose follows from its place on the track alone. */
export class Flight {
  readonly #track: Track
  readonly #airspace: Scope['airspace']
  #place = 0
  #before = 0
  #surveyed = NaN
  readonly #behind = new Vector3()
  readonly #ahead = new Vector3()

  constructor(
    private readonly scope: Scope,
    settings: FlightSettings,
    random: RandomStream,
  ) {
    const clearance = new Clearance(scope)
    const { points, closed } = settings
    const airspace = (this.#airspace = scope.airspace)
    const route = points
      ? splineRoute(points, closed)
      : airspace
        ? endlessRoute(airspace.route(random), AIRWAY_STEP, false)
        : endlessRoute(wander(clearance, settings, random), WANDER_STEP, true)
    this.#track = new Track(route, clearance, settings.clearance)
  }

  /** Whether its place has gained or lost a route of its own. */
  get stale(): boolean {
    return this.#airspace !== this.scope.airspace && this.#track.route.count === Infinity
  }

  get ended(): boolean {
    const { count, closed } = this.#track.route
    return !closed && this.#place >= count
  }

  /** Looks at the ground and the obstacles again, if the ground's version has changed. */
  survey(version: number): void {
    if (version !== this.#surveyed) this.#track.survey()
    this.#surveyed = version
  }

  step(settings: FlightSettings, speed: number): void {
    const { count, closed, spacing } = this.#track.route
    const rate = this.#paceOf(settings) * speed
    const left = closed ? Infinity : (count - this.#place) * spacing
    const slowed = Math.min(rate, Math.sqrt((2 * rate * left) / STOPPING))
    this.#before = this.#place
    if (slowed > 0)
      this.#place = Math.min(this.#track.advance(this.#place, slowed * FIXED_STEP), closed ? Infinity : count)
  }

  /** Goes to a share of a spline's length. */
  seek(share: number): void {
    const { closed } = this.#track.route
    this.#place = this.#before = this.#track.placeAt(closed ? wrap(share, 1) : share)
  }

  /** Writes its pose a share of a step after the last. */
  pose(pose: Pose, settings: FlightSettings, alpha: number, speed: number, lookAt: Vector3 | null): Pose {
    const track = this.#track
    const { spacing, count } = track.route
    const place = lerp(this.#before, this.#place, alpha)
    const pace = this.#paceOf(settings)
    const look = clamp((settings.lookAhead * pace) / spacing, 0.5, count < Infinity ? count / 8 : FURTHEST_LOOK)
    const here = track.at(place, pose.position)
    const ahead = track.at(place + look, this.#ahead).sub(here)
    const behind = track
      .at(place - look / 2, this.#behind)
      .sub(here)
      .negate()
    const turn = shortestTurn(headingOf(behind.x, behind.z), headingOf(ahead.x, ahead.z))
    // The sine has no jump where the way turns right round, or goes straight up.
    const level =
      Math.min(Math.hypot(ahead.x, ahead.z) / ahead.length(), Math.hypot(behind.x, behind.z) / behind.length()) || 0
    const pull = (Math.sin(turn) * level * (pace * speed) ** 2) / (0.75 * look * spacing)
    const roll =
      settings.bank * LEAN.most * Math.tanh(pull / LEAN.pull / LEAN.most / Math.max(pace / USUAL_PACE / 2, 1))
    if (lookAt) return pose.lookAlong(ahead.subVectors(lookAt, here), roll / 2)
    if (count === Infinity) ahead.y = ahead.y * GAZE.climb - GAZE.down * ahead.length()
    return pose.lookAlong(ahead, roll)
  }

  #paceOf({ pace, points }: FlightSettings): number {
    return pace ?? (points ? USUAL_PACE : (this.#airspace?.pace ?? USUAL_PACE))
  }
}
