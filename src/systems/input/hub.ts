import { createInputStore, type InputDevice } from '../../stores/input.js'
import { setVector, Views, type Control, type InputVector } from './view.js'

/** What can hold a control down, as bits. A control is down while any source that is not muted holds it. */
export const SOURCE = { keyboard: 1, mouse: 2, pad: 4, virtual: 8, virtualStick: 16, replay: 32 } as const
const LIVE = SOURCE.replay - 1
const TRACE = '__'

/** A physical press. `button` is a `MouseEvent.button`, or an index into the pad's buttons. */
export type Press = { kind: 'key'; code: string } | { kind: 'mouse'; button: number } | { kind: 'pad'; button: number }

class Sticks {
  readonly move: InputVector = { x: 0, y: 0 }
  readonly look: InputVector = { x: 0, y: 0 }
}

export function setWithinCircle(stick: InputVector, x: number, y: number): void {
  const length = Math.max(Math.sqrt(x * x + y * y), 1)
  setVector(stick, x / length, y / length)
}

/** Where the devices meet: it merges them, decides which are heard, and tells the store. */
export class Hub {
  readonly views = new Views()
  readonly status = this.views.frame.status
  readonly store = createInputStore()
  readonly padSticks = new Sticks()
  readonly virtualSticks = new Sticks()
  /** The keys that the app has asked about, which a focused world keeps from the browser. */
  readonly asked = new Set<string>()
  /** Those who wait for the next press. The last is served first. */
  readonly listeners: ((press: Press) => void)[] = []
  padConnected = false
  padMuted = false
  replaying = false
  readonly #holders = new Map<Control, number>()
  readonly #traces = new Map<Control, { name: string; sources: number }[]>()
  #muted = 0
  #published = 0

  /** @param wake Asks for a frame. */
  constructor(readonly wake: () => void) {}

  /** Whether the game hears the devices. */
  get live(): boolean {
    return !this.status.modal && !this.replaying
  }

  set(control: Control, source: number, down: boolean, silent = false): void {
    const before = this.#holders.get(control) ?? 0
    const after = down ? before | source : before & ~source
    if (after === before) return
    this.#holders.set(control, after)
    this.views.set(control, (after & ~this.#muted) !== 0, silent)
    for (const { name, sources } of this.tracesOf(control)) this.set(name, source & sources, down, silent)
  }

  /** Names a control of its own that follows `control` as only some sources hold it. Actions tell devices apart by it. */
  trace(control: Control, label: string, sources: number): string {
    const name = `${control}${TRACE}${label}`
    const traces = this.tracesOf(control)
    if (!traces.some((trace) => trace.name === name)) this.#traces.set(control, [...traces, { name, sources }])
    this.set(name, (this.#holders.get(control) ?? 0) & sources, true, true)
    return name
  }

  tracesOf(control: Control): readonly { name: string; sources: number }[] {
    return this.#traces.get(control) ?? []
  }

  release(sources: number, silent = false): void {
    for (const control of this.#holders.keys()) this.set(control, sources, false, silent)
  }

  /** Applies `modal`, `replaying` and `padMuted`. What this puts down or lets up makes no edge. */
  mute(): void {
    const muted = !this.live ? LIVE : this.padMuted ? SOURCE.pad : 0
    if (muted === this.#muted) return
    this.#muted = muted
    for (const [control, holders] of this.#holders) this.views.set(control, (holders & ~muted) !== 0, true)
  }

  look(x: number, y: number): void {
    if (this.live) this.views.travel(0, 0, x, y)
  }

  /** Gives a press to whoever waits for one, and says whether someone did. */
  offer(press: Press): boolean {
    const listener = this.listeners.pop()
    listener?.(press)
    return listener !== undefined
  }

  /** Follows each event of a device. */
  changed(device: InputDevice = this.status.device): void {
    this.status.device = device
    this.wake()
    this.publish()
  }

  publish(): void {
    const { views, padConnected, replaying, padSticks, virtualSticks } = this
    if (!replaying) {
      this.#merge(views.frame.moveStick, padSticks.move, virtualSticks.move)
      this.#merge(views.frame.stickLook, padSticks.look, virtualSticks.look)
    }
    const { device, pointerLocked, gpActive, modal } = this.status
    const last = this.store.getState()
    const same =
      last.device === device &&
      last.pointerLocked === pointerLocked &&
      last.gpActive === gpActive &&
      last.modal === modal &&
      last.padConnected === padConnected &&
      last.replaying === replaying
    if (!same || this.#published !== views.revision) this.#write()
  }

  #write(): void {
    const { views, status, padConnected, replaying, asked } = this
    const down = new Set(views.frame.down)
    const controls = this.#published !== views.revision && {
      down: (code: string) => (asked.add(code), down.has(code)),
      held: (button: number) => down.has(button),
      keys: [...down].filter((control): control is string => typeof control === 'string' && !control.includes(TRACE)),
    }
    this.#published = views.revision
    const acting = status.pointerLocked || status.gpActive
    this.store.setState({ ...status, ...controls, acting, padConnected, replaying })
  }

  #merge(stick: InputVector, pad: InputVector, virtual: InputVector): void {
    if (!this.live) setVector(stick, 0, 0)
    else if (this.padMuted) setVector(stick, virtual.x, virtual.y)
    else setWithinCircle(stick, pad.x + virtual.x, pad.y + virtual.y)
  }
}
