import { useContext, useMemo } from 'react'
import { BacklotError, show } from '../systems/base/errors.js'
import { createBareWorld, type Seed, type WorldHandle } from '../systems/world/world.js'
import { WorldContext } from './contexts.js'

/** The world that was passed, else the one provided above, else a new one from the seed. */
export function useResolvedWorld(passed: WorldHandle | undefined, seed: Seed | undefined): WorldHandle {
  const provided = useContext(WorldContext)
  const given = passed ?? provided
  const world = useMemo(() => given ?? createBareWorld({ seed }), [given, seed])
  if (!world.scheduler) throw new BacklotError('<World>', `world is ${show(world)}. Give what createWorld() returns.`)
  if (seed !== undefined && String(seed) !== String(world.seed)) {
    throw new BacklotError(
      '<World>',
      `seed is ${show(seed)}, but its world was made with seed ${show(world.seed)}. Give the seed to createWorld alone.`,
    )
  }
  return world
}
