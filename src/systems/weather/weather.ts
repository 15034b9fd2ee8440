import { WEATHER_DEFAULTS, WEATHER_KINDS, type WeatherKind, type WeatherValues } from '../../stores/weather.js'
import { Check, UNIT } from '../base/check.js'
import { BacklotError } from '../base/errors.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { Bolt } from './bolt.js'
import { Fall } from './fall.js'
import { Shelters } from './shelters.js'
import { Splashes } from './splashes.js'

/** Every option is live, and is written to the weather store when it changes. One that is left out is left to the store. */
export interface WeatherOptions {
  /** With `'auto'`, it changes by itself from the seed. Default `'clear'`. */
  state?: WeatherKind | 'auto'
  /** 0 light to 1 heavy. Default 0.6. */
  intensity?: number
  /** 0 calm to 1 gusting. Default: the state's own. */
  wind?: number
  /** Where the wind blows to, in radians about Y; 0 is −Z. Default 1.1. */
  windHeading?: number
  /** Seconds that a change takes. Weather that is there from the start has already arrived. Default 8. */
  transition?: number
  /** About how many seconds each state lasts under `'auto'`. Default 90. */
  changeEvery?: number
}

const check = new Check('<Weather>')

function targetsOf({
  state,
  intensity,
  wind,
  windHeading,
  transition,
  changeEvery = 90,
}: WeatherOptions): Partial<WeatherValues> {
  if (state !== undefined) check.oneOf('state', state, [...WEATHER_KINDS, 'auto'])
  check.number('intensity', intensity ?? 0, UNIT)
  check.number('wind', wind ?? 0, UNIT)
  check.number('windHeading', windHeading ?? 0)
  check.number('transition', transition ?? 0, { min: 0 })
  check.number('changeEvery', changeEvery, { min: 1 })
  const course = state === 'auto' ? { changeEvery } : { state }
  return { ...course, intensity, windHeading, transition, windStrength: wind }
}

/** Rain, snow, splashes and lightning, and the props that set the weather. `<Weather>` is a thin wrapper over it. */
export class WeatherSystem extends Feature {
  readonly #shelters = new Shelters()
  readonly #rain: Fall
  readonly #snow: Fall
  readonly #splashes: Splashes
  readonly #bolt: Bolt
  #targets: Partial<WeatherValues> = {}

  constructor(stage: Stage, options: WeatherOptions = {}) {
    super(stage, check.owner)
    const { world, uniforms, view } = stage
    if (stage.backstage.isTaken('weather', stage)) {
      throw new BacklotError(check.owner, 'this world already has weather. Keep one mounted.')
    }
    this.set(options)
    this.takePost('weather', {
      enter: (swap) => {
        this.#write(this.#targets)
        if (swap || !world.begun) world.climate.skipAhead()
      },
      leave: (swap) => {
        for (const mesh of this.object.children) mesh.visible = false
        // A stage that is being replaced takes its features with it, and the weather must outlast that.
        if (stage.disposed) return
        this.#write({})
        if (swap) world.climate.skipAhead()
      },
    })

    this.#rain = new Fall('rain', uniforms, this.#shelters.uniforms)
    this.#snow = new Fall('snow', uniforms, this.#shelters.uniforms)
    this.#splashes = new Splashes(uniforms, this.#shelters.uniforms)
    this.#bolt = new Bolt(uniforms)
    for (const [i, { mesh }] of [this.#bolt, this.#splashes, this.#rain, this.#snow].entries())
      this.addMesh(mesh, 0.5 + i / 10)

    this.onDispose(
      world.events.subscribe(
        'lightning',
        (event, random) => this.leading && this.#bolt.strike(event, random, world.clock.time, view, stage.shown.ground),
      ),
    )
    this.tick('late', ORDER.effects, (delta) => this.leading && this.#update(delta))
    this.enter()
  }

  set(options: WeatherOptions): void {
    this.#targets = targetsOf(options)
    if (this.leading) this.#write(this.#targets)
  }

  #write(now: Partial<WeatherValues>): void {
    const { written, weather, climate } = this.stage.world
    climate.held.weather = now.state !== undefined
    const before = (written.get(check.owner) ?? {}) as Partial<WeatherValues>
    written.set(check.owner, now)
    // Weather that has been changing by itself has moved on from what the props last said.
    const drifted = (name: string): boolean =>
      Boolean(before.changeEvery && !now.changeEvery) && (name === 'state' || name === 'intensity')
    const names = (Object.keys(WEATHER_DEFAULTS) as (keyof WeatherValues)[]).filter(
      (name) => now[name] !== before[name] || drifted(name),
    )
    const changes = names
      .filter((name) => name !== 'state' || !now.changeEvery)
      .map((name) => [name, now[name] ?? WEATHER_DEFAULTS[name]])
    if (changes.length > 0) weather.getState().set(Object.fromEntries(changes))
  }

  #update(delta: number): void {
    const { world, view, preset, drawing, repeatable, shown } = this.stage
    const { rain, snow } = world.climate
    this.refuseParentTransform('Mount it outside that parent.')
    this.#rain.update(rain * preset.particles, delta)
    this.#snow.update(snow * preset.particles, delta)
    // A splash lies where the camera was when it fell.
    if (!drawing && !repeatable) return
    this.followOrigin()
    if (rain + snow > 0) this.#shelters.update(world.whole.scope, shown, view)
    this.#splashes.update(rain * preset.particles, world.clock.time, view, shown.ground)
    this.#bolt.update(world.clock.time, view)
  }
}
