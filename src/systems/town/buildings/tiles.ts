import type { Slices } from '../../base/deadline.js'
import { drawFront, drawFrontRelief } from './fronts.js'
import { planHouse } from './house.js'
import type { Quads } from './quads.js'
import { drawRelief } from './relief.js'
import { drawRoof } from './roofs.js'
import type { Site, Sites } from './sites.js'
import { drawWall } from './walls.js'

/** The shell is a whole building, with its windows drawn by the shader. Relief is added to it near the camera. */
export type Detail = 'shell' | 'relief'

/** The buildings whose middles lie in one square of the ground. */
export interface Tile {
  /** The square's corner. */
  readonly x: number
  readonly z: number
  readonly sites: Site[]
  /** Of all that is built on it. */
  readonly bounds: [minX: number, minZ: number, maxX: number, maxZ: number]
  top: number
  /** From the camera, when tiles were last sorted. */
  distance: number
  /** The slots of its pages, once they are built. */
  shell: number[] | null
  relief: number[] | null
}

/** Metres. */
export const TILE = 32
/** The most metres that anything reaches past a building's outline, and above its eaves. */
export const REACH = { out: 1.4, up: 8.5 } as const

export function tilesOf(sites: Sites): Tile[] {
  const tiles = new Map<string, Tile>()
  for (const site of sites.all) {
    const [x, z] = [0, 1].map((axis) => Math.floor((site.bounds[axis] + site.bounds[axis + 2]) / 2 / TILE) * TILE)
    const key = `${x},${z}`
    if (!tiles.has(key))
      tiles.set(key, {
        x,
        z,
        sites: [],
        bounds: [Infinity, Infinity, -Infinity, -Infinity],
        top: 0,
        distance: 0,
        shell: null,
        relief: null,
      })
    const tile = tiles.get(key)!
    tile.sites.push(site)
    tile.top = Math.max(tile.top, site.eaves + REACH.up)
    for (const axis of [0, 1]) {
      tile.bounds[axis] = Math.min(tile.bounds[axis], site.bounds[axis] - REACH.out)
      tile.bounds[axis + 2] = Math.max(tile.bounds[axis + 2], site.bounds[axis + 2] + REACH.out)
    }
  }
  return [...tiles.values()]
}

/** Draws one building, pausing after each wall and roof. */
export function* drawSite(quads: Quads, site: Site, sites: Sites, detail: Detail): Slices {
  const house = planHouse(site, sites)
  const shell = detail === 'shell'
  for (const rings of house.pieces) {
    for (const wall of rings.flat()) {
      yield
      ;(shell ? drawWall : drawRelief)(quads, house, wall)
      for (const front of wall.fronts) (shell ? drawFront : drawFrontRelief)(quads, house, wall.face, front)
    }
    yield
    if (shell) drawRoof(quads, house, rings)
  }
}

/** More quads than a building is likely to take, found without drawing it. */
export function estimate({ building, uppers, places }: Site, detail: Detail): number {
  const rings = [building.outline, ...(building.holes ?? [])]
  const sides = rings.flatMap((ring) =>
    ring.map(([x, z], i) => Math.hypot(x - ring.at(i - 1)![0], z - ring.at(i - 1)![1])),
  )
  const length = sides.reduce((sum, side) => sum + side, 0)
  if (detail === 'shell') return sides.length * 24 + length * 5 + places.length * 50
  return sides.length * 30 + length * (uppers + 1) * 12 + places.length * 250
}
