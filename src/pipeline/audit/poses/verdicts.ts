import type { Fault, PoseFault } from '../report.js'

/** Keeps the worst fault of each kind in one clip, or in the bind pose. */
export class Verdicts {
  /** Seconds into the clip of the pose that is being checked. */
  time = 0
  readonly #worst = new Map<PoseFault, { fault: Fault; excess: number }>()

  constructor(private readonly clip?: string) {}

  get faults(): Fault[] {
    return [...this.#worst.values()].map(({ fault }) => fault)
  }

  /** @param excess A measure over its limit. */
  add(kind: PoseFault, blocks: boolean, excess: number, message: string, time = this.time): void {
    const known = this.#worst.get(kind)
    if (known && (known.fault.blocks === blocks ? known.excess >= excess : known.fault.blocks)) return
    const place = this.clip === undefined ? {} : { clip: this.clip, time: Number(time.toFixed(3)) }
    this.#worst.set(kind, { fault: { kind, blocks, ...place, message }, excess })
  }
}
