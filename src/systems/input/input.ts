import type { InputDevice, InputState } from '../../stores/input.js'
import { Check } from '../base/check.js'
import { Engine, type InputHost } from './engine.js'
import type { Press } from './hub.js'
import type { RawPad, RumbleOptions } from './pad.js'
import type { PadBindings, PadBindingsOptions } from './padBindings.js'
import type { InputRecorder, InputReplay } from './tape.js'
import type { Control, InputVector, MouseState, View } from './view.js'
import type { VirtualDevice } from './virtual.js'

export interface InputOptions {
  /** Default: `DEFAULT_PAD_BINDINGS`. */
  padBindings?: PadBindingsOptions
  /** Whether a click takes the pointer lock. Default false. */
  lockOnClick?: boolean
  /** @internal */
  host?: InputHost
}

const check = new Check('Input')

/**
 * Keyboard, mouse, gamepad and touch in one vocabulary: physical key codes and mouse buttons. In `simulate` every
 * reader gives the fixed step's view, and elsewhere the frame's. Vectors are reused: copy one to keep it.
 */
export class Input {
  /** @internal */
  readonly engine: Engine
  readonly #release: (() => void) | undefined

  constructor(element: HTMLElement | null = null, options: InputOptions = {}) {
    const { padBindings, lockOnClick = false, host } = options
    if (element !== null && !element.addEventListener) check.refuse('element', element, 'Give an element, or null.')
    this.engine = new Engine(host)
    this.engine.pad.bind(padBindings)
    this.engine.lockOnClick = lockOnClick
    this.engine.attach(element)
    if (!host) this.#release = this.retain()
  }

  /** Whether a key is down. Each pad button is also a key of its own: `'Pad0'`, `'Pad1'`… */
  down(code: string): boolean {
    return this.#ask(code).down.has(code)
  }

  /** Whether a key went down in this frame or step. */
  hit(code: string): boolean {
    return this.#ask(code).hit.has(code) && this.spend(code)
  }

  /** Whether a key came up in this frame or step. */
  released(code: string): boolean {
    return this.#ask(code).released.has(code)
  }

  /** Whether a mouse button is down: 0 left, 1 middle, 2 right. */
  held(button: number): boolean {
    return this.engine.read().down.has(button)
  }

  mouseHit(button: number): boolean {
    return this.engine.read().hit.has(button) && this.spend(button)
  }

  mouseReleased(button: number): boolean {
    return this.engine.read().released.has(button)
  }

  /** Takes a key's press from all later readers, in the frame and in the step. Says whether this reader had it. */
  consume(code: string): boolean {
    return this.#consume(code, this.hit(code))
  }

  consumeMouse(button: number): boolean {
    return this.#consume(button, this.mouseHit(button))
  }

  /** In CSS pixels: `x` and `y` from the element's top left corner, `dx` and `dy` as travel while locked. */
  get mouse(): Readonly<MouseState> {
    return this.engine.read().mouse
  }

  /** Pixels of travel that are meant for looking: from the locked mouse, else a mouse drag, else a touch drag. */
  get look(): Readonly<InputVector> {
    return this.engine.read().look
  }

  /** The signs of the wheel's events, summed. Positive is towards the user. */
  get wheel(): number {
    return this.engine.read().wheel
  }

  /** The ratio by which two fingers spread, or 1. */
  get pinch(): number {
    return this.engine.read().pinch
  }

  /** From −1 to 1. Forward is y = −1. */
  get moveStick(): Readonly<InputVector> {
    return this.engine.read().moveStick
  }

  /** A rate from −1 to 1, to be multiplied by time. Up is y = −1. */
  get stickLook(): Readonly<InputVector> {
    return this.engine.read().stickLook
  }

  /** The device that was used last. */
  get device(): InputDevice {
    return this.engine.read().status.device
  }

  get pointerLocked(): boolean {
    return this.engine.read().status.pointerLocked
  }

  /** True for 1,500 ms after the pad was last touched. */
  get gpActive(): boolean {
    return this.engine.read().status.gpActive && (this.stepping || this.engine.pad.active)
  }

  /** Whether the pointer is locked or the pad is active. */
  get acting(): boolean {
    return this.pointerLocked || this.gpActive
  }

  /** Whether a panel has the screen. */
  get modal(): boolean {
    return this.engine.read().status.modal
  }

