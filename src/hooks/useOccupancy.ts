import { useEffect, useRef, useState } from 'react'
import { townspeopleOf } from '../systems/crowd/register.js'
import type { Occupancy } from '../systems/crowd/sim/types.js'
import { useTick } from './useTick.js'
import { useWorldFor } from './useWorld.js'

const NOBODY: Occupancy = { count: 0, people: [] }

const isSame = ({ people }: Occupancy, other: Occupancy): boolean =>
  people.length === other.people.length &&
  people.every(({ id, since }, i) => id === other.people[i].id && since === other.people[i].since)

/**
 * Who is in one of the town's places. It renders again when someone goes in or comes out. With no crowd nobody is, and
 * nor with an id that the plan lacks, since an id may outlast its plan or come before it.
 */
export function useOccupancy(placeId: string | null | undefined): Occupancy {
  const world = useWorldFor('useOccupancy')
  const [shown, show] = useState({ placeId, occupancy: NOBODY })
  const seen = useRef({ placeId, population: undefined as object | undefined, version: -1 })

  useEffect(() => world.invalidate(), [world, placeId])
  useTick('end', () => {
    const crowd = townspeopleOf(world)
    const population = crowd?.population
    const version = population?.occupancyVersion ?? -1
    const last = seen.current
    if (last.placeId === placeId && last.population === population && last.version === version) return
    seen.current = { placeId, population, version }
    const place = crowd?.stage.world.scope.town?.places.find(({ id }) => id === placeId)
    const occupancy = population && place ? population.occupancyOf(place.id) : NOBODY
    if (shown.placeId !== placeId || !isSame(shown.occupancy, occupancy)) show({ placeId, occupancy })
  })
  return shown.placeId === placeId ? shown.occupancy : NOBODY
}
