import type { Triple } from '../../props/propBuilder.js'
import type { RoomWindow } from '../../world/room.js'
import { BRASS, toned, WICKER, type Workshop } from './decor.js'
import type { Mesher, Paint } from './mesher.js'
import { parts, without, type Span, type Wall } from './walls.js'

/** Metres. */
const BOARD = { width: 0.17, shortest: 1.2, longest: 2.8, joint: 0.008 } as const
const TILE = 0.42
const PANEL = 0.62
const BEAM = { apart: 1.5, width: 0.2, depth: 0.19 } as const
/** Metres from a wall's outer face to its glass. */
const GLASS = 0.09
/** Metres between a window's glazing bars, across and up. A pub's panes are small. */
const LIGHTS = { pub: [0.42, 0.5], shop: [1.8, 1.7], cafe: [0.9, 1.7] } as const

export function drawFloor({ mesh, shape, decor: { floor }, random }: Workshop): void {
  const { minX, maxX, minZ, maxZ, door } = shape
  const across = parts([minX, maxX], floor.length > 1 ? TILE : BOARD.width)
  const along = parts([minZ, maxZ], TILE)
  across.middles.forEach((x, column) => {
    if (floor.length > 1) {
      along.middles.forEach((z, row) => {
        const paint = toned(floor[(column + row) % 2], random.range(0.92, 1.05))
        mesh.mat(across.width, along.width, [x, 0, z], paint)
      })
      return
    }
    mesh.mat(
      BOARD.joint,
      maxZ - minZ,
      [x + (across.width - BOARD.joint) / 2, 0, (minZ + maxZ) / 2],
      toned(floor[0], 0.4),
    )
    for (let z = minZ; z < maxZ;) {
      const length = Math.min(random.range(z === minZ ? 0.3 : BOARD.shortest, BOARD.longest), maxZ - z)
      const paint = toned(floor[0], random.range(0.76, 1.16))
      mesh.mat(across.width - BOARD.joint, length, [x - BOARD.joint / 2, 0, z + length / 2], paint)
      z += length + Number.EPSILON * maxZ
    }
  })
  mesh.box([door.width, 0.024, minZ - 0.01], [0, 0, minZ / 2 + 0.02], toned(BRASS, 0.6))
  mesh.box([door.width, 0.012, 0.7], [0, 0, minZ + 0.45], toned(WICKER, 0.45))
  mesh.mat(door.width - 0.14, 0.56, [0, 0.015, minZ + 0.45], toned(WICKER, 0.8))
}

export function drawCeiling({ mesh, shape, decor }: Workshop): void {
  const { minX, maxX, minZ, maxZ, height } = shape
  const [width, middle] = [maxX - minX, (minX + maxX) / 2]
  const pub = decor.kind === 'pub'
  const depth = pub ? BEAM.depth : BEAM.depth / 2
  mesh.face([minX, height, minZ], [width, 0, 0], [0, 0, maxZ - minZ], decor.ceiling)
  for (const z of parts([minZ, maxZ], BEAM.apart).middles)
    mesh.box([width, depth, BEAM.width], [middle, height - depth, z], pub ? decor.joinery : decor.ceiling)
  if (!pub) return
  for (const x of parts([minX, maxX], 0.75).middles)
    mesh.box([0.07, 0.07, maxZ - minZ], [x, height - 0.07, (minZ + maxZ) / 2], decor.joinery)
}

/** A row of raised panels on a face that looks along −Z, by the middle of its foot. */
export function drawPanels(mesh: Mesher, length: number, height: number, [x, y, z]: Triple, paint: Paint): void {
  const { middles, width } = parts([x - length / 2, x + length / 2], PANEL)
  if (width < 0.25 || height < 0.15) return
  for (const middle of middles) {
    mesh.panel(width - 0.1, height, [middle, y, z - 0.003], toned(paint, 0.55))
    mesh.box([width - 0.16, height - 0.06, 0.012], [middle, y + 0.03, z - 0.006], toned(paint, 1.15))
  }
}

/** The flat of a wall between two heights, round its openings, at some metres along Z. */
export function drawPlaster(
  mesh: Mesher,
  { length, openings }: Wall,
  [low, high]: Span,
  z: number,
  paint: Paint,
): void {
  const patch = ([from, to]: Span, foot: number, top: number): void => {
    if (top > foot) mesh.panel(to - from, top - foot, [(from + to) / 2, foot, z], paint)
  }
  const spans = openings.map(({ minX, maxX }): Span => [minX, maxX])
  for (const span of without([-length / 2, length / 2], spans)) patch(span, low, high)
  openings.forEach(({ sill, head }, i) => {
    patch(spans[i], low, Math.min(sill, high))
    patch(spans[i], Math.max(head, low), high)
  })
}

/** The lining of a door or a window, and a window's sill and bars. */
function drawOpening({ mesh, shape, decor }: Workshop, { minX, maxX, sill, head }: RoomWindow): void {
  const { joinery } = decor
  const [x, width, glass] = [(minX + maxX) / 2, maxX - minX, shape.minZ - GLASS]
  const [depth, z] = [glass + 0.04, glass / 2 - 0.02]
  for (const side of [minX - 0.03, maxX + 0.03]) mesh.box([0.1, head - sill, depth], [side, sill, z], joinery)
  mesh.box([width + 0.16, 0.12, depth + 0.01], [x, head - 0.02, z - 0.005], joinery)
  if (sill === 0) return
  mesh.box([width + 0.16, 0.05, depth + 0.06], [x, sill - 0.03, z - 0.03], decor.wood)
  const [across, up] = [parts([minX, maxX], LIGHTS[decor.kind][0]), parts([sill, head], LIGHTS[decor.kind][1])]
  for (const middle of across.middles.slice(1))
    mesh.box([0.024, head - sill, 0.024], [middle - across.width / 2, sill, glass - 0.02], joinery)
  for (const middle of up.middles.slice(1))
    mesh.box([width, 0.024, 0.02], [x, middle - up.width / 2, glass - 0.02], joinery)
}

/** In the wall's own space. */
export function drawWall(shop: Workshop, wall: Wall): void {
  const { mesh, shape, decor } = shop
  const { dado, joinery } = decor
  const trim = decor.kind === 'pub' ? joinery : decor.ceiling
  drawPlaster(mesh, wall, [0, dado], 0, joinery)
  drawPlaster(mesh, wall, [dado, shape.height], 0, decor.wall)
  mesh.box([wall.length, 0.13, 0.08], [0, shape.height - 0.13, -0.04], trim)
  mesh.box([wall.length, 0.06, 0.03], [0, shape.height - 0.19, -0.015], trim)
  const spans = wall.openings.map(({ minX, maxX }): Span => [minX, maxX])
  const wainscot = ([from, to]: Span, top: number): void => {
    const [length, x] = [to - from, (from + to) / 2]
    mesh.box([length, 0.16, 0.025], [x, 0, -0.0125], toned(joinery, 0.7))
    drawPanels(mesh, length, top - 0.34, [x, 0.24, 0], joinery)
    if (top === dado) mesh.box([length, 0.05, 0.035], [x, dado - 0.02, -0.0175], toned(joinery, 1.2))
  }
  for (const span of without([-wall.length / 2, wall.length / 2], spans)) wainscot(span, dado)
  wall.openings.forEach((opening, i) => {
    if (opening.sill > 0) wainscot(spans[i], opening.sill)
    drawOpening(shop, opening)
  })
}
