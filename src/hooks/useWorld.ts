import { useContext } from 'react'
import { BacklotError } from '../systems/base/errors.js'
import { inputOf } from '../systems/input/inputOf.js'
import type { WorldHandle } from '../systems/world/world.js'
import { WorldContext } from './contexts.js'

/** The world, for a hook or component that names itself if there is none. */
export function useWorldFor(owner: string): WorldHandle {
  const world = useContext(WorldContext)
  if (world) return world
  throw new BacklotError(
    owner,
    'there is no world here. Use it inside <World> or <WorldCanvas>, or outside the canvas under <WorldProvider world={world}>.',
  )
}

/** The nearest world. */
export function useWorld(): WorldHandle {
  const world = useWorldFor('useWorld')
  inputOf(world)
  return world
}
