import type { Obstacle } from '../ground/obstacle.js'
import type { Layout } from '../plan/layout.js'
import { boundsOf } from '../plan/polygon.js'
import type { Landmark } from '../world/airspace.js'
import type { Site } from './buildings/sites.js'
import { REACH } from './buildings/tiles.js'
import type { Items } from './furniture/items.js'
import { TREE } from './furniture/treeModel.js'

/** Metres that eaves and signs stand out from a wall, and the share of a tree that is bare trunk. */
const OVERHANG = 0.5
const TRUNK = 0.3
/** Metres over the pavement at which a shot of a square looks. */
const EYE = 3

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

/** Its first square and its first park. */
export const landmarksOf = ({ areas }: Layout, level: number): Landmark[] =>
  (['square', 'park'] as const).flatMap((name) => {
    const area = areas.find(({ kind }) => kind === name)
    if (!area) return []
    const [west, north, east, south] = boundsOf(area.outline)
    const position = { x: (west + east) / 2, y: level + EYE, z: (north + south) / 2 }
    return [{ name, position, radius: Math.min(east - west, south - north) / 3 }]
  })
