import { Check } from '../base/check.js'
import { FIXED_STEP, type Clock } from './clock.js'
import { PHASES, type Phase } from './phases.js'

/** Work for one phase. `delta` is in world seconds; in `simulate` it is always `FIXED_STEP`. */
export type Tick = (delta: number) => void

export interface TickOptions {
  /** Lower runs first inside the phase. Default 0. */
  order?: number
  /** Ticks of equal order run by name, and unnamed ones by their source text. Name the instances of one component. */
  name?: string
  /** Receives what the tick throws. The tick is removed first; without a handler the error leaves the frame. */
  onError?: (error: unknown) => void
}

interface Entry {
  tick: Tick
  order: number
  name: string
  onError?: (error: unknown) => void
  active: boolean
}

const check = new Check('useTick')

function byDeclaredOrder(a: Entry, b: Entry): number {
  return a.order - b.order || (a.name < b.name ? -1 : a.name > b.name ? 1 : 0)
}

/** The ticks of one phase. A run works on a snapshot, so ticks may come and go during it. */
class TickList {
  readonly #entries = new Set<Entry>()
  #sorted: Entry[] | null = null

  add(entry: Entry): void {
    this.#entries.add(entry)
    this.#sorted = null
  }

  remove(entry: Entry): void {
    entry.active = false
    this.#entries.delete(entry)
    this.#sorted = null
  }

  run(delta: number): void {
    const entries = (this.#sorted ??= [...this.#entries].sort(byDeclaredOrder))
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]
      if (!entry.active) continue
      try {
        entry.tick(delta)
      } catch (error) {
        this.remove(entry)
        if (!entry.onError) throw error
        entry.onError(error)
      }
    }
  }
}

/** Runs a world's ticks in the one declared order. */
export class Scheduler {
  readonly #lists = Object.fromEntries(PHASES.map((phase) => [phase, new TickList()])) as Record<Phase, TickList>

  readonly #timers = new Set<(phase: Phase, milliseconds: number) => void>()

  /** @internal Whether a fixed step is running. */
  stepping = false

  /** @internal */
  constructor(private readonly clock: Clock) {}

  /** Reports how long each phase takes, and returns the function that stops. */
  time(timer: (phase: Phase, milliseconds: number) => void): () => void {
    this.#timers.add(timer)
    return () => void this.#timers.delete(timer)
  }

  /** Adds a tick, and returns the function that removes it. */
  add(phase: Phase, tick: Tick, options: TickOptions = {}): () => void {
    const list = this.#lists[check.oneOf('phase', phase, PHASES)]
    if (typeof tick !== 'function') check.refuse('the tick', tick, 'Give a function.')
    const order = check.number('order', options.order ?? 0)
    const entry: Entry = { tick, order, name: options.name ?? String(tick), onError: options.onError, active: true }
    list.add(entry)
    return () => list.remove(entry)
  }

  /** Runs one phase. `elapsed` is the real time since the last frame in seconds; only `input` reads it. */
  run(phase: Phase, elapsed: number): void {
    const start = this.#timers.size > 0 ? performance.now() : null
    if (phase === 'input') this.clock.advance(elapsed)
    if (phase !== 'simulate') this.#lists[phase].run(this.clock.delta)
    else this.#simulate()
    if (start !== null) for (const timer of this.#timers) timer(phase, performance.now() - start)
  }

  /** Runs a whole frame. */
  frame(elapsed: number): void {
    for (const phase of PHASES) this.run(phase, elapsed)
  }

  #simulate(): void {
    this.stepping = true
    try {
      while (this.clock.takeStep()) this.#lists.simulate.run(FIXED_STEP)
    } finally {
      this.stepping = false
    }
  }
}
