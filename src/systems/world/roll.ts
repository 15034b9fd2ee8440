import { Signal } from '../base/signal.js'
import type { WorldHandle } from './world.js'

/** Things of one kind that are mounted. A location's are on its own roll, and on the world's while it is current. */
export class Roll<T> {
  readonly changed: Signal
  readonly #own: T[] = []

  private constructor(
    private readonly world: WorldHandle,
    private readonly whole: Roll<T> | null,
  ) {
    this.changed = whole?.changed ?? new Signal()
  }

  /** @param kind Any object that stands for the kind. */
  static of<T>(world: WorldHandle, kind: object): Roll<T> {
    if (!world.extras.has(kind)) world.extras.set(kind, new WeakMap())
    const rolls = world.extras.get(kind) as WeakMap<WorldHandle, Roll<T>>
    if (!rolls.has(world)) rolls.set(world, new Roll(world, world === world.whole ? null : Roll.of(world.whole, kind)))
    return rolls.get(world)!
  }

  /** A location that has none of its own sees the world's. */
  get all(): readonly T[] {
    return this.whole && this.#own.length === 0 ? this.whole.all : this.#own
  }

  /** Returns the function that removes it. */
  add(item: T): () => void {
    const { whole } = this
    this.#own.push(item)
    const withdraw = whole && this.world.whileCurrent(() => whole.add(item))
    this.changed.emit()
    return () => {
      withdraw?.()
      this.#own.splice(this.#own.indexOf(item), 1)
      this.changed.emit()
    }
  }
}
