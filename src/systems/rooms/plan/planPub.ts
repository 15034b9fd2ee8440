import type { Mark } from '../../base/frame.js'
import { clamp, headingOf, lerp } from '../../base/math.js'
import type { RandomStream } from '../../base/random.js'
import type { RoomShape, StageMark } from '../../world/room.js'
import { BODY, FloorPlan, isClear } from './floorPlan.js'
import { BULK, chooseBrowsing, putAtSides, putTable, SNUG } from './groups.js'
import { FACING, type Piece, type RoomPlan } from './roomPlan.js'

/** Metres. `wings` is the floor that a stage leaves beside it, and `house` the least that it leaves before it. */
const STAGE = { rise: 0.3, narrow: 4.4, wide: 6, wings: 2.2, deep: 3.5, usual: 3.1, shallow: 2.2, house: 3 } as const
/** Metres behind the stage that its curtain takes. */
export const CURTAIN = 0.16
/** Metres. A strip beside the stage that is narrower than this becomes part of it. */
const SLIVER = 0.6
/** Metres: the depths of the back bar, the keeper's floor and the bar, and the bar's height and greatest length. */
const BAR = { shelves: 0.3, behind: 0.72, depth: 0.5, height: 1.06, most: 4.2, least: 1.2, stools: 0.8 } as const
/** Metres by which the bar stops short of the stage, as they are tried; and the width under which a room is narrow. */
const SHORT = [1.9, 1.4, 0.9, 0.45, 0] as const
const NARROW = 6.5
/** Metres: from the stage to the front row, between rows and between neighbours, and the most that a mark strays. */
const WATCH = { first: 0.85, row: 0.8, apart: 0.88, stray: 0.05, fromDoor: 1.1 } as const
/** Metres of floor that a rug leaves beside it and at its ends, and its least and greatest side. */
const RUG = { beside: 4.6, ends: 1.8, least: 1.4, most: 4 } as const
/** So many of the best marks keep a straight way from the door, whatever that costs in tables. */
const KEPT = 12

/** The stage of a seeded pub, or `null` if none fits. */
export function stageIn({ minX, maxX, minZ, maxZ }: RoomShape): StageMark | null {
  const across = maxX - minX
  const most = maxZ - minZ - CURTAIN - STAGE.house
  // It grows past its usual depth only once the floor before it has gained as much.
  const depth = Math.min(STAGE.deep, most, (most + STAGE.usual) / 2)
  if (depth < STAGE.shallow) return null
  const wanted = clamp(across - STAGE.wings, STAGE.narrow, STAGE.wide)
  const width = across - wanted < 2 * SLIVER ? across : wanted
  return { x: (minX + maxX) / 2, z: maxZ - CURTAIN - depth, heading: FACING.street, rise: STAGE.rise, width, depth }
}

/** Staggered rows before the stage, each from its middle outward. */
function rowsBefore(stage: StageMark, { minZ }: RoomShape, random: RandomStream): Mark[] {
  const marks: Mark[] = []
  const stray = (): number => random.range(-WATCH.stray, WATCH.stray)
  for (let row = 0, z = stage.z - WATCH.first; z > minZ; row++, z -= WATCH.row) {
    const reach = stage.width / 2 + (row * WATCH.apart) / 2
    for (let out = row % 2 ? 0 : WATCH.apart / 2; out <= reach; out += WATCH.apart)
      for (const side of out ? [-1, 1] : [1]) {
        const heading = headingOf(-0.6 * side * out, stage.z + stage.depth / 2 - z)
        marks.push({ x: stage.x + side * out + stray(), z: z + stray(), heading })
      }
  }
  return marks
}

/** Puts the bar along a side wall, ending at `end` on Z. Returns it, with where its keeper stands. */
function putBar(floor: FloorPlan, side: number, end: number): { bar: Piece; counter: Mark } | null {
  const { minZ, height } = floor.shape
  // In a narrow room it gives way to the door.
  for (let width = Math.min(BAR.most, end - minZ); width >= BAR.least; width -= 0.2) {
    const z = end - width / 2
    const back = floor.against(side, 'backBar', { width, height: Math.min(2.35, height - 0.3), depth: BAR.shelves }, z)
    const bar = floor.against(side, 'bar', { width, height: BAR.height, depth: BAR.depth }, z, BAR.shelves + BAR.behind)
    if (!floor.put(0, back, bar)) continue
    const x = bar.x + (side * (BAR.depth + BAR.behind)) / 2
    floor.keepClear({ x, z: end - width - 0.6 }, { x, z: end + 0.4 })
    return { bar, counter: { x, z: z + width / 8, heading: bar.heading } }
  }
  return null
}

