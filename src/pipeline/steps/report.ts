import type { RecipeActor } from '../recipe/recipe.js'

/** Whom a transform tells, a sentence at a time. */
export interface Reporting {
  /** Gets each thing that was wrong and has been put right. */
  onRepair?: (what: string) => void
  /** Gets each thing that was lost, or could not be done as asked. */
  onWarning?: (problem: string) => void
}

/** The file that errors about an actor name. */
export const sourceOf = ({ model, mesh, doll, id }: RecipeActor): string => model ?? mesh ?? doll ?? id

/** Counts faults of each kind, to tell of each kind once. */
export class Tally<Kind extends string> {
  readonly #counts = new Map<Kind, number>()

  constructor(private readonly sentences: Record<Kind, (count: number) => string>) {}

  add(kind: Kind, count = 1): void {
    if (count > 0) this.#counts.set(kind, count + (this.#counts.get(kind) ?? 0))
  }

  tell(listener?: (sentence: string) => void): void {
    for (const [kind, count] of this.#counts) listener?.(this.sentences[kind](count))
  }
}
