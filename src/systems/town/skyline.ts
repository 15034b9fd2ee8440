import type { Obstacle } from '../ground/obstacle.js'
import type { Layout } from '../plan/layout.js'
import { boundsOf, direction, headingOf, moved } from '../plan/polygon.js'
import type { Landmark } from '../world/airspace.js'
import type { Site } from './buildings/sites.js'
import { REACH } from './buildings/tiles.js'
import type { Items } from './furniture/items.js'
import { TREE } from './furniture/treeModel.js'
import { highStreetOf } from './highStreet.js'

/** Metres that eaves and signs stand out from a wall, and the share of a tree that is bare trunk. */
const OVERHANG = 0.5
const TRUNK = 0.3
/** Metres over the pavement at which a shot of a square looks. */
const EYE = 3
/** Metres round a gate that a shot takes in, and from which the way to it starts. */
const GATE = { radius: 14, lead: 60 } as const

/** The roofs and the crowns of trees, which nobody on foot meets. */
export const overheadOf = (sites: readonly Site[], { trees }: Items, level: number): Obstacle[] => [
  ...sites.map(({ building: { outline }, eaves }) => ({
    outline,
    radius: OVERHANG,
    bottom: level + eaves,
    top: level + eaves + REACH.up,
  })),
  ...trees.map(({ x, z, width, height }) => ({
    outline: [[x, z] as const],
    radius: TREE.radius * width,
    bottom: level + TREE.height * height * TRUNK,
    top: level + TREE.height * height,
  })),
]

/** Where the high street comes into the town, with the way in from the open land. */
function gateOf(layout: Layout, level: number): Landmark[] {
  const street = highStreetOf(layout)
  if (street.length < 2) return []
  const [[x, z], out] = [street[0], direction(street[1], street[0])]
  const way = [moved(street[0], out, GATE.lead), moved(street[0], out, GATE.lead / 2), ...street]
  return [{ name: 'gate', position: { x, y: level + EYE, z }, radius: GATE.radius, heading: headingOf(out), way }]
}

/** Its first square, its first park and its gate. */
export const landmarksOf = (layout: Layout, level: number): Landmark[] => [
  ...gateOf(layout, level),
  ...(['square', 'park'] as const).flatMap((name) => {
    const area = layout.areas.find(({ kind }) => kind === name)
    if (!area) return []
    const [west, north, east, south] = boundsOf(area.outline)
    const position = { x: (west + east) / 2, y: level + EYE, z: (north + south) / 2 }
    return [{ name, position, radius: Math.min(east - west, south - north) / 3 }]
  }),
]
