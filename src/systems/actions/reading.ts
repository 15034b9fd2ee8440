import { setWithinCircle } from '../input/hub.js'
import type { Input } from '../input/input.js'
import type { InputVector, View } from '../input/view.js'
import { controlsOf, type Binding } from './bindings.js'
import type { Action } from './define.js'
import { createProbe, type Hearing, type Probe } from './probe.js'

/** Seconds. */
const HOLD_TIME = 0.3
/** Seconds. Keeps a sum of steps that rounds just under the hold time from taking one more. */
const ROUNDING = 1e-9

interface Line {
  probe: Probe
  /** Its place among the parts of the action's type. */
  part: number
  /** It has been down since before the action was switched on. */
  stale: boolean
  /** Its next press was made before the action was switched on. */
  early: boolean
  counted: boolean
}

/** The state of one action in the frame, or in the fixed step. */
export class Reading {
  down = false
  released = false
  tapped = false
  longPressed = false
  /** Seconds since the press. */
  time = 0
  axis = 0
  readonly vector: InputVector = { x: 0, y: 0 }
  #hit = false
  /** Whether this press may still become a tap or a hold. */
  #armed = false
  #lines: Line[] = []
  readonly #parts = new Float64Array(4)

  constructor(
    private readonly input: Input,
    private readonly action: Action,
  ) {}

  bind(bindings: readonly Binding[]): void {
    const { type, bindings: declared } = this.action
    const keysOf = (list: readonly Binding[]): string[] =>
      list.flatMap((binding) =>
        controlsOf(type, binding).flatMap((control, part) => (control ? `${part}${control}` : [])),
      )
    const [now, first] = [keysOf(bindings), keysOf(declared)]
    this.#lines = [...new Set([...now, ...first])].flatMap((key) => {
      const hearing: Hearing = !first.includes(key) ? 'devices' : now.includes(key) ? 'both' : 'touch'
      const probe = createProbe(this.input, key.slice(1), hearing, type !== 'button')
      return probe ? { probe, part: Number(key[0]), stale: false, early: false, counted: false } : []
    })
  }

  /** @param delta Seconds since the last call. */
  sense(view: View, stepping: boolean, on: boolean, delta: number): void {
    for (let i = 0; i < this.#lines.length; i++) this.#lines[i].probe.sense(view, stepping)
    if (this.action.type === 'button') this.#press(on, delta, this.action.holdTime ?? HOLD_TIME)
    else this.#lean(on)
  }

  hit(view: View): boolean {
    if (!this.#hit) return false
    for (let i = 0; i < this.#lines.length; i++) if (this.#lines[i].probe.stillHit(view)) return true
    return false
  }

  /** The press is no hit, and will be no tap or hold. */
  disarm(): void {
    this.#hit = this.#armed = this.tapped = this.longPressed = false
  }

  consume(): void {
    for (const { probe } of this.#lines) if (probe.hit) probe.consume()
  }

  /** From now on only a new press counts. `unseen` has what has happened that `sense` has yet to see. */
  demandFreshPress(unseen: View | null): void {
    for (const line of this.#lines) {
      line.stale = true
      line.early = unseen !== null && line.probe.pressedIn(unseen)
    }
  }

  clearEdges(): void {
    this.#hit = this.released = this.tapped = this.longPressed = false
  }

  /** Goes idle with no edge. */
  silence(): void {
    this.clearEdges()
    this.down = this.#armed = false
    this.time = this.axis = this.vector.x = this.vector.y = 0
    for (const line of this.#lines) line.counted = false
  }

  #press(on: boolean, delta: number, holdTime: number): void {
    let down = false
    let pressed = false
    let lifted = false
    let carried = false
    for (let i = 0; i < this.#lines.length; i++) {
      const line = this.#lines[i]
      const { probe } = line
      const fresh = probe.hit && !line.early
      if (fresh || !probe.down) line.stale = false
      const counts = on && probe.down && !line.stale
      carried ||= counts && line.counted && !fresh
      pressed ||= on && fresh
      lifted ||= on && probe.lifted
      down ||= counts
      line.counted = counts
      line.early = false
    }
    const hit = pressed && !carried
    const endsOld = this.down && (hit || !down)
    if (this.down) this.time += delta
    const long = this.#armed && this.time + ROUNDING >= holdTime
    this.longPressed = long && !endsOld
    this.tapped = (endsOld && this.#armed && lifted) || (hit && !down)
    this.released = endsOld || (hit && !down)
    this.#armed = down && (hit || (this.#armed && !long))
    if (hit || !down) this.time = 0
    this.#hit = hit
    this.down = down
  }

  #lean(on: boolean): void {
    const parts = this.#parts.fill(0)
    for (let i = 0; on && i < this.#lines.length; i++) {
      const { probe, part } = this.#lines[i]
      parts[part] = Math.max(parts[part], probe.value)
    }
    if (this.action.type === 'axis') this.axis = parts[1] - parts[0]
    else setWithinCircle(this.vector, parts[3] - parts[1], parts[2] - parts[0])
  }
}
