import { Check } from '../base/check.js'
import type { Area, Bench, Building, Place, Spot, Street, TownPlan } from './plan.js'
import { ALLEY_WIDTH, blocksOf } from './seeded/blocks.js'
import { housesOf } from './seeded/houses.js'
import { Lattice } from './seeded/lattice.js'
import { PARK_PATH_WIDTH, parkOf, squareOf } from './seeded/openSpaces.js'

export interface PlanTownOptions {
  /** Default 1. */
  seed?: number | string
  /** About how many metres it is across, from 100 to 4000. Default 400. */
  size?: number
}

export const TOWN_SIZE = { min: 100, max: 4000 } as const

/**
 * Invents a town with its square at the origin and its high street just to the north. A larger town of the same seed
 * holds the smaller one unchanged.
 */
export function planTown({ seed = 1, size = 400 }: PlanTownOptions = {}): TownPlan {
  const check = new Check('planTown')
  if (typeof seed !== 'string' && !Number.isFinite(seed)) check.refuse('seed', seed, 'Give a finite number or text.')
  check.number('size', size, TOWN_SIZE)

  const lattice = new Lattice(seed)
  const graph = new StreetGraph()
  const buildings: Building[] = []
  const places: Place[] = []
  const benches: Bench[] = []
  const areas: Area[] = []
  const gardens: Area[] = []
  for (const block of blocksOf(lattice, size)) {
    block.sides.forEach(({ at, kind }, i) => {
      const way = kind === 'alley' ? ({ kind: 'path', width: ALLEY_WIDTH } as const) : { kind }
      graph.add(at, block.sides[(i + 1) % block.sides.length].at, way)
    })
    if (block.use === 'houses') {
      const { houses, yard } = housesOf(block, lattice)
      gardens.push({ kind: 'park', outline: yard })
      for (const { building, place } of houses) {
        if (place) places.push({ ...place, building: buildings.length })
        buildings.push(building)
      }
      continue
    }
    const space = block.use === 'square' ? squareOf(block) : parkOf(block)
    areas.push(space.area)
    benches.push(...space.benches)
    for (const [from, to] of space.paths) graph.add(from, to, { kind: 'path', width: PARK_PATH_WIDTH })
  }
  return {
    version: 1,
    nodes: graph.nodes,
    streets: graph.streets,
    buildings,
    places,
    benches,
    areas: [...areas, ...gardens],
  }
}

/** Keeps one node for each spot, and one street for the two blocks that share it. */
class StreetGraph {
  readonly nodes: Spot[] = []
  readonly streets: Street[] = []
  private readonly known = new Map<string, number>()
  private readonly joined = new Set<string>()

  add(a: Spot, b: Spot, way: Pick<Street, 'kind' | 'width'>): void {
    const [from, to] = ((a[0] - b[0] || a[1] - b[1]) < 0 ? [a, b] : [b, a]).map((spot) => this.nodeAt(spot))
    if (this.joined.has(`${from} ${to}`)) return
    this.joined.add(`${from} ${to}`)
    this.streets.push({ from, to, ...way })
  }

  private nodeAt(spot: Spot): number {
    const key = spot.join()
    if (!this.known.has(key)) this.known.set(key, this.nodes.push(spot) - 1)
    return this.known.get(key)!
  }
}
