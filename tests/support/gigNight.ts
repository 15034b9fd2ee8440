import { test } from 'vitest'
import { gridTown } from './population.js'
import { streetOf } from './street.js'

/** One block, whose shop is the venue. Its wall is at z = 6.6, and the street is toward −Z. */
export const block = gridTown(1)
export const [VENUE, DOOR] = [block.places[0].id, block.places[0].door]
export const FEW = { count: 24 }
/** The same with a second door, for people to come out of. */
export const terrace = {
  ...block,
  places: [...block.places, { ...block.places[0], id: 'house', kind: 'home', door: [46, 6.6] }],
}

export const ids = (guests) => guests.map(({ id }) => id)
export const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z)
export const figureOf = (street, { identity }) => street.figures().filter(({ look }) => look === identity.look)
export const both = test.each([
  ['a crowd', FEW],
  ['no crowd', null],
])

export function night({ town = terrace, crowd = FEW, options = {}, seed = 1, hour = 21, ...house } = {}) {
  const street = streetOf(town, DOOR, { crowd, seed, hour })
  const gig = street.gig(VENUE, options, house)
  street.world.scheduler.frame(0)
  return { street, ...gig }
}

/** Fails on anyone near the door who jumps, or who appears or vanishes anywhere but in a doorway. */
export function watchForPops(street, town) {
  const hidden = (one) =>
    apart(one, street.focus) > 28 || town.places.some(({ door: [x, z] }) => apart(one, { x, z }) < 0.8)
  let before = null
  return () => {
    const now = new Map(street.figures().map((one) => [one.look, one]))
    for (const [look, one] of before ? now : []) {
      const last = before.get(look)
      if (last ? apart(one, last) > 0.16 && !hidden(one) : !hidden(one)) throw new Error(`${look} popped in`)
    }
    for (const [look, one] of before ?? []) if (!now.has(look) && !hidden(one)) throw new Error(`${look} popped out`)
    before = now
  }
}
