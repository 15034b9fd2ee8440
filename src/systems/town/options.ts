import { Check } from '../base/check.js'
import { checkPlan } from '../plan/checkPlan.js'
import type { TownPlan } from '../plan/plan.js'
import { planTown, TOWN_SIZE } from '../plan/planTown.js'

/** A *live* option takes effect in the next frame. One that *rebuilds* makes the town again. */
export interface TownOptions {
  /** What to draw. Default: `planTown` with the world's seed. Rebuilds when its contents change. */
  plan?: TownPlan
  /** Metres across the seeded town, from 100 to 4000. Not with `plan`. Default 400. Rebuilds. */
  size?: number
  /** Milliseconds of each frame that streaming may take, for the ground and again for the buildings. Default 1.5. Live. */
  budget?: number
  /** Whether a `<Player>` can walk into the shops, cafés and pubs that are open. Default true. Live. */
  interiors?: boolean
}

export const townCheck: Check = /* @__PURE__ */ new Check('<Town>')

export function resolvePlan({ plan, size }: TownOptions, seed: number | string): TownPlan {
  townCheck.atMostOne({ plan, size })
  if (size !== undefined) townCheck.number('size', size, TOWN_SIZE)
  return checkPlan(plan === undefined ? planTown({ seed, size }) : plan, townCheck.owner)
}

/** Equal for two sets of options exactly when one town can serve both without being rebuilt. */
export function townKey({ plan, size }: TownOptions): string {
  return `${size} ${plan === undefined ? '' : JSON.stringify(checkPlan(plan, townCheck.owner))}`
}
