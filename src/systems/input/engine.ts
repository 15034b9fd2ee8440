import { Hub, type Press } from './hub.js'
import { Pad } from './pad.js'
import { Page } from './page.js'
import { Tape } from './tape.js'
import type { View, Views } from './view.js'
import { VirtualDevice } from './virtual.js'

/** What a world tells its input. */
export interface InputHost {
  /** Whether a fixed step is running. */
  stepping(): boolean
  /** Whether time is moving, so that steps are to come. */
  running(): boolean
  /** Asks for a frame. */
  wake(): void
}

/** Frames for which one read keeps input in use. */
const LEASE = 120
/** Milliseconds between looks at a connected pad while no frames come. */
const PAD_WATCH = 20

/** Drives the devices through a frame, and keeps them off the page until input is in use. */
export class Engine {
  readonly hub: Hub
  readonly pad: Pad
  readonly tape: Tape
  readonly virtual: VirtualDevice
  page: Page | null = null
  lockOnClick = false
  /** How many camera rigs want a click to take the lock. */
  lockers = 0
  #element: HTMLElement | null = null
  #users = 0
  #lease = 0
  #everUsed = false
  #modals = 0
  #stopped = false
  #polled = false
  #watch: ReturnType<typeof setInterval> | undefined

  /** With no host, each frame is one step. */
  constructor(readonly host: InputHost | undefined) {
    this.hub = new Hub(() => host?.wake())
    const heard = (): boolean => !this.page || (!this.page.hidden && this.page.surface.heard)
    this.pad = new Pad(this.hub, (views) => this.read(views), heard)
    this.tape = new Tape(this.hub)
    this.virtual = new VirtualDevice(this.hub, this.pad)
  }

  get inUse(): boolean {
    return this.#users > 0 || this.#lease > 0
  }

  get attached(): boolean {
    return this.#element !== null
  }

  get stepping(): boolean {
    return this.host?.stepping() ?? false
  }

  /** The view that a reader gets now. */
  read(views: Views = this.hub.views): View {
    this.use()
    return this.stepping ? views.step : views.frame
  }

  use(): void {
    const { inUse } = this
    this.#lease = LEASE
    if (!inUse) this.#sync()
  }

  retain(): () => void {
    this.#users++
    this.#sync()
    return once(() => {
      // Whoever else is reading renews the lease in the next frame.
      if (--this.#users === 0) this.#lease = 0
      this.#sync()
    })
  }

  openModal(): () => void {
    this.#countModals(1)
    return once(() => this.#countModals(-1))
  }

  listen(listener: (press: Press) => void): () => void {
    const { listeners } = this.hub
    const release = this.retain()
    const take = (press: Press): void => {
      release()
      this.use()
      listener(press)
    }
    listeners.push(take)
    return () => {
      if (listeners.includes(take)) listeners.splice(listeners.indexOf(take), 1)
      release()
    }
  }

  /** Anything that is not an element of a page, such as a headless canvas, counts as none. */
  attach(element: HTMLElement | null): void {
    this.page?.dispose()
    this.page = null
    this.#element = element?.ownerDocument?.defaultView ? element : null
    this.#sync()
  }

  poll(uiOpen: boolean, elapsed: number): void {
    this.#stopped = this.host?.running() === false
    this.#polled = true
    if (!this.#everUsed) return
    this.pad.poll(uiOpen, elapsed)
    this.#watchPad()
    this.hub.publish()
  }

  beginStep(): void {
    if (!this.#everUsed) return
    this.pad.views.beginStep()
    this.tape.beginStep()
  }

  endFrame(): void {
    if (!this.#everUsed) return
    const { hub, host } = this
    const stale = this.#stopped || host?.running() === false
    hub.views.clear(stale)
    this.pad.views.clear(stale)
    this.page?.mouse.endFrame()
    if (this.#lease > 0 && --this.#lease === 0) this.#sync()
    this.tape.stopIfOver()
    if (this.inUse && (this.#busy || (hub.replaying && !stale))) hub.wake()
  }

  dispose(): void {
    this.tape.stop()
    this.hub.listeners.length = 0
    this.attach(null)
    this.virtual.release()
  }

  /** Whether the next frame has something to read. */
  get #busy(): boolean {
    const { views, status, replaying } = this.hub
    const { down, moveStick, stickLook } = views.frame
    const held = down.size > 0 || moveStick.x !== 0 || moveStick.y !== 0 || stickLook.x !== 0 || stickLook.y !== 0
    return (held && !replaying) || status.gpActive || views.waiting || this.pad.views.waiting
  }

  #countModals(change: number): void {
    const { hub } = this
    const modal = (this.#modals += change) > 0
    if (modal === hub.status.modal) return
    hub.status.modal = modal
    hub.padMuted = true
    hub.mute()
    if (modal && !hub.replaying) hub.views.clear(true)
    if (modal) this.page?.mouse.releaseLock()
    hub.changed()
  }

  /** Once it has been used it goes on listening, so that a rare reader is told the truth; only the claim lapses. */
  #sync(): void {
    const { inUse, hub } = this
    this.#everUsed ||= inUse
    if (this.#everUsed && this.#element && !this.page) {
      this.page = new Page(this.#element, hub, this.virtual, () => this.lockOnClick || this.lockers > 0)
      hub.wake()
    }
    this.page?.surface.claim(inUse)
    this.#watchPad()
  }

  /** A pad sends no events, so a canvas that draws on demand would never hear it. */
  #watchPad(): void {
    const wanted = Boolean(this.host && this.page && this.hub.padConnected && this.inUse)
    if (wanted === (this.#watch !== undefined)) return
    clearInterval(this.#watch)
    this.#watch = wanted ? setInterval(this.#peek, PAD_WATCH) : undefined
  }

  readonly #peek = (): void => {
    if (!this.#polled) {
      this.pad.poll(false, 0)
      this.#watchPad()
      this.hub.publish()
      if (this.#busy) this.hub.wake()
    }
    this.#polled = false
  }
}

function once(action: () => void): () => void {
  let done = false
  return () => {
    if (done) return
    done = true
    action()
  }
}
