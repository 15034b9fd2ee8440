import { contains, type Region } from '../../base/region.js'
import type { Place } from '../plan.js'
import { moved, rounded, signedArea, toCentimetres } from '../polygon.js'
import { shapesOf } from './buildings.js'
import { cheapest } from './cheapest.js'
import { roomAt } from './doors.js'
import { Doorways, FRONTAGE, type Opening } from './doorways.js'
import { readOpeningHours } from './openingHours.js'
import type { Outlook } from './outlook.js'
import { placeKindOf } from './placeKinds.js'
import type { MapFeature } from './readMap.js'
import type { Ledger } from './report.js'
import { facingOf, insideOf } from './shapes.js'

function placeOf({ door, host, feature, kind }: Opening, id: string, ledger: Ledger): Place {
  const { front, at } = door
  const fits = Math.min(2 * roomAt(front, at), kind === 'service' ? FRONTAGE.service : FRONTAGE.most)
  const place: Place = {
    id,
    kind,
    door: rounded(moved(front.a, front.along, at)),
    facing: facingOf(front.outward),
    building: host.index,
    frontage: door.shop && fits >= FRONTAGE.least ? toCentimetres(fits) : 0,
  }
  if (!door.shop) return place
  const { name = feature.tags.brand, opening_hours: text } = feature.tags
  const hours = text ? readOpeningHours(text) : null
  if (text && !hours) ledger.changed.add("opening_hours that could not be read, given their kind's", feature)
  return { ...place, ...(name && { name }), ...(hours && { hours }) }
}

/** Shops and the like, then homes. */
export function readPlaces(features: readonly MapFeature[], region: Region, outlook: Outlook, ledger: Ledger): Place[] {
  const doorways = new Doorways(features, outlook, ledger)
  const seen = new Set<string>()
  // By id, so that who gets a contested door does not depend on the order of the file.
  const order = ({ id, tags, points }: MapFeature) => `${id} ${tags.name} ${points}`
  const wanted = features.filter(({ tags }) => placeKindOf(tags))
  wanted.sort((a, b) => (order(a) < order(b) ? -1 : Number(order(a) > order(b))))
  for (const feature of wanted) {
    const { tags, points, lines } = feature
    const kind = placeKindOf(tags)!
    const shape = cheapest(shapesOf(feature), ({ outline }) => -signedArea(outline))
    const spot = shape ? insideOf(shape) : (points[0] ?? lines[0]?.[0])
    const key = `${kind} ${tags.name} ${spot && rounded(spot)}`
    if (!spot) ledger.skipped.add('no area', feature)
    else if (!contains(region, ...spot)) ledger.skipped.add('beyond the streets', feature)
    else if (tags.location === 'underground' || /^-[\d.]+$/.test(tags.level ?? ''))
      ledger.skipped.add('underground, indoors or through a building', feature)
    else if (seen.has(key)) ledger.skipped.add('mapped twice', feature)
    else doorways.addPlace(feature, kind, spot, shape)
    seen.add(key)
  }
  for (const footprint of outlook.footprints.all) doorways.addHomes(footprint)

  const ids = new Set<string>()
  return doorways.openings.map((opening) => {
    const stem = opening.kind === 'home' ? `${opening.feature.id}/home` : opening.feature.id
    let id = stem
    for (let count = 2; ids.has(id); count++) id = `${stem}/${count}`
    ids.add(id)
    return placeOf(opening, id, ledger)
  })
}
