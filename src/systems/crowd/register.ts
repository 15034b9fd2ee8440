import { Roll } from '../world/roll.js'
import type { WorldHandle } from '../world/world.js'
import type { CrowdSystem } from './crowd.js'

/** The crowds that are mounted in a world or a location, for hooks that stand anywhere in it. */
export function crowdsOf(world: WorldHandle): Roll<CrowdSystem> {
  return Roll.of(world, crowdsOf)
}

/** The one that walks the town's streets. */
export function townspeopleOf(world: WorldHandle): CrowdSystem | undefined {
  const { all } = crowdsOf(world)
  for (let i = 0; i < all.length; i++) if (all[i].inTown) return all[i]
  return undefined
}
