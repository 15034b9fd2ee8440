/** An axis that is this far out may be a trigger or a hat at rest. */
const END = 0.99
/** Polls for which an axis must stay at its end to be a trigger after all, and in the middle to be a stick. */
const DWELL = { end: 180, middle: 20 } as const
const MIDDLE = 0.2

/**
 * Tells the axes that rest at one end from sticks that are being pushed. The first two are a stick on any pad. A pad
 * with the standard mapping should have no others, so there the first move settles it.
 */
export class RestingAxes {
  readonly #resting: boolean[]
  readonly #last: number[]
  readonly #dwelt: number[] = []
  readonly #unmapped: boolean

  constructor({ axes, mapping }: Pick<Partial<Gamepad>, 'axes' | 'mapping'> = {}) {
    this.#unmapped = mapping === ''
    this.#last = Array.from(axes ?? [])
    this.#resting = this.#last.map((value, i) => (this.#unmapped ? Math.abs(value) > END : i > 1 && value < -END))
  }

  has(index: number): boolean {
    return this.#resting[index] === true
  }

  note(index: number, value: number): void {
    const last = this.#last[index]
    const middle = Math.abs(value) < MIDDLE
    const steady = middle ? Math.abs(last) < MIDDLE : value === last
    const dwelt = (this.#dwelt[index] = steady ? (this.#dwelt[index] ?? 0) + 1 : 0)
    this.#last[index] = value
    if (!this.#unmapped) this.#resting[index] &&= value < -END
    else if (middle && (index < 2 || dwelt >= DWELL.middle)) this.#resting[index] = false
    // Some triggers read 0 until they are first touched.
    else if (index > 1 && value < -END && dwelt >= DWELL.end) this.#resting[index] = true
  }
}
