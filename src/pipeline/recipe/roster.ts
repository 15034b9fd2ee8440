import type { OptimiseOptions, RecipeActor } from './recipe.js'

/** One GLB to build: an actor, or for a paper doll an actor in one appearance. */
export interface Variant {
  /** `group/actor`, with `@appearance` after it for a doll. A lone model has no group. */
  readonly id: string
  /** `group/actor`. */
  readonly actor: string
  /** From the output folder, with `/` between its parts. */
  readonly file: string
  /** As the recipe gives it, but for a doll with the appearance that this variant has. */
  readonly spec: RecipeActor
  /** The recipe's, under the actor's own. */
  readonly options: OptimiseOptions
}

export interface RosterTemplate {
  /** `group/template`. */
  readonly id: string
  readonly name?: string
  /** `group/actor`, as it was asked for. */
  readonly actor: string
  /** `null` if the recipe has no such actor. */
  readonly variant: string | null
}

export interface RosterGroup {
  readonly id: string
  readonly name?: string
  readonly templates: readonly RosterTemplate[]
  /** Each as `group/actor`. */
  readonly actors: readonly string[]
}

/** All that a recipe, or a lone model, asks for. */
export interface Roster {
  /** The absolute folder that its paths start from. */
  readonly folder: string
  /** Whether it is of one model, with no recipe. */
  readonly lone: boolean
  readonly groups: readonly RosterGroup[]
  readonly variants: readonly Variant[]
}
