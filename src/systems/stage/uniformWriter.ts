import { PATTERN_PERIOD, TIME_PERIOD, type WorldUniforms } from '../../shaders/uniforms.js'
import { GUST_SCALE } from '../../shaders/wind.js'
import { lerp, shortestTurn, wrap } from '../base/math.js'
import type { WorldHandle } from '../world/world.js'
import type { View } from './view.js'

/** What features and their props ask for, before threat and events multiply it. Each has one writer. */
export interface Bases {
  /** The sky's, in multiples of a clear day's haze. */
  fog: number
  /** The grade's. */
  bloom: number
  aberration: number
  vignette: number
}

/** Seconds in which a jump in wind, wetness or snow gets about two thirds of the way. */
const EASING_TIME = 0.4
/** A difference too small to see, at which easing ends exactly on its target. */
const ARRIVED = 1e-3
/** Metres a second at which gust fronts travel, in a calm and in a gale. */
const GUST_SPEED = [2.5, 9] as const
/** An event may blow harder than any weather, up to where grass would lie flat. */
const MAX_WIND = 1.5
/** However many envelopes stack. */
const MAX_FLASH = 8
/** Extinction for each metre on a clear day. */
const CLEAR_HAZE = Math.LN2 / 1500
/** The colour of the air in a world with no sky. */
const PLAIN_AIR = [0.42, 0.48, 0.56] as const

/** The one writer of the uniforms for time, view and weather, and the one place where a base meets its multiplier. */
export class UniformWriter {
  readonly bases: Bases = { fog: 0, bloom: 0, aberration: 0, vignette: 0 }
  #heading = 0
  #wind = 0
  #share = 1

  constructor(
    private readonly world: WorldHandle,
    private readonly uniforms: WorldUniforms,
  ) {}

  /** @param immediate Takes the weather as it is, rather than easing to it. */
  write(view: View, immediate: boolean): void {
    const { uniforms, bases } = this
    const { clock, climate, conductor, weather } = this.world
    const { multipliers } = conductor
    this.#share = immediate || clock.delta === 0 ? 1 : 1 - Math.exp(-clock.delta / EASING_TIME)

    const turn = shortestTurn(this.#heading, weather.getState().windHeading)
    this.#heading = this.#ease(this.#heading, this.#heading + turn)
    this.#wind = this.#ease(this.#wind, climate.windStrength)
    uniforms.windDirection.value.set(-Math.sin(this.#heading), -Math.cos(this.#heading))
    uniforms.wetness.value = this.#ease(uniforms.wetness.value, climate.wetness)
    uniforms.snowCover.value = this.#ease(uniforms.snowCover.value, climate.snowCover)

    uniforms.before.windStrength.value = uniforms.windStrength.value
    uniforms.windStrength.value = Math.min(this.#wind * multipliers.wind, MAX_WIND)
    uniforms.hazeDensity.value = (bases.fog + climate.fog) * CLEAR_HAZE * multipliers.fog
    uniforms.bloom.value = bases.bloom * multipliers.bloom
    uniforms.aberration.value = bases.aberration * multipliers.aberration
    uniforms.vignette.value = bases.vignette * multipliers.vignette
    uniforms.flash.value = Math.min(multipliers.light - 1, MAX_FLASH)
    uniforms.overcast.value = climate.overcast

    this.#moveGusts(view)
    uniforms.time.value = wrap(clock.time, TIME_PERIOD)
    uniforms.before.time.value = wrap(clock.time - clock.delta, TIME_PERIOD)
    uniforms.origin.value.copy(view.origin)
    uniforms.patternOffset.value.set(wrap(view.origin.x, PATTERN_PERIOD), wrap(view.origin.z, PATTERN_PERIOD))
    uniforms.eye.value.subVectors(view.position, view.origin)
    uniforms.pixel.value.set(view.pixelSize, view.pixelAngle)
    uniforms.clipFromLocal.value.copy(view.clipFromLocal)
    uniforms.before.clipFromLocal.value.copy(view.previousClipFromLocal)
  }

  /** Writes what a sky would, for a world that has none. */
  standInForSky(): void {
    const { sunDirection, horizonColor, zenithColor, glowColor } = this.uniforms
    sunDirection.value.fromArray(this.world.weather.getState().sunDirection)
    zenithColor.value.copy(horizonColor.value.fromArray(PLAIN_AIR))
    glowColor.value.setScalar(0)
  }

  #ease(value: number, target: number): number {
    if (Math.abs(target - value) < ARRIVED || this.#share === 1) return target
    this.world.invalidate()
    return lerp(value, target, this.#share)
  }

  /**
   * The gust pattern turns about the local origin, so a change of heading never sweeps it past a distant camera.
   * Its offset takes up both the wind's travel and the origin's own steps.
   */
  #moveGusts(view: View): void {
    const { origin, windDirection, windStrength, gustOffset, before } = this.uniforms
    const wind = windDirection.value
    const stepX = view.origin.x - origin.value.x
    const stepZ = view.origin.z - origin.value.z
    const travel = lerp(GUST_SPEED[0], GUST_SPEED[1], windStrength.value) * this.world.clock.delta
    const gust = gustOffset.value
    gust.x = wrap(gust.x + (stepX * wind.x + stepZ * wind.y - travel) / GUST_SCALE.along, 1)
    gust.y = wrap(gust.y + (stepZ * wind.x - stepX * wind.y) / GUST_SCALE.across, 1)
    before.gustOffset.value.set(gust.x + travel / GUST_SCALE.along, gust.y)
  }
}
