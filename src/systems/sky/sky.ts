import { Mesh, Vector3, type PerspectiveCamera } from 'three/webgpu'
import { createSkyMaterial, createSkyUniforms } from '../../shaders/sky.js'
import { Check, POSITIVE, UNIT } from '../base/check.js'
import { BacklotError } from '../base/errors.js'
import { lerp, smoothstep, wrap } from '../base/math.js'
import { DRAW_ORDER } from '../stage/drawOrder.js'
import { Feature } from '../stage/feature.js'
import { createScreenTriangle } from '../stage/screenTriangle.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { Overcast } from './overcast.js'
import { createPalette, paletteAt, TWILIGHT } from './palette.js'
import { heavensAt, sunDirectionAt } from './sun.js'

/** Every option is live. */
export interface SkyOptions {
  /** The time of day, from 0 to 24, or where a running day starts. The sun is up from about 4:45 to 19:15. Default 17. */
  hour?: number
  /** Seconds that a whole day takes. Default: the hour stands still. */
  dayLength?: number
  /** Turns the sun's path about Y, in radians. At 0 it stands toward −Z at noon and sets toward +X. Default 0.75. */
  heading?: number
  /** How much of the sky is cloud in clear weather, from 0 to 1. Default 0.4. */
  clouds?: number
  /** Scales a clear day's haze; at 1 it hides about half of what is 1.5 km away. Default 1. */
  haze?: number
  /** Whether the sky lights the scene and sets its exposure. Turn it off to keep only your own lights. Default true. */
  lights?: boolean
  /** Whether the sky is drawn. Turn it off to keep your own background, or a transparent one. Default true. */
  background?: boolean
}

const check = new Check('<Sky>')

/** How much thicker the haze is when the sun is on the horizon. */
const TWILIGHT_HAZE = 0.7
/** Repeats of the cloud pattern in a second, in a gale. */
const CLOUD_SPEED = 0.0022
/** The eye opens up: at night, and under the deepest gloom. */
const EXPOSURE = { night: 1.6, gloom: 1.35 } as const

/** Sun, moon, stars, clouds, their light and the haze. `<Sky>` is a thin wrapper over it. */
export class SkySystem extends Feature {
  readonly #uniforms = createSkyUniforms()
  readonly #daylight = { ...createPalette(), direction: new Vector3() }
  readonly #overcast = new Overcast()
  readonly #mesh: Mesh
  #settings = { heading: 0, clouds: 0, haze: 1, lights: true, background: true }
  /** Its day, which stands still while another sky leads. */
  #day: [hour: number, length: number]
  /** Whether its props fix the hour. */
  #holds = false

