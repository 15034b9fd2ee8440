import type { InputDevice } from '../../stores/input.js'
import type { Input } from '../input/input.js'
import { controlsOf, familyOf, type Binding } from './bindings.js'
import type { Action } from './define.js'
import { bindingLabel, padStyleOf } from './labels.js'

type Layout = ReadonlyMap<string, string>

/** Says what to press, in the words that are printed on the player's own devices. */
export class Prompts {
  #layout: Layout | null = null
  #asked = false
  #padId = ''
  /** By list of bindings, which is replaced whenever it changes. UI asks in every frame. */
  #known = new WeakMap<readonly Binding[], readonly string[]>()

  /** @param onChange Called once the keyboard's layout is known. */
  constructor(
    private readonly input: Input,
    private readonly onChange: () => void,
  ) {}

  all({ type }: Action, bindings: readonly Binding[]): readonly string[] {
    const { id } = this.input.engine.pad
    if (!this.#asked) void this.#askLayout()
    if (id && id !== this.#padId) [this.#padId, this.#known] = [id, new WeakMap()]
    if (!this.#known.has(bindings)) {
      const lettering = { pad: padStyleOf(this.#padId), layout: this.#layout }
      const labels = bindings.map((binding) => bindingLabel(type, binding, lettering))
      this.#known.set(bindings, labels)
    }
    return this.#known.get(bindings)!
  }

  first(action: Action, bindings: readonly Binding[], device: InputDevice): string {
    if (device === 'touch') return this.#onScreen(action)
    for (let i = 0; i < bindings.length; i++) if (familyOf(bindings[i]) === device) return this.all(action, bindings)[i]
    return ''
  }

  #onScreen({ type, bindings }: Action): string {
    const { labels } = this.input.engine.virtual
    for (const binding of bindings) {
      for (const control of controlsOf(type, binding)) if (control && labels.has(control)) return labels.get(control)!
    }
    return ''
  }

  async #askLayout(): Promise<void> {
    this.#asked = true
    try {
      const { keyboard } = navigator as Navigator & { keyboard: { getLayoutMap(): Promise<Layout> } }
      this.#layout = await keyboard.getLayoutMap()
    } catch {
      // Only Chromium tells, and not inside every frame. The labels are then those of a US keyboard.
      return
    }
    this.#known = new WeakMap()
    this.onChange()
  }
}
