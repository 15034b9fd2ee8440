import type { BufferGeometry } from 'three/webgpu'
import { worldX, worldZ, type Mark } from '../../base/frame.js'
import type { RandomStream } from '../../base/random.js'
import type { Work } from '../../base/work.js'
import type { RoomShape } from '../../world/room.js'
import type { PieceKind, RoomKind, RoomPlan } from '../plan/roomPlan.js'
import { bakeOf, type Glow } from './bake.js'
import { decorOf, type Maker, type Workshop } from './decor.js'
import { BOUNCE, drawExterior } from './exterior.js'
import { drawHanging, hangingsOf } from './hangings.js'
import { drawPendant, drawSconce, lampHeight, SCONCE } from './lamps.js'
import { barrel, chair, crates, plant, stool, table } from './loosePieces.js'
import { Mesher } from './mesher.js'
import { backBar, bar, hearth, stage } from './pubPieces.js'
import { drawCeiling, drawFloor, drawWall } from './shell.js'
import { counter, display, shelves } from './shopPieces.js'
import { drawBunting, drawRug } from './textiles.js'
import { parts, wallsOf } from './walls.js'

// prettier-ignore
const MAKERS: Record<PieceKind, Maker> = { shelves, counter, display, crates, plant, table, chair, stool, bar, backBar, barrel, hearth, stage }

/** The painted light of the pieces that have some: metres up and before them, its strength and its reach. */
const GLOWS: Partial<Record<PieceKind, readonly [y: number, out: number, strength: number, reach: number]>> = {
  hearth: [0.4, 0.35, 1.5, 2.2],
  backBar: [1.7, 0.6, 0.55, 2.8],
  shelves: [2.3, 0.8, 0.16, 2.4],
}
/** The share of shops and cafés that hang bunting, if their ceiling is so many metres up. */
const FESTIVE = { share: 0.7, height: 2.9 } as const
const SCONCE_GLOW = { strength: 1.25, reach: 1.7 } as const
const PENDANT_GLOW = { strength: 0.4, reach: 3.2 } as const

function before(mark: Mark, along: number, out: number): { x: number; z: number } {
  const frame = { ...mark, y: 0 }
  return { x: worldX(frame, along, -out), z: worldZ(frame, along, -out) }
}

/** All that is seen of a seeded room, as one geometry in its frame. */
export function* furnish(
  { shape, name, alone }: { shape: RoomShape; name: string; alone: boolean },
  kind: RoomKind,
  { pieces, lamps, rug }: RoomPlan,
  random: RandomStream,
): Work<BufferGeometry> {
  const mesh = new Mesher()
  const shop: Workshop = { mesh, shape, decor: decorOf(kind, name, random), random }
  const walls = wallsOf(shape, pieces)
  const hangings = walls.map((wall) => hangingsOf(wall, kind === 'pub', random))
  const glows: Glow[] = [
    ...lamps.map((lamp) => ({ ...lamp, y: lampHeight(shape), ...PENDANT_GLOW })),
    ...walls.flatMap((wall, i) =>
      hangings[i]
        .filter((hanging) => hanging.kind === 'sconce')
        .map(({ x }) => ({ ...before(wall, x, SCONCE.out), y: SCONCE.height, ...SCONCE_GLOW })),
    ),
    ...pieces.flatMap((piece) => {
      const glow = GLOWS[piece.kind]
      return glow ? [{ ...before(piece, 0, glow[1]), y: glow[0], strength: glow[2], reach: glow[3] }] : []
    }),
  ]

  // What hides most comes first, so that less is shaded twice.
  mesh.bake = bakeOf(shape, [], glows)
  for (const piece of pieces) {
    yield
    mesh.at([piece.x, 0, piece.z], piece.heading, () => MAKERS[piece.kind](shop, piece))
  }
  for (const { x, z } of lamps) drawPendant(shop, x, z)
  mesh.bake = bakeOf(shape, pieces, glows)
  for (const [i, wall] of walls.entries()) {
    yield
    mesh.at([wall.x, 0, wall.z], wall.heading, () => {
      for (const hanging of hangings[i])
        if (hanging.kind === 'sconce') drawSconce(shop, hanging.x)
        else drawHanging(shop, hanging)
      drawWall(shop, wall)
    })
  }
  yield
  if (rug) drawRug(shop, rug.width, rug.depth, rug.x, rug.z)
  drawFloor(shop)
  yield
  if (kind !== 'pub' && shape.height >= FESTIVE.height && random.next() < FESTIVE.share)
    for (const z of parts([shape.minZ + 1, shape.maxZ], 3).middles) drawBunting(shop, z)
  drawCeiling(shop)
  mesh.bake = () => BOUNCE
  if (alone) drawExterior(shop, walls)
  yield
  return mesh.build()
}
