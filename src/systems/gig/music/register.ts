import { Roll } from '../../world/roll.js'
import type { WorldHandle } from '../../world/world.js'
import type { Beat } from '../beat.js'

export interface NamedBeat extends Beat {
  readonly id: string
}

/** The music of each gig that is mounted in a world or a location, for hooks that stand anywhere in it. */
export function musicOf(world: WorldHandle): Roll<NamedBeat> {
  return Roll.of(world, musicOf)
}

/** The one with an id, or with no id the first. */
export function findMusic(world: WorldHandle, id: string | undefined): NamedBeat | undefined {
  const { all } = musicOf(world)
  for (let i = 0; i < all.length; i++) if (id === undefined || all[i].id === id) return all[i]
  return world === world.whole ? undefined : findMusic(world.whole, id)
}
