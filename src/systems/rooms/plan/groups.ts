import type { Mark } from '../../base/frame.js'
import type { RandomStream } from '../../base/random.js'
import type { FloorPlan, Spot } from './floorPlan.js'
import { FACING, type Bulk } from './roomPlan.js'
import { Ways } from './ways.js'

/** Metres between pieces that someone must get past, and between those that only stand side by side. */
export const AISLE = 0.85
export const SNUG = 0.08

export const BULK = {
  table: { width: 0.72, height: 0.76, depth: 0.72 },
  chair: { width: 0.42, height: 0.9, depth: 0.42 },
  stool: { width: 0.36, height: 0.74, depth: 0.36 },
  plant: { width: 0.5, height: 1.4, depth: 0.5 },
  barrel: { width: 0.6, height: 0.9, depth: 0.6 },
  crates: { width: 0.62, height: 0.75, depth: 0.5 },
  hearth: { width: 1.5, height: 1.3, depth: 0.4 },
} as const satisfies Record<string, Bulk>

/** Metres from a table's middle to a chair's. */
const SEATED = 0.59
/** Metres between the marks for browsing, the most of them, and the metres by which chance outweighs nearness to the door. */
const BROWSING = { apart: 0.9, most: 8, chance: 2 } as const

/** A table with a chair on two sides, along Z or else along X. */
export function putTable(floor: FloorPlan, { x, z }: Spot, gap: number, alongZ = true): boolean {
  const [dx, dz] = alongZ ? [0, SEATED] : [SEATED, 0]
  return floor.put(
    gap,
    { kind: 'table', ...BULK.table, x, z, heading: 0 },
    { kind: 'chair', ...BULK.chair, x: x + dx, z: z + dz, heading: alongZ ? FACING.street : FACING.lowX },
    { kind: 'chair', ...BULK.chair, x: x - dx, z: z - dz, heading: alongZ ? FACING.back : FACING.highX },
  )
}

/** One piece against each side wall, where there is room for it. */
export function putAtSides(floor: FloorPlan, kind: keyof typeof BULK, z: number): void {
  for (const side of [-1, 1]) floor.put(SNUG, floor.against(side, kind, BULK[kind], z, SNUG))
}

/** Chooses marks that can be stood on and walked to, well apart and out of the doorway. */
export function chooseBrowsing(floor: FloorPlan, offered: readonly Mark[], random: RandomStream): Mark[] {
  const ways = new Ways(floor.shape, floor.pieces)
  // A visit is short, and leaves no time for a long walk.
  const shuffled = offered
    .map((mark) => ({ mark, key: Math.hypot(mark.x, mark.z) + random.range(0, BROWSING.chance) }))
    .toSorted((a, b) => a.key - b.key)
  const chosen: Mark[] = []
  for (const { mark } of shuffled) {
    const alone = [floor.mat, ...chosen].every(({ x, z }) => Math.hypot(x - mark.x, z - mark.z) >= BROWSING.apart)
    if (alone && floor.canStand(mark) && ways.reaches(mark)) chosen.push(mark)
  }
  return chosen.slice(0, BROWSING.most)
}
