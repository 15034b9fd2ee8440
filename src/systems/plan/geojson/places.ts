import { contains, type Region } from '../../base/region.js'
import type { Place, PlaceKind, Spot } from '../plan.js'
import { shapesOf, wallsOf, type Footprint } from './buildings.js'
import { roomAt, slotsOf, takeSlot, UNREACHED, type Door, type Slot } from './doors.js'
import { addKiosk } from './kiosks.js'
import { cheapest, Nearby } from './nearby.js'
import { readOpeningHours } from './openingHours.js'
import type { Outlook } from './outlook.js'
import { isDwelling, placeKindOf } from './placeKinds.js'
import { round, roundSpot } from './projection.js'
import type { MapFeature } from './readMap.js'
import type { Ledger } from './report.js'
import { areaOf, distance, headingOf, inShape, insideOf, moved, nearestOn, type Shape } from './shapes.js'
import { among, isSet } from './tags.js'

/** Metres. A point this near a building belongs to it. */
const BESIDE = 6
/** Metres of shopfront. Where less than `least` fits, there is a door alone. */
const FRONTAGE = { most: 8, service: 5, least: 2.2 }
/** Metres of walking that a mapped entrance is worth, and that each metre of shopfront lost is. */
const WORTH = { entrance: 5, ownEntrance: 40, frontage: 1 }
/** Metres between the doors of homes. */
const HOMES_APART = 11
/** Square metres, below which nobody lives in a building. */
const SMALLEST_HOME = 25

interface Opening {
  door: Door
  host: Footprint
  feature: MapFeature
  kind: PlaceKind
}

/** Finds the building of each place, and a door in it. */
class Doorways {
  readonly openings: Opening[] = []
  private readonly slots = new Map<Footprint, Slot[]>()
  private readonly entrances = new Nearby<MapFeature>()

  constructor(
    features: readonly MapFeature[],
    private readonly outlook: Outlook,
    private readonly ledger: Ledger,
  ) {
    for (const feature of features) {
      const entrance = feature.tags.entrance ?? (feature.tags.building === 'entrance' ? 'yes' : undefined)
      if (isSet(entrance) && !among(entrance, 'emergency exit service garage'))
        for (const point of feature.points) this.entrances.add(feature, [point])
    }
  }

  private slotsOf(host: Footprint): Slot[] {
    if (!this.slots.has(host)) {
      const entrances = this.entrances.find(host.building.outline, 1).flatMap(({ points }) => points)
      this.slots.set(host, slotsOf(host, entrances, this.outlook))
    }
    return this.slots.get(host)!
  }

  private open(door: Door, host: Footprint, feature: MapFeature, kind: PlaceKind): void {
    this.openings.push({ door, host, feature, kind })
    const spot = moved(door.front.a, door.front.along, door.at)
    for (const entrance of this.entrances.find([spot], 1))
      if (entrance.points.some((point) => distance(point, spot) < 1)) this.ledger.used.add(entrance)
  }

  /** The building that a place is in, else the largest in its grounds, else one that it is beside. */
  private hostOf(spot: Spot, shape?: Shape): Footprint | undefined {
    const { footprints } = this.outlook
    const inGrounds = ({ building }: Footprint) =>
      inShape(shape!, insideOf(building)) ? -areaOf(building.outline) : Infinity
    const beside = ({ building }: Footprint) =>
      Math.min(
        ...wallsOf(building)
          .map((wall) => distance(spot, nearestOn(wall, spot)))
          .filter((gap) => gap < BESIDE),
      )
    return (
      footprints.at(spot) ??
      (shape && cheapest(footprints.near(shape.outline), inGrounds)) ??
      cheapest(footprints.near([spot], BESIDE), beside)
    )
  }

  addPlace(feature: MapFeature, kind: PlaceKind, spot: Spot, shape?: Shape): void {
    let host = this.hostOf(spot, shape)
    if (!host) {
      host = addKiosk(spot, feature, this.outlook)
      if (!host) return this.ledger.skipped.add('places with no building, and no room for one beside a way', feature)
      this.ledger.changed.add('places with no building, given a small one', feature)
    }
    const entrance = host.feature === feature ? WORTH.ownEntrance : WORTH.entrance
    const costOf = (slot: Slot) =>
      slot.cost +
      distance(slot.spot, spot) * (shape ? 0.3 : 0.8) -
      (slot.entrance ? entrance : 0) -
      Math.min(2 * roomAt(slot.front, slot.at), FRONTAGE.most) * WORTH.frontage
    const reached = (each: Footprint) =>
      takeSlot(
        this.slotsOf(each).filter(({ cost }) => cost < UNREACHED),
        true,
        costOf,
      )
    const door = reached(host)
    if (!door) return this.ledger.skipped.add('places with no free wall that faces a way', feature)
    this.open(door, host, feature, kind)
    this.ledger.used.add(feature)
  }

  /** Doors at a building's mapped entrances, or with none of those, along its best walls. */
  addHomes(host: Footprint): void {
    const { feature, building } = host
    if (!isDwelling(feature.tags) || placeKindOf(feature.tags) || areaOf(building.outline) < SMALLEST_HOME) return
    const slots = this.slotsOf(host).filter(({ cost }) => cost < UNREACHED)
    const mapped = slots.filter(({ entrance }) => entrance)
    const least = Math.min(...slots.map(({ cost }) => cost))
    const homes: Spot[] = []
    const costOf = ({ spot, cost, front, at, entrance }: Slot) =>
      entrance || (cost < least + 4 && homes.every((home) => distance(home, spot) >= HOMES_APART))
        ? cost - Math.min(roomAt(front, at), HOMES_APART / 2)
        : Infinity
    for (let door; (door = takeSlot(mapped.length ? mapped : slots, false, costOf));) {
      homes.push(moved(door.front.a, door.front.along, door.at))
      this.open(door, host, feature, 'home')
    }
    this.slots.delete(host)
  }
}

function placeOf({ door, host, feature, kind }: Opening, id: string, ledger: Ledger): Place {
  const { front, at } = door
  const fits = Math.min(2 * roomAt(front, at), kind === 'service' ? FRONTAGE.service : FRONTAGE.most)
  const place: Place = {
    id,
    kind,
    door: roundSpot(moved(front.a, front.along, at)),
    facing: headingOf(front.outward),
    building: host.index,
    frontage: door.shop && fits >= FRONTAGE.least ? round(fits) : 0,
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
  const wanted = features
    .filter(({ tags }) => placeKindOf(tags))
    .sort((a, b) => (a.id < b.id ? -1 : Number(a.id > b.id)))
  for (const feature of wanted) {
    const { tags, points, lines } = feature
    const kind = placeKindOf(tags)!
    const shape = cheapest(shapesOf(feature), ({ outline }) => -areaOf(outline))
    const spot = shape ? insideOf(shape) : (points[0] ?? lines[0]?.[0])
    const key = `${kind} ${tags.name} ${spot && roundSpot(spot)}`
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
