import type { Conditions, WeatherStore } from '../../stores/weather.js'
import { clamp, lerp, smoothstep, TAU, wrap } from '../base/math.js'
import type { RandomStream } from '../base/random.js'
import { FIXED_STEP } from './clock.js'
import { BLENDED, FOLLOWERS, WEATHER_TABLE, type Blended } from './weatherTable.js'
import type { WorldEvents } from './world.js'

/** Seconds that the heaviest fall takes to soak and to cover the ground, and that each takes to go again. */
const GROUND_TIMES = { soak: 12, dry: 90, cover: 45, melt: 70 } as const
/** How many times faster snow melts in the heaviest rain. */
const RAIN_MELT = 3
/** Seconds. Strikes closer than this would flash more often than is safe. */
const MIN_STRIKE_GAP = 1.5
const FRIDAY = 4

/** The weather and the hour as they are in this fixed step. It follows the targets in the weather store. */
export class Climate implements Conditions {
  hour = 0
  /** The day of the week, from Monday, 0, to Sunday, 6. It turns when a running day passes midnight. */
  day = FRIDAY
  rain = 0
  snow = 0
  overcast = 0
  gloom = 0
  fog = 0
  lightning = 0
  windStrength = 0
  wetness = 0
  snowCover = 0

  /** @internal What a prop has fixed, and a film therefore leaves alone. */
  readonly held = { hour: false, weather: false }

  readonly #from = Object.fromEntries(BLENDED.map((name) => [name, 0])) as Record<Blended, number>
  readonly #changes: RandomStream
  readonly #strikes: RandomStream
  /** The state's own wind, before the store's overrides it. */
  #ownWind = 0
  /** It follows the store's at a limited rate, so that one that is animated does not keep restarting a blend. */
  #intensity: number
  #blended = 1
  #blendTime = 0
  #fallenRain = 0
  #fallenSnow = 0
  #untilChange = NaN
  #sinceStrike = 0
  #dayLength = Infinity
  /** Hours that a film will have moved on by in the next step, if it has set this one's. */
  #cued: number | null = null

  /** @internal */
  constructor(
    private readonly weather: WeatherStore,
    private readonly events: WorldEvents,
    random: (name: string) => RandomStream,
  ) {
    this.#changes = random('weather')
    this.#strikes = random('lightning')
    this.hour = weather.getState().now.hour
    this.#intensity = weather.getState().intensity
    this.#derive()
    weather.subscribe((now, before) => {
      if (now.changeEvery !== before.changeEvery) this.#untilChange = NaN
      if (now.state !== before.state || now.transition === 0) this.#intensity = now.intensity
      if (now.state !== before.state) {
        for (const name of BLENDED) this.#from[name] = this[name]
        this.#from.windStrength = this.#ownWind
        this.#blendTime = now.transition
        this.#blended = now.transition > 0 ? 0 : 1
      }
      this.#derive()
    })
  }

  /** Whether the next step may differ from this one. */
  get changing(): boolean {
    const drying = this.#fallenRain + this.#fallenSnow > 0
    return (
      this.#blended < 1 ||
      this.#intensity !== this.weather.getState().intensity ||
      drying ||
      this.rain + this.snow > 0 ||
      this.#dayLength < Infinity ||
      Boolean(this.#cued) ||
      this.weather.getState().changeEvery !== null
    )
  }

  /** Jumps to where the present weather leads: the blend done, and the ground as wet or as white as it will get. */
  skipAhead(): void {
    this.#intensity = this.weather.getState().intensity
    this.#blended = 1
    this.#derive()
    this.#fallenRain = this.rain > 0 ? 1 : 0
    this.#fallenSnow = this.snow > 0 ? 1 : 0
    this.#derive()
  }

  /** @internal A sky is the writer. `dayLength` is in seconds. */
  setDay(hour: number, dayLength: number): void {
    this.hour = hour
    this.#dayLength = dayLength
  }

  /** @internal A film sets the hour in each step. */
  cue(hour: number, perStep: number): void {
    this.hour = hour
    this.#cued = perStep
  }

  /** @internal The hour a share of a step after this one, for drawing. */
  hourAt(alpha: number): number {
    return this.hour + alpha * (this.#cued ?? (24 * FIXED_STEP) / this.#dayLength)
  }

  /** @internal */
  step(): void {
    this.#cued = null
    if (!this.changing) return
    if (this.#dayLength < Infinity) {
      const hour = this.hourAt(1)
      this.day = (this.day + Math.floor(hour / 24)) % 7
      this.hour = wrap(hour, 24)
    }
    this.#changeByItself()
    if (this.#blended < 1) this.#blended = Math.min(this.#blended + FIXED_STEP / this.#blendTime, 1)
    const { intensity, transition } = this.weather.getState()
    this.#intensity = clamp(
      intensity,
      this.#intensity - FIXED_STEP / transition,
      this.#intensity + FIXED_STEP / transition,
    )
    this.#accumulate()
    this.#derive()
    this.#strike()
  }

  /** @internal */
  publish(): void {
    const { now } = this.weather.getState()
    let changed = false
    for (const name in now) changed ||= now[name as keyof Conditions] !== this[name as keyof Conditions]
    if (!changed) return
    const names = Object.keys(now) as (keyof Conditions)[]
    this.weather.setState({ now: Object.fromEntries(names.map((name) => [name, this[name]])) as unknown as Conditions })
  }

  #derive(): void {
    const { state, windStrength, wetness, snowCover } = this.weather.getState()
    const share = smoothstep(0, 1, this.#blended)
    for (const name of BLENDED) {
      const range = WEATHER_TABLE[state][name]
      const target = range ? lerp(range[0], range[1], this.#intensity) : 0
      this[name] = share === 1 ? target : lerp(this.#from[name], target, share)
    }
    this.#ownWind = this.windStrength
    this.windStrength = windStrength ?? this.#ownWind
    this.wetness = Math.max(wetness, this.#fallenRain)
    this.snowCover = Math.max(snowCover, this.#fallenSnow)
  }

  #accumulate(): void {
    const melting = this.snow === 0 && this.#fallenSnow > 0
    const snowing = melting ? -(1 + this.rain * RAIN_MELT) / GROUND_TIMES.melt : this.snow / GROUND_TIMES.cover
    const wetting = this.rain > 0 ? this.rain / GROUND_TIMES.soak : (melting ? 0.5 : -1) / GROUND_TIMES.dry
    this.#fallenSnow = Math.min(Math.max(this.#fallenSnow + snowing * FIXED_STEP, 0), 1)
    this.#fallenRain = Math.min(Math.max(this.#fallenRain + wetting * FIXED_STEP, 0), 1)
  }

  #changeByItself(): void {
    const { changeEvery, state, set } = this.weather.getState()
    if (changeEvery === null) return
    if (Number.isNaN(this.#untilChange)) this.#untilChange = changeEvery * this.#changes.range(0.6, 1.4)
    if ((this.#untilChange -= FIXED_STEP) > 0) return
    this.#untilChange = NaN
    set({ state: this.#changes.pick(FOLLOWERS[state]), intensity: this.#changes.range(0.2, 1) })
  }

  #strike(): void {
    if (this.lightning === 0 || (this.#sinceStrike += FIXED_STEP) < MIN_STRIKE_GAP) return
    if (this.#strikes.next() >= this.lightning * FIXED_STEP) return
    this.#sinceStrike = 0
    const heading = this.#strikes.range(0, TAU)
    this.events.emit({
      kind: 'lightning',
      intensity: this.#strikes.range(0.5, 1),
      dir: [Math.sin(heading), 0, Math.cos(heading)],
    })
  }
}