  constructor(stage: Stage, options: SkyOptions = {}) {
    super(stage, check.owner)
    const { world, uniforms, lights, bases } = stage
    if (stage.backstage.isTaken('sky', stage))
      throw new BacklotError(check.owner, 'this world already has a sky. Keep one mounted.')
    this.#mesh = new Mesh(createScreenTriangle(), createSkyMaterial(uniforms, this.#uniforms))
    this.addMesh(this.#mesh, DRAW_ORDER.sky)
    const random = world.random('clouds')
    uniforms.cloudDrift.value.set(random.next(), random.next())

    this.#day = [world.climate.hour, Infinity]
    this.set(options)
    this.onDispose(() => stage.disposed || world.written.delete(check.owner))
    this.takePost('sky', {
      enter: () => this.#apply(),
      leave: () => {
        this.#day[0] = world.climate.hour
        this.#mesh.visible = false
        world.climate.setDay(world.climate.hour, Infinity)
        world.climate.held.hour = false
        lights.daylight = null
        bases.fog = uniforms.hazeClosure.value = uniforms.cloudCover.value = 0
        uniforms.exposure.value = 1
      },
    })
    this.#mesh.visible = this.leading
    this.tick('late', ORDER.bases, (delta) => this.leading && this.#update(delta))
    this.enter()
  }

  set(options: SkyOptions): void {
    const { world } = this.stage
    const dayLength =
      options.dayLength === undefined ? Infinity : check.number('dayLength', options.dayLength, POSITIVE)
    const settings = {
      hour: check.number('hour', options.hour ?? 17, { min: 0, max: 24 }),
      heading: check.number('heading', options.heading ?? 0.75),
      clouds: check.number('clouds', options.clouds ?? 0.4, UNIT),
      haze: check.number('haze', options.haze ?? 1, { min: 0 }),
      lights: options.lights ?? true,
      background: options.background ?? true,
    }
    // A running day goes on from where it is, also on a stage that replaces a lost one.
    this.#holds = options.hour !== undefined && dayLength === Infinity
    const goesOn = !this.#holds && world.written.get(check.owner) === settings.hour
    const reached = this.leading ? world.climate.hour : this.#day[0]
    this.#day = [goesOn ? reached : settings.hour, dayLength]
    world.written.set(check.owner, settings.hour)
    this.#settings = settings
    if (this.leading) this.#apply()
    world.invalidate()
  }

  #apply(): void {
    this.stage.world.climate.setDay(...this.#day)
    this.stage.world.climate.held.hour = this.#holds
    this.stage.lights.daylight = this.#settings.lights ? this.#daylight : 'off'
  }

  #update(delta: number): void {
    const { world, uniforms, bases, camera } = this.stage
    const { climate, clock } = world
    const { heading, clouds, haze, lights, background } = this.#settings
    this.refuseParentTransform('Mount it outside that parent, and turn it with heading.')
    this.#mesh.visible = background

    const hour = climate.hourAt(clock.alpha)
    const sun = sunDirectionAt(hour, heading, uniforms.sunDirection.value)
    const night = 1 - smoothstep(-0.22, -0.02, sun.y)
    this.#paint(sun, night)
    heavensAt(hour, heading, this.#uniforms.heavens.value)
    uniforms.cloudCover.value = lerp(clouds, 1, climate.overcast)
    uniforms.exposure.value = lights ? lerp(1, EXPOSURE.night, night) * lerp(1, EXPOSURE.gloom, climate.gloom) : 1

    bases.fog = haze * (1 + TWILIGHT_HAZE * (1 - smoothstep(0, 0.3, Math.abs(sun.y))))
    // Where the ground ends or is clipped, the haze has closed over it.
    uniforms.hazeClosure.value =
      bases.fog + climate.fog > 0
        ? 1 / Math.min(this.stage.shown.ground.drawDistance, (camera as PerspectiveCamera).far)
        : 0

    const travel = uniforms.windStrength.value * CLOUD_SPEED * delta
    const drift = uniforms.cloudDrift.value
    drift.set(
      wrap(drift.x - uniforms.windDirection.value.x * travel, 1),
      wrap(drift.y - uniforms.windDirection.value.y * travel, 1),
    )
    if (clock.running && background && climate.windStrength * uniforms.cloudCover.value > 0) world.invalidate()
  }

  #paint(sun: Vector3, night: number): void {
    const { uniforms, world } = this.stage
    const daylight = this.#daylight
    const sky = this.#uniforms
    this.#overcast.apply(paletteAt(sun.y, daylight), world.climate, night)
    daylight.direction.copy(sun).multiplyScalar(sun.y < TWILIGHT ? -1 : 1)
    uniforms.zenithColor.value.copy(daylight.zenith)
    uniforms.horizonColor.value.copy(daylight.horizon)
    uniforms.glowColor.value.copy(daylight.glow)
    sky.sunColor.value.copy(daylight.key).multiplyScalar(1 - world.climate.overcast)
    sky.cloudLight.value.copy(daylight.cloudLight)
    sky.cloudShade.value.copy(daylight.cloudShade)
    sky.night.value = night * (1 - world.climate.overcast)
  }
}
