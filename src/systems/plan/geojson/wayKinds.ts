import { isCarriageway, isFootway } from '../defaults.js'
import type { StreetKind } from '../plan.js'
import { among, isHidden, isSet, lengthOf, numberOf, type Tags } from './tags.js'

/** What the tags say of the pavement on one side. `unknown` and `separate` are settled by what lies beside it. */
export type Side = 'yes' | 'no' | 'separate' | 'unknown'

export interface WayKind {
  kind: StreetKind
  width: number
  /** Whether the width was tagged. */
  measured: boolean
  sides: readonly [left: Side, right: Side]
  /** Metres, where it has them. */
  pavement: readonly [left: number, right: number]
  /** Whether it is tagged as the pavement of a road. */
  sidewalk: boolean
  name?: string
}

/** Metres. */
const WIDTH = {
  lane: 3.1,
  margin: 0.8,
  minor: 6.5,
  oneWay: 4.5,
  shared: 5,
  service: 3.5,
  path: 2.2,
  crossing: 3,
  rail: 3,
}
const PAVEMENT = { high: 3, street: 2.2 }
/** Two people can pass on it. */
const NARROWEST = 1.4

const MAIN = 'trunk primary secondary'
const MINOR = 'tertiary unclassified residential road busway bus_guideway'
const SHARED = 'living_street pedestrian service track'
const PATHS = 'footway path steps cycleway bridleway sidewalk crossing'

export function isBarrier({ kind }: WayKind): boolean {
  return kind === 'motorway' || kind === 'rail'
}

/** Metres from the middle of a way to the back of its wider pavement. */
export function reachOf({ width, sides, pavement }: WayKind): number {
  return width / 2 + (sides.includes('yes') ? Math.max(...pavement) : 0)
}

export function isWalkable({ kind, sides }: WayKind): boolean {
  return isCarriageway(kind) ? sides.some((side) => side !== 'no') : isFootway(kind)
}

function sideOf(tags: Tags, side: 'left' | 'right'): Side {
  const value = tags[`sidewalk:${side}`] ?? tags['sidewalk:both'] ?? tags.sidewalk
  if (among(value, `yes both ${side}`)) return 'yes'
  if (among(value, 'no none left right')) return 'no'
  return value === 'separate' || tags.foot === 'use_sidepath' ? 'separate' : 'unknown'
}

function roadWidth(tags: Tags, type: string): number {
  const oneWay = among(tags.oneway, 'yes 1 -1 F T') || tags.junction === 'roundabout'
  const lanes = numberOf(tags.lanes, 1, 12) ?? (type === 'motorway' ? 2 : undefined)
  if (lanes) return Math.max(lanes * WIDTH.lane + WIDTH.margin, WIDTH.oneWay)
  return oneWay ? WIDTH.oneWay : among(type, MAIN) ? 2.5 * WIDTH.lane : WIDTH.minor
}

/** What a line is to the town: a way, the reason that it is left out, or null where it is no way at all. */
export function wayKindOf(tags: Tags): WayKind | string | null {
  const type = tags.highway?.toLowerCase().replace(/_link$/, '')
  if (!type && !among(tags.railway, 'rail light_rail narrow_gauge subway tram funicular preserved')) return null
  if (isHidden(tags) || type === 'corridor') return 'underground, indoors or through a building'
  const tagged = lengthOf(tags['width:carriageway'] ?? tags.width ?? tags.est_width, NARROWEST, 40)
  const way = (kind: StreetKind, width: number, sides: WayKind['sides'] = ['no', 'no']): WayKind => {
    const pavement = (side: string) =>
      lengthOf(
        tags[`sidewalk:${side}:width`] ?? tags['sidewalk:both:width'] ?? tags['sidewalk:width'],
        NARROWEST,
        10,
      ) ?? PAVEMENT[kind === 'high' ? 'high' : 'street']
    return {
      kind,
      width: tagged ?? width,
      measured: tagged !== undefined,
      sides,
      pavement: [pavement('left'), pavement('right')],
      sidewalk: [type, tags.footway, tags.path, tags.cycleway].includes('sidewalk') || tags.is_sidepath === 'yes',
      name: tags.name,
    }
  }
  if (!type) {
    if (tags.railway === 'tram') return 'tram lines'
    return tags.railway === 'subway' && Number(tags.layer) < 0
      ? 'underground, indoors or through a building'
      : way('rail', WIDTH.rail)
  }

  const welcome = among(tags.foot, 'yes designated permissive official')
  const barred = among(tags.foot, 'no private') || (!welcome && among(tags.access, 'no private permit military'))
  const sides = [sideOf(tags, 'left'), sideOf(tags, 'right')] as const
  const fast = type === 'trunk' || isSet(tags.motorroad)
  if (type === 'motorway' || (fast && (barred || !(welcome || sides.includes('yes') || sides.includes('separate')))))
    return way('motorway', roadWidth(tags, type))
  if (among(type, `${MAIN} ${MINOR}`)) {
    const main = among(type, MAIN)
    const closed = barred || (type.startsWith('bus') && !welcome && !sides.includes('yes'))
    // With no pavement at all, a quiet street is shared.
    if (!closed && among(type, 'residential unclassified') && sides.every((side) => side === 'no'))
      return way('lane', WIDTH.shared)
    return way(main ? 'high' : 'street', roadWidth(tags, type), closed ? ['no', 'no'] : sides)
  }
  if (!among(type, `${SHARED} ${PATHS}`)) return 'not a street or path'
  if (barred || tags.foot === 'use_sidepath') return 'private, or closed to walkers'
  if (!welcome && among(tags.service, 'driveway parking_aisle drive-through emergency_access'))
    return 'driveways and parking aisles'
  if (type === 'cycleway' && !welcome && tags.segregated === undefined) return 'cycleways'
  if (among(type, SHARED)) return way('lane', among(type, 'service track') ? WIDTH.service : WIDTH.shared)
  const crossing = [type, tags.footway, tags.path, tags.cycleway].includes('crossing')
  return crossing ? way('crossing', WIDTH.crossing) : way('path', WIDTH.path)
}
