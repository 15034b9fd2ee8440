import type { InputStatus } from '../../stores/input.js'

/** A key by its physical code, or a button by its number. */
export type Control = string | number

export interface InputVector {
  x: number
  y: number
}

export interface MouseState extends InputVector {
  dx: number
  dy: number
}

export function setVector(vector: InputVector, x: number, y: number): void {
  // Adding 0 turns −0 into 0, which is what a recording would give back.
  vector.x = x + 0
  vector.y = y + 0
}

/** `Set.clear` allocates, even for an empty set. */
export function empty(set: Set<Control>): void {
  if (set.size > 0) set.clear()
}

/** Input over one span of time: what is held at its end, and what happened during it. */
export class View {
  readonly down = new Set<Control>()
  readonly hit = new Set<Control>()
  readonly released = new Set<Control>()
  readonly mouse: MouseState = { x: 0, y: 0, dx: 0, dy: 0 }
  readonly look: InputVector = { x: 0, y: 0 }
  readonly moveStick: InputVector = { x: 0, y: 0 }
  readonly stickLook: InputVector = { x: 0, y: 0 }
  readonly status: InputStatus = { device: 'keyboard', pointerLocked: false, gpActive: false, modal: false }
  wheel = 0
  pinch = 1

  get eventful(): boolean {
    const { hit, released, look, wheel, pinch } = this
    return hit.size + released.size > 0 || look.x !== 0 || look.y !== 0 || wheel !== 0 || pinch !== 1
  }

  /** Forgets what happened, and keeps what is held. */
  clear(): void {
    empty(this.hit)
    empty(this.released)
    this.mouse.dx = this.mouse.dy = this.look.x = this.look.y = this.wheel = 0
    this.pinch = 1
  }
}

/** The frame's view and the fixed step's. What happens is written to the frame, and kept for the next step. */
export class Views {
  readonly frame = new View()
  step = new View()
  /** The presses of this frame that a step has read, and so acted on. */
  readonly spent = new Set<Control>()
  /** Counts the changes to what is down. */
  revision = 0
  #next = new View()
  #nextRevision = 0
  #stepRevision = 0

  /** What has happened that no step has seen. */
  get next(): View {
    return this.#next
  }

  /** Whether something has happened that no step has seen. */
  get waiting(): boolean {
    return this.#next.eventful
  }

  /** With `silent` there is no edge. */
  set(control: Control, down: boolean, silent = false): void {
    if (this.frame.down.has(control) === down) return
    if (down) this.frame.down.add(control)
    else this.frame.down.delete(control)
    this.revision++
    if (!silent) this.edge(down ? 'hit' : 'released', control)
  }

  edge(kind: 'hit' | 'released', control: Control): void {
    this.frame[kind].add(control)
    this.#next[kind].add(control)
  }

  consume(control: Control, kind: 'hit' | 'released' = 'hit'): boolean {
    this.step[kind].delete(control)
    const waiting = this.#next[kind].delete(control)
    return this.frame[kind].delete(control) || waiting
  }

  /** Adds pixels of travel, notches of the wheel and a zoom ratio. */
  travel(dx: number, dy: number, lookX: number, lookY: number, wheel = 0, pinch = 1): void {
    for (let i = 0; i < 2; i++) {
      const view = i ? this.#next : this.frame
      view.mouse.dx += dx
      view.mouse.dy += dy
      view.look.x += lookX
      view.look.y += lookY
      view.wheel += wheel
      view.pinch *= pinch
    }
  }

  beginStep(): void {
    const { frame } = this
    const step = this.#next
    if (this.#nextRevision !== this.revision) {
      empty(step.down)
      for (const control of frame.down) step.down.add(control)
    }
    this.#next = this.step
    this.#nextRevision = this.#stepRevision
    this.#next.clear()
    this.step = step
    this.#stepRevision = this.revision
    setVector(step.mouse, frame.mouse.x, frame.mouse.y)
    setVector(step.moveStick, frame.moveStick.x, frame.moveStick.y)
    setVector(step.stickLook, frame.stickLook.x, frame.stickLook.y)
    Object.assign(step.status, frame.status)
  }

  /** With `forSteps`, no later step sees what has happened either. */
  clear(forSteps: boolean): void {
    this.frame.clear()
    empty(this.spent)
    if (forSteps) this.#next.clear()
  }
}
