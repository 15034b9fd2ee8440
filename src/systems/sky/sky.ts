import { BufferAttribute, BufferGeometry, Mesh, Vector3 } from 'three/webgpu'
import { createSkyMaterial, createSkyUniforms } from '../../shaders/sky.js'
import { Check, UNIT } from '../base/check.js'
import { BacklotError } from '../base/errors.js'
import { wrap } from '../base/math.js'
import { DRAW_ORDER } from '../stage/drawOrder.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { createPalette, paletteAt, TWILIGHT } from './palette.js'
import { sunDirectionAt } from './sun.js'

/** Every option is live. */
export interface SkyOptions {
  /** The time of day, from 0 to 24. The sun is up from about 4:45 to 19:15. Default 17. */
  hour?: number
  /** Turns the sun's path about Y, in radians. At 0 it stands toward −Z at noon and sets toward +X. Default 0.75. */
  heading?: number
  /** How much of the sky is cloud, from 0 to 1. Default 0.4. */
  clouds?: number
  /** Scales the haze; at 1 it hides half of what is 1.5 km away. Default 1. */
  haze?: number
  /** Whether the sky lights the scene. Turn it off to keep only your own lights. Default true. */
  lights?: boolean
  /** Whether the sky is drawn. Turn it off to keep your own background, or a transparent one. Default true. */
  background?: boolean
}

const check = new Check('<Sky>')

/** For each metre. */
const HAZE_DENSITY = Math.LN2 / 1500
/** Repeats of the cloud pattern in a second, in a gale. */
const CLOUD_SPEED = 0.0022

/** Sun, sky light, haze and the sky itself. `<Sky>` is a thin wrapper over it. */
export class SkySystem extends Feature {
  readonly #uniforms = createSkyUniforms()
  readonly #daylight = { ...createPalette(), direction: new Vector3() }
  readonly #mesh: Mesh
  #haze = 1
  #background = true

  constructor(stage: Stage, options: SkyOptions = {}) {
    super(stage, check.owner)
    if (stage.lights.daylight) throw new BacklotError(check.owner, 'this world already has a sky. Keep one mounted.')
    const corners = new BufferAttribute(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]), 3)
    this.#mesh = new Mesh(
      new BufferGeometry().setAttribute('position', corners),
      createSkyMaterial(stage.uniforms, this.#uniforms),
    )
    this.addMesh(this.#mesh, DRAW_ORDER.sky)
    const random = stage.world.random('clouds')
    stage.uniforms.cloudDrift.value.set(random.next(), random.next())

    this.set(options)
    this.onDispose(() => {
      stage.lights.daylight = null
      stage.uniforms.hazeDensity.value = stage.uniforms.hazeClosure.value = stage.uniforms.cloudCover.value = 0
    })
    this.tick('late', ORDER.sky, (delta) => this.#update(delta))
    this.enter()
  }

  set(options: SkyOptions): void {
    const hour = check.number('hour', options.hour ?? 17, { min: 0, max: 24 })
    const heading = check.number('heading', options.heading ?? 0.75)
    const clouds = check.number('clouds', options.clouds ?? 0.4, UNIT)
    this.#haze = check.number('haze', options.haze ?? 1, { min: 0 })
    this.#background = options.background ?? true

    const { world, uniforms, lights } = this.stage
    const daylight = this.#daylight
    const sun = sunDirectionAt(hour, heading, daylight.direction)
    const current = world.weather.getState()
    if (sun.distanceTo(new Vector3(...current.sunDirection)) > 1e-9) current.set({ sunDirection: sun.toArray() })
    paletteAt(sun.y, daylight)
    uniforms.zenithColor.value.copy(daylight.zenith)
    uniforms.horizonColor.value.copy(daylight.horizon)
    uniforms.glowColor.value.copy(daylight.glow)
    this.#uniforms.sunColor.value.copy(daylight.key)
    this.#uniforms.cloudLight.value.copy(daylight.cloudLight)
    this.#uniforms.cloudShade.value.copy(daylight.cloudShade)
    uniforms.cloudCover.value = clouds
    if (sun.y < TWILIGHT) sun.negate()
    lights.daylight = options.lights === false ? 'off' : daylight
    world.invalidate()
  }

  #update(delta: number): void {
    const { world, uniforms, view } = this.stage
    this.refuseParentTransform('Mount it outside that parent, and turn it with heading.')
    this.#mesh.visible = this.#background
    uniforms.hazeDensity.value = HAZE_DENSITY * this.#haze
    // Where the ground ends or is clipped, the haze has closed over it.
    const { drawDistance } = world.scope.ground
    uniforms.hazeClosure.value = this.#haze > 0 ? 1 / Math.min(drawDistance, view.far) : 0

    const travel = uniforms.windStrength.value * CLOUD_SPEED * delta
    const [drift, wind] = [uniforms.cloudDrift.value, uniforms.windDirection.value]
    drift.set(wrap(drift.x - wind.x * travel, 1), wrap(drift.y - wind.y * travel, 1))
    if (world.clock.running && this.#background && uniforms.windStrength.value * uniforms.cloudCover.value > 0)
      world.invalidate()
  }
}
