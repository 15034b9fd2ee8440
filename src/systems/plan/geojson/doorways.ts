import { GridIndex } from '../gridIndex.js'
import type { PlaceKind, Spot } from '../plan.js'
import { boundsOf, distance, distanceToSides, inShape, moved, signedArea, type Shape } from '../polygon.js'
import type { Footprint } from './buildings.js'
import { cheapest } from './cheapest.js'
import { roomAt, slotsOf, takeSlot, UNREACHED, type Door, type Slot } from './doors.js'
import { addKiosk } from './kiosks.js'
import type { Outlook } from './outlook.js'
import { isDwelling, placeKindOf } from './placeKinds.js'
import type { MapFeature } from './readMap.js'
import type { Ledger } from './report.js'
import { insideOf } from './shapes.js'
import { among, isSet } from './tags.js'

/** Metres. A point this near a building belongs to it. */
const BESIDE = 6
/** Metres within which a neighbour may lend its wall. */
const IN_FRONT = 25
/** Metres of shopfront. Where less than `least` fits, there is a door alone. */
export const FRONTAGE = { most: 8, service: 5, least: 2.2 }
/**
 * Metres of walking that these are worth: a mapped entrance, one in a building that is all one place, a metre of
 * shopfront, and being a metre nearer to the place's point or to the middle of its outline.
 */
const WORTH = { entrance: 5, ownEntrance: 40, frontage: 1, point: 0.8, outline: 0.3 }
/** Metres between the doors of homes. */
const HOMES_APART = 11
/** Metres of walking by which a second door may be worse than the best. */
const NEARLY_AS_GOOD = 3
/** Square metres, below which nobody lives in a building. */
const SMALLEST_HOME = 25

export interface Opening {
  door: Door
  host: Footprint
  feature: MapFeature
  kind: PlaceKind
}

/** Finds the building of each place, and a door in it. */
export class Doorways {
  readonly openings: Opening[] = []
  private readonly slots = new Map<Footprint, Slot[]>()
  private readonly entrances = new GridIndex<MapFeature>()

  constructor(
    features: readonly MapFeature[],
    private readonly outlook: Outlook,
    private readonly ledger: Ledger,
  ) {
    for (const feature of features) {
      const entrance = feature.tags.entrance ?? (feature.tags.building === 'entrance' ? 'yes' : undefined)
      if (isSet(entrance) && !among(entrance, 'emergency exit service garage'))
        for (const point of feature.points) this.entrances.add(feature, boundsOf([point]))
    }
  }

  private slotsOf(host: Footprint): Slot[] {
    if (!this.slots.has(host)) {
      const entrances = this.entrances.within(boundsOf(host.building.outline, 1)).flatMap(({ points }) => points)
      this.slots.set(host, slotsOf(host, entrances, this.outlook))
    }
    return this.slots.get(host)!
  }

  private open(door: Door, host: Footprint, feature: MapFeature, kind: PlaceKind): void {
    this.openings.push({ door, host, feature, kind })
    const spot = moved(door.front.a, door.front.along, door.at)
    for (const entrance of this.entrances.within(boundsOf([spot], 1)))
      if (entrance.points.some((point) => distance(point, spot) < 1)) this.ledger.used.add(entrance)
  }

  /** The building that a place is in, else the largest in its grounds, else one that it is beside. */
  private hostOf(spot: Spot, shape?: Shape): Footprint | undefined {
    const { footprints } = this.outlook
    const inGrounds = ({ building }: Footprint) =>
      inShape(insideOf(building), shape!) ? -signedArea(building.outline) : Infinity
    const beside = ({ building }: Footprint) => {
      const gap = distanceToSides(spot, building)
      return gap < BESIDE ? gap : Infinity
    }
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
      distance(slot.spot, spot) * (shape ? WORTH.outline : WORTH.point) -
      (slot.entrance ? entrance : 0) -
      Math.min(2 * roomAt(slot.front, slot.at), FRONTAGE.most) * WORTH.frontage
    const reached = (each: Footprint) =>
      takeSlot(
        this.slotsOf(each).filter(({ cost }) => cost < UNREACHED),
        true,
        costOf,
      )
    // A place in a back yard is entered through the house in front.
    const others = this.outlook.footprints
      .near([spot], IN_FRONT)
      .sort((a, b) => distanceToSides(spot, a.building) - distanceToSides(spot, b.building))
    for (const each of [host, ...others]) {
      const door = reached(each)
      if (!door) continue
      if (each !== host)
        this.ledger.changed.add('places with no free wall on a way, entered through a neighbour', feature)
      this.ledger.used.add(feature)
      return this.open(door, each, feature, kind)
    }
    this.ledger.skipped.add('places with no free wall that faces a way', feature)
  }

  /** Doors at a building's mapped entrances, or with none of those, along its best walls. */
  addHomes(host: Footprint): void {
    const { feature, building } = host
    if (!isDwelling(feature.tags) || placeKindOf(feature.tags) || signedArea(building.outline) < SMALLEST_HOME) return
    const slots = this.slotsOf(host).filter(({ cost }) => cost < UNREACHED)
    const mapped = slots.filter(({ entrance }) => entrance)
    const least = Math.min(...slots.map(({ cost }) => cost))
    const homes: Spot[] = []
    const costOf = ({ spot, cost, front, at, entrance }: Slot) =>
      entrance || (cost < least + NEARLY_AS_GOOD && homes.every((home) => distance(home, spot) >= HOMES_APART))
        ? cost - Math.min(roomAt(front, at), HOMES_APART / 2)
        : Infinity
    for (let door; (door = takeSlot(mapped.length ? mapped : slots, false, costOf));) {
      homes.push(moved(door.front.a, door.front.along, door.at))
      this.open(door, host, feature, 'home')
    }
    this.slots.delete(host)
  }
}
