import type { Region } from '../../base/region.js'
import type { Layout } from '../../plan/layout.js'
import type { Building, Spot } from '../../plan/plan.js'
import { DOOR_REACH } from '../../plan/seatDoor.js'
import { Face } from './face.js'
import { areaOf, covers } from './footprint.js'
import { Dice, storeysOf, type Storeys } from './style.js'

/** A building, and what is known of it before it is drawn. */
export interface Site extends Storeys {
  building: Building
  bounds: Region
  dice: Dice
  /** Indices in the layout's places. */
  places: number[]
}

/** Metres. */
const CELL = 64
/** A building over more cells than this is not listed in each. */
const MAX_CELLS = 256
const KIOSK = { half: 1.5, depth: 2, height: 3.6 } as const

/** How far a spot is from a face's segment. */
export function distanceTo(face: Face, spot: Spot): number {
  const [u, out] = face.locate(spot)
  return Math.hypot(Math.max(-u, 0, u - face.length), out)
}

export const ringsOf = ({ outline, holes = [] }: Building): (readonly Spot[])[] => [outline, ...holes]

function boundsOf({ outline }: Building): Region {
  let [x0, z0, x1, z1] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const [x, z] of outline) [x0, z0, x1, z1] = [Math.min(x0, x), Math.min(z0, z), Math.max(x1, x), Math.max(z1, z)]
  return [x0, z0, x1, z1]
}

const hasWallAt = ({ building }: Site, door: Spot): boolean =>
  ringsOf(building).some((ring) =>
    ring.some((spot, i) => distanceTo(new Face(ring.at(i - 1)!, spot), door) < DOOR_REACH),
  )

/** The layout's buildings in its order, then a kiosk behind each door that is in no wall and has room for one. */
export class Sites {
  readonly all: Site[] = []
  readonly #cells = new Map<string, Site[]>()
  readonly #vast: Site[] = []

  constructor(
    readonly layout: Layout,
    private readonly seed: number,
  ) {
    for (const building of layout.buildings) this.#add(building)
    const homeless: number[] = []
    layout.places.forEach(({ door, building }, index) => {
      const named = building === undefined ? [] : this.all.slice(building, building + 1)
      const site = [...named, ...this.#near(door)].find((candidate) => hasWallAt(candidate, door))
      if (site) site.places.push(index)
      else homeless.push(index)
    })
    // Each is judged before any is built, so that their order does not matter.
    const kiosks = homeless.map((index) => this.#kioskFor(index))
    kiosks.forEach((kiosk, i) => kiosk && this.#add(kiosk).places.push(homeless[i]))
    for (const site of this.all) {
      const hasShop = site.places.some((index) => layout.places[index].frontage > 0)
      Object.assign(site, storeysOf(site.building, site.dice, Math.abs(areaOf(site.building.outline)), hasShop))
    }
  }

  /** The eaves of the tallest building over a spot, or 0. */
  heightAt(spot: Spot, except?: Site): number {
    let height = 0
    for (const site of this.#near(spot))
      if (site !== except && site.eaves > height && covers(ringsOf(site.building), spot)) height = site.eaves
    return height
  }

  /** Those whose bounds meet a region. */
  within([minX, minZ, maxX, maxZ]: Region): Site[] {
    const found = new Set<Site>()
    for (let x = minX; x < maxX + CELL; x += CELL)
      for (let z = minZ; z < maxZ + CELL; z += CELL) for (const site of this.#near([x, z])) found.add(site)
    return [...found].filter(({ bounds: b }) => b[0] <= maxX && b[2] >= minX && b[1] <= maxZ && b[3] >= minZ)
  }

  #near([x, z]: Spot): Site[] {
    return this.#vast.concat(this.#cells.get(`${Math.floor(x / CELL)},${Math.floor(z / CELL)}`) ?? [])
  }

  #add(building: Building): Site {
    const bounds = boundsOf(building)
    const dice = Dice.at(this.seed, [(bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2])
    const site: Site = { building, bounds, dice, places: [], eaves: 1, ground: 0, upper: 0, uppers: 0 }
    const [x0, z0, x1, z1] = bounds.map((edge, i) => Math.floor((edge + (i < 2 ? -DOOR_REACH : DOOR_REACH)) / CELL))
    this.all.push(site)
    if ((x1 - x0 + 1) * (z1 - z0 + 1) > MAX_CELLS) {
      this.#vast.push(site)
      return site
    }
    for (let x = x0; x <= x1; x++) {
      for (let z = z0; z <= z1; z++) {
        const key = `${x},${z}`
        if (!this.#cells.get(key)?.push(site)) this.#cells.set(key, [site])
      }
    }
    return site
  }

  #kioskFor(index: number): Building | null {
    const { places, walks, corners } = this.layout
    const { door, facing } = places[index]
    const front = new Face(door, [door[0] - Math.cos(facing), door[1] + Math.sin(facing)])
    const { half, depth, height } = KIOSK
    const outline = [front.spot(-half), front.spot(half), front.spot(half, -depth), front.spot(-half, -depth)]
    const middle = front.spot(0, -depth / 2)
    const onWalk = walks.some(
      ({ from, to, halfWidth }) => distanceTo(new Face(corners[from], corners[to]), middle) < halfWidth + depth / 4,
    )
    return onWalk || this.heightAt(middle) > 0 ? null : { outline, height, roof: 'hipped' }
  }
}
