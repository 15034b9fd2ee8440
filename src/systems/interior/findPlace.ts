import { show } from '../base/errors.js'
import type { LaidPlace, Layout } from '../plan/layout.js'
import { KIND_OF_PLACE } from '../rooms/plan/roomPlan.js'
import type { Premises } from '../world/room.js'
import { check, isKind } from './options.js'

/** How many ids an error offers. */
const EXAMPLES = 3

/** The place that an id or a kind names in a town. It has a room, which is seeded unless it is the user's `own`. */
export function findPlace(town: Layout, premises: Premises, wanted: string, own: boolean): LaidPlace {
  const fits = (place: LaidPlace): boolean => premises.shapeOf(place.id) !== null
  const nearest = (): LaidPlace[] =>
    town.places
      .filter((place) => KIND_OF_PLACE[place.kind])
      .toSorted((a, b) => Math.hypot(...a.door) - Math.hypot(...b.door))
  const refuse = (problem: string): never => {
    const ids: string[] = []
    for (const place of nearest()) if (ids.length < EXAMPLES && fits(place)) ids.push(show(place.id))
    const fix = ids.length > 0 ? `Use one with a room, such as ${ids.join(', ')}` : 'None of its places has a room'
    return check.refuse('place', wanted, `${problem} ${fix}; or give a kind and a position for a room by itself.`)
  }

  const named = town.places.find((place) => place.id === wanted)
  if (named) {
    if (!fits(named)) refuse('No room fits behind its door.')
    if (!own && !KIND_OF_PLACE[named.kind]) refuse('It is a home, which needs your own room and marks.')
    return named
  }
  if (!isKind(wanted)) return refuse('The town has no such place.')
  const found =
    nearest().find((place) => place.kind === wanted && fits(place)) ??
    nearest().find((place) => KIND_OF_PLACE[place.kind] === wanted && fits(place))
  return found ?? refuse(`The town has no ${wanted} with a room.`)
}
