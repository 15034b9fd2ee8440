import type { Slices } from '../../base/deadline.js'
import { drawFrontRelief } from './frontRelief.js'
import { drawBareFront, drawFront } from './fronts.js'
import { planHouse } from './house.js'
import type { Quads } from './quads.js'
import { drawRelief } from './relief.js'
import { drawRoof } from './roofs.js'
import type { Site, Sites } from './sites.js'
import { drawBareWall, drawWall } from './walls.js'

/**
 * A mass is bare walls and roofs, with windows drawn by the shader: every tile keeps one. Nearer, a shell with doors,
 * eaves and chimneys takes its place. Nearer still, relief is added to the shell.
 */
export type Detail = 'mass' | 'shell' | 'relief'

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
  mass: number[] | null
  shell: number[] | null
  relief: number[] | null
}

/** Metres. */
const TILE = 32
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
        mass: null,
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

const PARTS = {
  mass: { wall: drawBareWall, front: drawBareFront },
  shell: { wall: drawWall, front: drawFront },
  relief: { wall: drawRelief, front: drawFrontRelief },
} as const

/** Draws one building, pausing before each wall and roof. */
export function* drawSite(quads: Quads, site: Site, sites: Sites, detail: Detail): Slices {
  const house = planHouse(site, sites)
  for (const rings of house.pieces) {
    for (const wall of rings.flat()) {
      yield
      PARTS[detail].wall(quads, house, wall)
      for (const front of wall.fronts) PARTS[detail].front(quads, house, wall.face, front)
    }
    yield
    if (detail !== 'relief') drawRoof(quads, house, rings, detail === 'shell')
  }
}

/** The quads to allow for a building, found without drawing it. For a mass they are always enough. */
export function estimate({ building, uppers, places }: Site): Record<Detail, number> {
  let [corners, length] = [0, 0]
  for (const ring of [building.outline, ...(building.holes ?? [])]) {
    corners += ring.length
    ring.forEach(([x, z], i) => (length += Math.hypot(x - ring.at(i - 1)![0], z - ring.at(i - 1)![1])))
  }
  return {
    mass: corners * 8 + length * 0.5 + places.length * 4,
    shell: corners * 16 + length * 3 + places.length * 40,
    relief: corners * 20 + length * (uppers + 1) * 7 + places.length * 200,
  }
}
