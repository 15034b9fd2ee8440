import { INPUT_DEVICES, type InputDevice } from '../../stores/input.js'
import { Check } from '../base/check.js'
import type { Input } from '../input/input.js'
import type { InputVector } from '../input/view.js'
import type { ActionType } from './bindings.js'
import { checkDefinition, contextsOf, type ActionContext, type ActionMap, type ActionName } from './define.js'
import { Keymap } from './keymap.js'
import { Prompts } from './prompts.js'
import type { Reading } from './reading.js'
import { Readings, type Tracked } from './readings.js'
import { Rebinder, type Rebinding, type RebindOptions, type Rebound } from './rebinder.js'

const check = new Check('actions')

/** Named actions over an `Input`. In `simulate` every reader gives the fixed step's view, and elsewhere the frame's. */
export class Actions<D extends ActionMap = ActionMap> {
  /** What is bound now: to get, set, reset, save and load, with its conflicts. */
  readonly bindings: Keymap<D>
  /** @internal */
  readonly readings: Readings
  /** @internal */
  readonly rebinder: Rebinder
  readonly #prompts: Prompts
  readonly #tracked = new Map<string, Tracked>()
  readonly #named: readonly string[]
  #contexts: readonly string[]

  constructor(
    readonly input: Input,
    readonly definition: D,
    /** @internal */ peers?: Keymap[],
  ) {
    checkDefinition('actions', definition)
    this.#named = [...new Set(Object.values(definition).flatMap(contextsOf))]
    this.#contexts = this.#named.slice(0, 1)
    this.readings = new Readings(input)
    for (const [name, action] of Object.entries(definition))
      this.#tracked.set(name, this.readings.track(action, this.#isOn(contextsOf(action))))
    this.bindings = new Keymap<D>(definition, peers)
    const keymap = this.bindings.untyped
    keymap.rebound.subscribe((name) => this.readings.bind(this.#find(name), keymap.get(name)))
    this.rebinder = new Rebinder(input, keymap)
    this.#prompts = new Prompts(input, () => this.rebinder.changed.emit())
  }

  down(name: ActionName<D, 'button'>): boolean {
    return this.#read(name, 'button').down
  }

  /** Whether it went down in this frame or step. A second binding, pressed while the first is held, is no hit. */
  hit(name: ActionName<D, 'button'>): boolean {
    return this.#read(name, 'button').hit(this.input.engine.read())
  }

  /** Whether it came up in this frame or step, also because a panel opened or its context went off. */
  released(name: ActionName<D, 'button'>): boolean {
    return this.#read(name, 'button').released
  }

  /** Whether it was let go in this frame or step, before its `holdTime`. */
  tapped(name: ActionName<D, 'button'>): boolean {
    return this.#read(name, 'button').tapped
  }

  /** Whether it reached its `holdTime` in this frame or step. It is true once a press. */
  longPressed(name: ActionName<D, 'button'>): boolean {
    return this.#read(name, 'button').longPressed
  }

  /** Seconds for which it has been down, or 0. */
  downTime(name: ActionName<D, 'button'>): number {
    return this.#read(name, 'button').time
  }

  /** From −1 to 1. The wheel gives its notches, which may be more. */
  axis(name: ActionName<D, 'axis'>): number {
    return this.#read(name, 'axis').axis
  }

  /** At most 1 long. Right is x = 1 and forward is y = −1. The object is reused: copy it to keep it. */
  vector(name: ActionName<D, 'vector'>): Readonly<InputVector> {
    return this.#read(name, 'vector').vector
  }

  /** Takes a hit from all later readers, of the input too, so that it makes no tap or hold. Says whether there was one. */
  consume(name: ActionName<D, 'button'>): boolean {
    if (!this.hit(name)) return false
    const tracked = this.#find(name)
    this.readings.of(tracked).consume()
    tracked.frame.disarm()
    tracked.step.disarm()
    return true
  }

  /** The contexts that are on. At first, the first that the definition names. */
  get contexts(): readonly ActionContext<D>[] {
    return this.#contexts as readonly ActionContext<D>[]
  }

  /** Turns these contexts on and all others off. A button that is held across the switch must be pressed again. */
  setContexts(...contexts: ActionContext<D>[]): void {
    this.#contexts = contexts.map((context) => check.oneOf('the context', context, this.#named))
    for (const tracked of this.#tracked.values()) this.readings.turn(tracked, this.#isOn(contextsOf(tracked.action)))
    this.input.engine.hub.wake()
    this.rebinder.changed.emit()
  }

  /** What to press on a device, by default the one last used: `'Space'`, `'A'`, `'WASD'`. Empty if it has no binding. */
  label(name: ActionName<D>, device: InputDevice = this.input.getState().device): string {
    check.oneOf('device', device, INPUT_DEVICES)
    return this.#prompts.first(this.#find(name).action, this.bindings.get(name), device)
  }

  /** A label for each of its bindings. */
  labels(name: ActionName<D>): readonly string[] {
    return this.#prompts.all(this.#find(name).action, this.bindings.get(name))
  }

  /** Binds the next press, which the game does not get. It gives `null` if Escape or `cancelRebind` comes first. */
  rebind(name: ActionName<D>, options: RebindOptions = {}): Promise<Rebound | null> {
    return this.rebinder.start(name, this.#find(name).action, options)
  }

  cancelRebind(): void {
    this.rebinder.cancel()
  }

  /** What `rebind` is waiting for. */
  get rebinding(): Rebinding | null {
    return this.rebinder.state
  }

  /** Tells of each change to bindings, contexts and `rebinding`. Returns the function that stops. */
  subscribe(listener: () => void): () => void {
    const stops = [this.bindings.subscribe(listener), this.rebinder.changed.subscribe(listener)]
    return () => stops.forEach((stop) => stop())
  }

  /** Reads a frame of an `Input` that has no world. Call it after `pollGamepad`, with the frame's seconds. */
  update(delta: number): void {
    if (this.input.engine.host) check.refuse('the input', this.input, 'A world updates its own actions: use actionsOf.')
    this.rebinder.capture?.poll()
    this.readings.readAlone(check.number('delta', delta, { min: 0 }))
  }

  #isOn(contexts: readonly string[]): boolean {
    return contexts.length === 0 || contexts.some((context) => this.#contexts.includes(context))
  }

  #find(name: string): Tracked {
    return this.#tracked.get(name) ?? this.#tracked.get(check.oneOf('the name', name, [...this.#tracked.keys()]))!
  }

  #read(name: string, type: ActionType): Reading {
    const tracked = this.#find(name)
    if (tracked.action.type !== type) check.refuse(`${name}.type`, tracked.action.type, `This reads only "${type}".`)
    return this.readings.of(tracked)
  }
}
