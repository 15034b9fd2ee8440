import { createEventBus, type EventBus } from '../../stores/events.js'
import { createSettingsStore, type SettingsStore } from '../../stores/settings.js'
import { createStatusStore, type StatusStore } from '../../stores/status.js'
import { createThreatStore, type ThreatStore } from '../../stores/threat.js'
import { createWeatherStore, type WeatherStore } from '../../stores/weather.js'
import { Check } from '../base/check.js'
import { createStream, type RandomStream } from '../base/random.js'
import { Signal } from '../base/signal.js'
import type { Input } from '../input/input.js'
import { inputOf } from '../input/inputOf.js'
import type { Stage } from '../stage/stage.js'
import { Climate } from './climate.js'
import { Clock } from './clock.js'
import { Conductor } from './conductor.js'
import { addOwnTick } from './ownTick.js'
import { ORDER, type Phase } from './phases.js'
import { Scheduler } from './scheduler.js'
import { Scope } from './scope.js'

export type WorldEvents = EventBus<RandomStream>

export type Seed = number | string

export interface WorldOptions {
  /** The same seed gives the same world. `7` and `"7"` are the same seed. Default 1. */
  seed?: Seed
}

/** A world's state. It is inert until a `<World>` or a `Stage` drives it. */
export interface WorldHandle {
  readonly seed: Seed
  /** Inside a `<Location>` it stands still while that is hidden. */
  readonly clock: Clock
  readonly scheduler: Scheduler
  /** Keyboard, mouse, gamepad and touch. A world leaves the page alone until this is read. */
  readonly input: Input
  readonly weather: WeatherStore
  readonly threat: ThreatStore
  readonly events: WorldEvents
  readonly settings: SettingsStore
  readonly status: StatusStore
  /** The weather and the hour in this fixed step. */
  readonly climate: Climate
  /** Threat in this fixed step, envelopes, and the multipliers that they make. */
  readonly conductor: Conductor
  /** The ground, the bodies and the focus: the default scope, or inside a `<Location>` its own. */
  readonly scope: Scope
  /** A new stream at the start of the sequence that this seed and name always give. */
  random(name: string): RandomStream
  /** Asks for a frame on a canvas that draws on demand. */
  invalidate(): void
  /** @internal The same as `input`, without putting it to use. `null` until `inputOf` is called. */
  idleInput: Input | null
  /** @internal The world itself, where this is a location's view of it. */
  readonly whole: WorldHandle
  /**
   * @internal Starts something each time that its location becomes current, and undoes it each time that it stops being.
   * Outside a location it starts at once. Returns the function that ends this.
   */
  whileCurrent(start: () => () => void): () => void
  /** @internal Fires when a frame is wanted. */
  readonly wanted: Signal
  /** @internal What is drawing it. */
  stage: Stage | null
  /** @internal Whether it has been ready on any stage. */
  begun: boolean
  /** @internal What each feature's props last wrote to the world, so that its successor on a new stage writes only changes. */
  readonly written: Map<string, unknown>
  /** @internal What optional parts keep one of for each world, by a key of their own. */
  readonly extras: Map<object, unknown>
}

const DEFAULT_SEED = 1

/** Seconds between publishing what changes in every step. */
const PUBLISH_INTERVAL = 0.1

function schedule({ scheduler, clock, climate, conductor, invalidate }: WorldHandle): void {
  const add = (phase: Phase, order: number, tick: () => void): void => addOwnTick(scheduler, phase, order, tick)
  add('conduct', ORDER.conductor, () => conductor.conduct())
  add('simulate', ORDER.conductor, () => conductor.step())
  add('simulate', ORDER.conductor + 1, () => climate.step())
  // What the simulation has emitted, lightning for one, shows in the same frame too.
  add('update', ORDER.conductor, () => conductor.waiting && conductor.conduct())

  let published = -Infinity
  const publish = (): void => {
    const changing = clock.running && (climate.changing || conductor.changing)
    if (changing) invalidate()
    if (changing && clock.time - published < PUBLISH_INTERVAL) return
    published = clock.time
    climate.publish()
    conductor.publish()
  }
  add('end', ORDER.publish, publish)
}

/** Makes a world. It touches no DOM and no GPU, and shares nothing with any other world. */
export function createWorld(options?: WorldOptions): WorldHandle {
  const world = createBareWorld(options)
  inputOf(world)
  return world
}

/** A world with no `input` yet. Whatever reads that, or hands the world to the user, calls `inputOf` first. */
export function createBareWorld({ seed = DEFAULT_SEED }: WorldOptions = {}): WorldHandle {
  if (typeof seed !== 'string' && !Number.isFinite(seed)) {
    new Check('createWorld').refuse('seed', seed, 'Give a finite number or a string.')
  }
  const wanted = new Signal()
  const invalidate = (): void => wanted.emit()
  const random = (name: string): RandomStream => createStream(seed, name)
  const clock = new Clock(invalidate)
  const stores = { weather: createWeatherStore(), threat: createThreatStore(), settings: createSettingsStore() }
  for (const store of Object.values(stores)) store.subscribe(invalidate)
  const base = { ...stores, seed, clock, wanted, invalidate, random, events: createEventBus(random) }
  const scheduler = new Scheduler(clock)
  const bare: Omit<WorldHandle, 'input'> = {
    ...base,
    scheduler,
    idleInput: null,
    get whole() {
      return world
    },
    whileCurrent: (start) => start(),
    status: createStatusStore(),
    scope: new Scope(),
    climate: new Climate(base.weather, base.events, random),
    conductor: new Conductor(base),
    stage: null,
    begun: false,
    written: new Map(),
    extras: new Map(),
  }
  const world = Object.defineProperty(bare, 'whole', { enumerable: false }) as WorldHandle
  schedule(world)
  return world
}
