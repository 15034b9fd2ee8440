import type { Degrees } from './projection.js'

/** Features that have one thing in common. */
export interface MapNote {
  reason: string
  count: number
  /** The ids of the first few. */
  examples: string[]
}

export interface MapReport {
  /** The longitude and latitude of the plan's (0, 0). */
  origin: Degrees
  /** How many features the map has, and how many of each thing the plan has from them. */
  read: Record<'features' | 'ways' | 'buildings' | 'places' | 'homes' | 'areas' | 'benches' | 'trees' | 'lamps', number>
  /** What is not in the plan, commonest first. */
  skipped: MapNote[]
  /** What is in the plan, but not as it was mapped. */
  changed: MapNote[]
}

const EXAMPLES = 3

/** Counts features by reason, each once. */
export class Notes {
  private readonly features = new Map<string, Set<{ id: string }>>()

  add(reason: string, feature: { id: string }): void {
    this.features.set(reason, (this.features.get(reason) ?? new Set()).add(feature))
  }

  all(): Set<{ id: string }> {
    return new Set([...this.features.values()].flatMap((features) => [...features]))
  }

  list(): MapNote[] {
    return [...this.features]
      .map(([reason, features]) => ({
        reason,
        count: features.size,
        examples: [...features].slice(0, EXAMPLES).map(({ id }) => id),
      }))
      .sort((a, b) => b.count - a.count)
  }
}

/** What becomes of the features, as the parts of the reader come to them. */
export class Ledger {
  readonly used = new Set<{ id: string }>()
  readonly skipped = new Notes()
  readonly changed = new Notes()
}