/** A pub: the stage at the back, the bar on the side away from the door, and tables where they are in nobody's way. */
export function planPub(shape: RoomShape, random: RandomStream): RoomPlan {
  const floor = new FloorPlan(shape)
  const { minZ, maxZ } = shape
  const side = Math.abs(floor.middle) < 0.2 ? random.pick([-1, 1]) : Math.sign(floor.middle)
  const stage = stageIn(shape)
  const front = stage?.z ?? maxZ
  if (stage) {
    const { x, width, rise: height, heading } = stage
    floor.put(0, { kind: 'stage', x, z: (front + maxZ) / 2, heading, width, height, depth: maxZ - front })
  }
  // In a narrow room the front row takes the whole width, and the bar stops short of it if it can.
  let served: ReturnType<typeof putBar> = null
  for (const short of SHORT.slice(stage && floor.width < NARROW ? 0 : 2)) served ??= putBar(floor, side, front - short)

  const usable = (mark: Mark): boolean =>
    floor.canStand(mark) &&
    Math.hypot(mark.x - floor.mat.x, mark.z - floor.mat.z) >= WATCH.fromDoor &&
    mark.z > floor.mat.z &&
    isClear(floor.pieces, floor.mat, mark, BODY - 0.02)
  const rows = stage ? rowsBefore(stage, shape, random).filter(usable) : []
  const offCentre = ({ x, z }: Mark): number => Math.hypot(1.2 * (x - floor.middle), z - front)
  for (const mark of rows.toSorted((a, b) => offCentre(a) - offCentre(b)).slice(0, KEPT))
    floor.keepClear(floor.mat, mark, BODY + 0.02)

  const offered: Mark[] = []
  if (served) {
    const { bar } = served
    const places = Math.floor(bar.width / BAR.stools)
    for (let i = 0; i < places; i++) {
      const mark = floor.before(bar, (i + 0.5 - places / 2) * BAR.stools)
      const stool: Piece = { kind: 'stool', ...BULK.stool, ...mark, x: mark.x + side * 0.22 }
      if (i % 2 === places % 2 && floor.put(0, stool)) continue
      offered.push(mark)
      floor.keepClear(mark)
    }
  }
  floor.put(SNUG, floor.against(-side, 'hearth', BULK.hearth, front - 1.3))
  for (const out of [SNUG, 2])
    for (let z = front - 1.4; z > minZ; z -= 0.2)
      for (const wall of [-side, side])
        if (out === SNUG || (wall !== side && floor.width > 8))
          putTable(floor, { x: floor.against(wall, 'table', BULK.table, z, out).x, z }, 0.45)
  putAtSides(floor, 'barrel', Math.min(front + 0.6, maxZ - 0.4))
  putAtSides(floor, 'plant', Math.min(front + 1.4, maxZ - 0.4))
  putAtSides(floor, 'barrel', minZ + 0.4)

  const lamps = [
    served ? { x: served.bar.x - side * 0.1, z: served.bar.z } : { x: floor.middle, z: front - 1 },
    { x: floor.middle - (side * floor.width) / 3.4, z: lerp(minZ, front, 0.72) },
    { x: floor.middle - (side * floor.width) / 8, z: lerp(minZ, front, 0.25) },
  ]
  const browse = chooseBrowsing(floor, offered, random)
  const marks = { counter: served?.counter ?? null, browse, stage, watch: rows.filter(usable) }
  const [width, depth] = [Math.min(floor.width - RUG.beside, RUG.most), front - minZ - RUG.ends]
  const rug = { x: floor.middle - side * 0.3, z: front - RUG.ends / 3 - depth / 2, width, depth }
  return { pieces: floor.pieces, marks, lamps, rug: Math.min(width, depth) >= RUG.least ? rug : undefined }
}