  get replaying(): boolean {
    return this.engine.hub.replaying
  }

  /** @internal Whether readers get the fixed step's view now. */
  get stepping(): boolean {
    return this.engine.stepping
  }

  /** The pad itself, for panels. */
  get pad(): RawPad {
    this.engine.use()
    return this.engine.pad
  }

  get virtual(): VirtualDevice {
    this.engine.use()
    return this.engine.virtual
  }

  /** Live. What is left out is the default. */
  get padBindings(): Readonly<PadBindings> {
    return this.engine.pad.bindings
  }

  set padBindings(bindings: PadBindingsOptions | undefined) {
    this.engine.pad.bind(bindings)
    this.engine.virtual.refold()
    this.engine.hub.changed()
  }

  /** Whether a click on the element takes the pointer lock. That click is no click in the game. */
  get lockOnClick(): boolean {
    return this.engine.lockOnClick || this.engine.lockers > 0
  }

  set lockOnClick(lock: boolean) {
    this.engine.lockOnClick = lock
  }

  /** Asks for the pointer lock. A refusal raises nothing, and dragging looks instead. */
  requestLock(): void {
    this.engine.use()
    this.engine.page?.mouse.requestLock()
  }

  releaseLock(): void {
    this.engine.page?.mouse.releaseLock()
  }

  /** Does nothing where there is no pad, or it has no motors. */
  rumble(options?: RumbleOptions): void {
    this.engine.pad.rumble(options)
  }

  /** Gives a panel the screen until the returned function is called. Meanwhile only `pad` reads as anything but idle. */
  openModal(): () => void {
    return this.engine.openModal()
  }

  /** Keeps input in use, whether or not it is read, until the returned function is called. */
  retain(): () => void {
    return this.engine.retain()
  }

  /** Gives the next physical press to `listener` alone, also while a panel is open. Returns the function that cancels. */
  listen(listener: (press: Press) => void): () => void {
    if (typeof listener !== 'function') check.refuse('the listener', listener, 'Give a function.')
    return this.engine.listen(listener)
  }

  /** Records from the next fixed step on. */
  record(): InputRecorder {
    return this.engine.tape.record(this.retain())
  }

  /** Plays a recording from the next fixed step on, in place of the devices. */
  replay(recording: string | object): InputReplay {
    this.engine.use()
    return this.engine.tape.replay(recording)
  }

  /** In `simulate`: returns `value` and records it, or in a replay returns what was recorded. Elsewhere, `value`. */
  sample(name: string, value: number): number {
    return this.stepping || !this.engine.host ? this.engine.tape.sample(name, value) : value
  }

  readonly getState = (): InputState => this.engine.hub.store.getState()

  readonly getInitialState = (): InputState => this.engine.hub.store.getInitialState()

  /** Tells of each change to the discrete state, and keeps input in use meanwhile. */
  readonly subscribe = (listener: (state: InputState, previous: InputState) => void): (() => void) => {
    const stops = [this.engine.hub.store.subscribe(listener), this.retain()]
    return () => stops.forEach((stop) => stop())
  }

  /** Starts a frame of an `Input` that has no world. With `uiOpen`, the pad reads as idle. */
  pollGamepad(uiOpen = false): void {
    this.engine.poll(uiOpen, 0)
    if (!this.engine.host) this.engine.beginStep()
  }

  /** Ends a frame of an `Input` that has no world: clears edges and travel. */
  endFrame(): void {
    this.engine.endFrame()
  }

  /** Lets go of everything, and leaves the page as it was. */
  dispose(): void {
    this.#release?.()
    this.engine.dispose()
  }

  /** @internal Notes that a press has been read. One that a step has read is no longer the UI's to take. */
  spend(control: Control): true {
    if (this.stepping) this.engine.hub.views.spent.add(control)
    return true
  }

  #ask(code: string): View {
    this.engine.hub.asked.add(code)
    return this.engine.read()
  }

  #consume(control: Control, had: boolean): boolean {
    if (this.engine.hub.views.consume(control) || had) this.engine.pad.consume(control)
    for (const { name } of this.engine.hub.tracesOf(control)) this.engine.hub.views.consume(name)
    return had && (this.stepping || !this.engine.hub.views.spent.has(control))
  }
}
