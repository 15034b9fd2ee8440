import type { Mark } from '../../base/frame.js'
import { clamp, lerp } from '../../base/math.js'
import type { RandomStream } from '../../base/random.js'
import type { RoomShape } from '../../world/room.js'
import { FloorPlan } from './floorPlan.js'
import { AISLE, BULK, chooseBrowsing, putAtSides, putTable, SNUG } from './groups.js'
import { FACING, type Piece, type RoomPlan } from './roomPlan.js'

/** Metres. `bay` is about the width of one case of shelves. */
const SHELVES = { bay: 1.15, depth: 0.36, height: 2.3, underCeiling: 0.45 } as const
/** Metres. `behind` is the keeper's floor. */
const COUNTER = { height: 0.95, depth: 0.6, behind: 0.85, least: 1.2, most: 3, aside: 1.2 } as const
const DISPLAY = { width: 1.3, height: 0.78, depth: 0.85 } as const
/** Metres from one display or café table to the next, across the room and along it. */
const PITCH = { shop: [2.5, 2.3], cafe: [2.3, 1.75] } as const

/** The middles of as many equal spans of at least `least` metres as fit between two bounds. */
function spans(from: number, to: number, least: number): number[] {
  const count = Math.max(Math.floor((to - from) / least), 1)
  return Array.from({ length: count }, (_, i) => lerp(from, to, (i + 0.5) / count))
}

/** A shop or a café: the counter faces the door from the back, with shelves behind it and along the sides. */
export function planShop(shape: RoomShape, cafe: boolean, random: RandomStream): RoomPlan {
  const floor = new FloorPlan(shape)
  const { minX, maxX, minZ, maxZ } = shape
  const { depth } = SHELVES
  const height = Math.min(SHELVES.height, shape.height - SHELVES.underCeiling)

  const backs = spans(minX + depth, maxX - depth, SHELVES.bay)
  const width = (floor.width - 2 * depth) / backs.length
  for (const x of backs)
    floor.put(0, { kind: 'shelves', width, height, depth, x, z: maxZ - depth / 2, heading: FACING.street })

  const length = clamp(floor.width - 2 * (depth + AISLE), COUNTER.least, COUNTER.most)
  const spare = Math.max((floor.width - length) / 2 - depth - AISLE, 0)
  // Off the door's line, the keeper is not hidden by whoever walks in.
  const x = floor.middle + random.pick([-1, 1]) * random.range(0.7, 1) * Math.min(spare, COUNTER.aside)
  const z = maxZ - depth - COUNTER.behind - COUNTER.depth / 2
  const { height: top, depth: deep } = COUNTER
  const till: Piece = { kind: 'counter', width: length, height: top, depth: deep, x, z, heading: FACING.street }
  floor.put(0, till)
  const counter: Mark = { x, z: maxZ - depth - COUNTER.behind / 2, heading: FACING.street }
  floor.keepClear(counter)

  const end = maxZ - depth
  const start = cafe ? Math.max(end - 2 * SHELVES.bay - 0.1, minZ + 1) : minZ + 1
  const sides = spans(start, end, SHELVES.bay)
  for (const side of [-1, 1])
    for (const at of sides)
      floor.put(0, floor.against(side, 'shelves', { width: (end - start) / sides.length, height, depth }, at))
  const offered = floor.pieces
    .filter((piece) => piece.kind === 'shelves' && piece.heading !== FACING.street)
    .map((piece) => floor.before(piece, random.range(-0.15, 0.15)))

  const front = z - deep / 2
  if (cafe) {
    offered.push(floor.before(till, -length / 4), floor.before(till, length / 4))
    floor.keepClear(floor.mat, floor.before(till), AISLE / 2)
    for (const across of spans(minX - 0.1, maxX + 0.1, PITCH.cafe[0]))
      for (const along of spans(minZ + 0.6, front - 0.6, PITCH.cafe[1])) {
        const spot = { x: across, z: along }
        if (!putTable(floor, spot, AISLE / 2, false)) putTable(floor, spot, AISLE / 2)
      }
  } else {
    for (const across of spans(minX + depth + AISLE / 2, maxX - depth - AISLE / 2, PITCH.shop[0]))
      for (const along of spans(minZ + 1.9, front - 0.5, PITCH.shop[1])) {
        const piece: Piece = { kind: 'display', ...DISPLAY, x: across, z: along, heading: FACING.street }
        if (floor.put(AISLE, piece)) offered.push(floor.before(piece, random.range(-0.3, 0.3)))
      }
    for (const side of [-1, 1]) {
      const beside = { x: x + side * (length / 2 + BULK.crates.width / 2 + SNUG), z, heading: FACING.street }
      const passes = Math.abs(beside.x - floor.middle) + BULK.crates.width / 2 + AISLE + depth <= floor.width / 2
      if (passes) floor.put(0, { kind: 'crates', ...BULK.crates, ...beside })
    }
  }
  putAtSides(floor, 'plant', minZ + 0.4)

  const lamps = [
    { x, z: front - 0.5 },
    { x: floor.middle - floor.width / 6, z: lerp(minZ, front, 0.55) },
    { x: floor.middle + floor.width / 6, z: lerp(minZ, front, 0.25) },
  ]
  const browse = chooseBrowsing(floor, offered, random)
  return { pieces: floor.pieces, marks: { counter, browse, stage: null, watch: [] }, lamps }
}
