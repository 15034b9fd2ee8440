import type { PlaceKind } from '../plan.js'
import { among, isSet, type Tags } from './tags.js'

const AMENITIES: readonly (readonly [PlaceKind, string])[] = [
  ['pub', 'pub bar biergarten'],
  ['cafe', 'cafe ice_cream internet_cafe'],
  ['restaurant', 'restaurant fast_food food_court'],
  ['venue', 'nightclub theatre cinema casino music_venue events_venue arts_centre concert_hall'],
  ['shop', 'pharmacy'],
  [
    'service',
    'bank post_office library townhall police courthouse doctors dentist clinic hospital veterinary school college ' +
      'university kindergarten childcare driving_school language_school music_school community_centre ' +
      'social_facility place_of_worship bureau_de_change car_rental',
  ],
]

export function placeKindOf(tags: Tags): PlaceKind | null {
  const amenity = tags.amenity?.split(';')[0]
  const kind = AMENITIES.find(([, values]) => among(amenity, values))?.[0]
  if (kind) return kind
  if (isSet(tags.shop) && !among(tags.shop, 'vacant disused closed')) return 'shop'
  if (among(tags.leisure, 'bowling_alley dance amusement_arcade')) return 'venue'
  const service =
    among(tags.tourism, 'hotel hostel guest_house motel museum gallery') ||
    tags.leisure === 'fitness_centre' ||
    [tags.office, tags.craft, tags.healthcare].some(isSet)
  return service ? 'service' : null
}

/** Whether people might live in a building. */
export function isDwelling({ building, amenity }: Tags): boolean {
  return (
    !amenity &&
    among(
      building ?? 'yes',
      'yes house apartments residential detached semidetached_house semi terrace dormitory bungalow flats farm mixed',
    )
  )
}
