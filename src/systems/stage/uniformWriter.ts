import { PATTERN_PERIOD, TIME_PERIOD, type WorldUniforms } from '../../shaders/uniforms.js'
import { GUST_SCALE } from '../../shaders/wind.js'
import { lerp, TAU, wrap } from '../base/math.js'
import type { WorldHandle } from '../world/world.js'
import type { View } from './view.js'

/** Seconds in which a change of weather gets about two thirds of the way. */
const EASING_TIME = 0.4
/** A difference too small to see, at which easing ends exactly on its target. */
const ARRIVED = 1e-3
/** Metres a second at which gust fronts travel, in a calm and in a gale. */
const GUST_SPEED = [2.5, 9] as const

function approach(value: number, target: number, share: number): number {
  return Math.abs(target - value) < ARRIVED ? target : lerp(value, target, share)
}

/** The one writer of the uniforms for time, view and weather. */
export class UniformWriter {
  #heading = 0

  constructor(
    private readonly world: WorldHandle,
    private readonly uniforms: WorldUniforms,
  ) {}

  /** @param immediate Takes the weather's targets at once, rather than easing to them. */
  write(view: View, immediate: boolean): void {
    const { uniforms } = this
    const { delta, time } = this.world.clock
    const weather = this.world.weather.getState()
    const share = immediate || delta === 0 ? 1 : 1 - Math.exp(-delta / EASING_TIME)

    const turn = wrap(weather.windHeading - this.#heading + Math.PI, TAU) - Math.PI
    this.#heading = approach(this.#heading, this.#heading + turn, share)
    const wind = uniforms.windDirection.value.set(-Math.sin(this.#heading), -Math.cos(this.#heading))
    uniforms.windStrength.value = approach(uniforms.windStrength.value, weather.windStrength, share)
    uniforms.wetness.value = approach(uniforms.wetness.value, weather.wetness, share)
    uniforms.snowCover.value = approach(uniforms.snowCover.value, weather.snowCover, share)
    uniforms.sunDirection.value.fromArray(weather.sunDirection)
    const remaining =
      Math.abs(turn) +
      Math.abs(uniforms.windStrength.value - weather.windStrength) +
      Math.abs(uniforms.wetness.value - weather.wetness) +
      Math.abs(uniforms.snowCover.value - weather.snowCover)
    if (remaining > ARRIVED) this.world.invalidate()

    // The gust pattern turns about the local origin, so a change of heading never sweeps it past a distant camera.
    // Its offset takes up both the wind's travel and the origin's own steps.
    const stepX = view.origin.x - uniforms.origin.value.x
    const stepZ = view.origin.z - uniforms.origin.value.z
    const travel = lerp(GUST_SPEED[0], GUST_SPEED[1], uniforms.windStrength.value) * delta
    const gust = uniforms.gustOffset.value
    gust.x = wrap(gust.x + (stepX * wind.x + stepZ * wind.y - travel) / GUST_SCALE.along, 1)
    gust.y = wrap(gust.y + (stepZ * wind.x - stepX * wind.y) / GUST_SCALE.across, 1)

    uniforms.time.value = wrap(time, TIME_PERIOD)
    uniforms.origin.value.copy(view.origin)
    uniforms.patternOffset.value.set(wrap(view.origin.x, PATTERN_PERIOD), wrap(view.origin.z, PATTERN_PERIOD))
    uniforms.eye.value.subVectors(view.position, view.origin)
    uniforms.pixel.value.set(view.pixelSize, view.pixelAngle)
  }
}
