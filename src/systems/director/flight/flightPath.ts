import { Vector3 } from 'three/webgpu'
import { isCalm } from '../../../stores/settings.js'
import { identityOf } from '../../base/identity.js'
import { locatePoint } from '../../base/objectRef.js'
import { Feature } from '../../stage/feature.js'
import type { Stage } from '../../stage/stage.js'
import { ORDER } from '../../world/phases.js'
import type { Scope } from '../../world/scope.js'
import { Director } from '../director.js'
import { Overlay } from '../overlay.js'
import { Pose } from '../pose.js'
import { Ramp } from '../speed.js'
import { Flight } from './flight.js'
import { check, settingsOf, type FlightPathOptions, type FlightSettings } from './options.js'

/** Seconds in which it levels its wings for someone who wants calm. */
const LEVELLING = 1

/** A baseline camera that flies a spline, or wanders. `<FlightPath>` is a thin wrapper over it. */
export class FlightPathSystem extends Feature {
  readonly #director: Director
  /** Outside a `<Location>` it has a flight in each that it comes to. */
  #flights = new WeakMap<Scope, { flight: Flight; version: number }>()
  readonly #pose = new Pose()
  readonly #writer = new Overlay()
  readonly #target = new Vector3()
  readonly #lean: Ramp
  #settings!: FlightSettings
  #key = ''
  #take: number

  constructor(stage: Stage, options: FlightPathOptions = {}) {
    super(stage, check.owner)
    const { world } = stage
    this.#director = Director.of(world)
    this.#take = this.#director.take
    this.#lean = new Ramp(Number(!isCalm(world.settings.getState())))
    this.set(options)
    this.onDispose(() => world.scope.cameraRigs.delete(this))
    this.tick('simulate', ORDER.flight, () => this.#step())
    this.tick('camera', ORDER.followCamera, () => this.#place())
    stage.features.add(this)
  }

  /** @internal */
  get fallback(): boolean {
    return this.#settings.fallback ?? false
  }

  set(options: FlightPathOptions): void {
    const { world } = this.stage
    const settings = (this.#settings = settingsOf(options))
    const { points, closed, center, radius, height, seed, clearance } = settings
    const key = identityOf([points, closed, center, radius, height, seed, clearance])
    if (key !== this.#key) this.restart()
    this.#key = key
    if (settings.enabled && !settings.fallback) world.scope.cameraRigs.add(this)
    else world.scope.cameraRigs.delete(this)
    world.invalidate()
  }

  /** Goes back to its start. */
  restart(): void {
    this.#flights = new WeakMap()
    if (this.#key && this.flying) this.#director.cut()
  }

  /** @internal Whether it has the camera. */
  get flying(): boolean {
    const { enabled, fallback } = this.#settings
    const { world, shown, active } = this.stage
    const others = world.scope.cameraRigs.size + shown.cameraRigs.size > 0 || this.#director.controls !== null
    return enabled && active && !(fallback && others)
  }

  /** @internal Whether it moves the camera by fixed steps. */
  get stepping(): boolean {
    return !this.disposed && this.flying && this.#settings.progress === undefined
  }

  get #flight(): Flight {
    const { world, shown: scope } = this.stage
    if (this.#take !== this.#director.take) this.#flights = new WeakMap()
    this.#take = this.#director.take
    // Until the world is ready its ground and obstacles are still arriving, and the flight waits at its start.
    const version = world.begun ? NaN : scope.ground.version + scope.obstacles.size
    let known = this.#flights.get(scope)
    if (!known || known.flight.stale || (!world.begun && known.version !== version)) {
      const random = world.random(
        `flight ${this.#settings.seed ?? ''} ${this.stage.backstage.current?.group.name ?? ''}`,
      )
      this.#flights.set(scope, (known = { flight: new Flight(scope, this.#settings, random), version }))
    }
    known.flight.survey(scope.ground.version)
    return known.flight
  }

  #step(): void {
    const { world } = this.stage
    const settings = this.#settings
    this.#lean.aim(Number(!isCalm(world.settings.getState())), LEVELLING)
    this.#lean.step()
    if (!this.stepping || !world.begun) return
    const flight = this.#flight
    const { ended } = flight
    flight.step(settings, this.#director.speed() * this.#director.rolling.value)
    const { flown } = this.stage.shown
    flown.by = this
    const { position, quaternion } = flight.pose(this.#director.noteStepped(), settings, 1, 0, null)
    flown.position.copy(position)
    if (settings.lookAt && locatePoint(settings.lookAt, flown.forward)) flown.forward.sub(position).normalize()
    else flown.forward.set(0, 0, -1).applyQuaternion(quaternion)
    if (flight.ended && !ended) settings.onEnd?.()
  }

  #place(): void {
    if (!this.flying) return
    const { world, camera } = this.stage
    const { alpha, running } = world.clock
    const settings = this.#settings
    const { progress, lookAt } = settings
    const director = this.#director
    const flight = this.#flight
    if (progress !== undefined) {
      const share =
        typeof progress === 'function' ? progress() : typeof progress === 'number' ? progress : progress.current
      // A page with nothing to scroll divides by 0.
      flight.seek(Number.isFinite(share) ? share : 0)
    }
    const speed = progress === undefined ? director.speed() * director.rolling.at(alpha) : 1
    const target = lookAt && locatePoint(lookAt, this.#target) ? this.#target : null
    this.#writer.write(camera, flight.pose(this.#pose, settings, alpha, speed * this.#lean.at(alpha), target))
    if (running && progress === undefined && speed > 0 && !flight.ended) world.invalidate()
  }
}
