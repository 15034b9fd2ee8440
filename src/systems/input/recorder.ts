import { FIELDS, RECORDING_VERSION, type Change, type NumberField, type Recording } from './recording.js'
import type { Control, View } from './view.js'

/** Writes down what each fixed step saw, as changes from the step before. */
export class Recorder {
  readonly #changes: Change[] = []
  readonly #held = new Map<string, number[]>()
  readonly #samples = new Map<string, number>()
  #down: Control[] = []
  #steps = 0

  step(view: View): void {
    this.#steps++
    const { down, hit, released } = view
    if (down.size !== this.#down.length || this.#down.some((control) => !down.has(control))) {
      this.#change().down = this.#down = [...down]
    }
    if (hit.size > 0) this.#change().hit = [...hit]
    if (released.size > 0) this.#change().released = [...released]
    for (const name in FIELDS) {
      const { held, idle, read } = FIELDS[name as NumberField]
      const values = read(view)
      const expected = this.#held.get(name) ?? idle
      if (values.every((value, i) => value === expected[i])) continue
      this.#change()[name as NumberField] = values
      if (held) this.#held.set(name, values)
    }
  }

  sample(name: string, value: number): void {
    if (this.#steps === 0 || this.#samples.get(name) === value) return
    this.#samples.set(name, value)
    const change = this.#change()
    change.samples = { ...change.samples, [name]: value }
  }

  toJSON(): Recording {
    return { version: RECORDING_VERSION, steps: this.#steps, changes: this.#changes }
  }

  #change(): Change {
    const at = this.#steps - 1
    if (this.#changes.at(-1)?.at !== at) this.#changes.push({ at })
    return this.#changes.at(-1)!
  }
}
