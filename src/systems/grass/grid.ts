import { DataTexture, FloatType, RGFormat } from 'three/webgpu'
import { CELL_PERIOD } from '../../shaders/grass/layout.js'
import { scramble, type RandomStream } from '../base/random.js'
import type { GrassLayout } from './settings.js'

/** A tile is culled and thinned in this many patches along each side. */
export const PATCHES = 4

/** The first grid cell whose middle is at or past a coordinate. The grid is the world's, whatever the tiles are. */
export function firstCell(coordinate: number, spacing: number): number {
  return Math.ceil(coordinate / spacing - 0.5)
}

/** The most cells along a patch. A patch has that many or one fewer. */
export function cellsPerPatch({ tileSize, spacing }: GrassLayout): number {
  return Math.floor(tileSize / PATCHES / spacing + 1e-6) + 1
}

/** The most cells along a tile. */
export function cellsPerTile({ tileSize, spacing }: GrassLayout): number {
  return Math.floor(tileSize / spacing + 1e-6) + 1
}

/** `cellSeed` in the shaders is the same function, and must stay so. */
export function clumpSeed(seed: number, cellX: number, cellZ: number): number {
  return scramble(scramble(seed + (cellX & (CELL_PERIOD - 1))) + (cellZ & (CELL_PERIOD - 1)))
}

/** Where in its tile a clump stands along one axis, as the shaders place it. `bits` is half of its seed. */
export function jittered(middle: number, bits: number, jitter: number, tileSize: number): number {
  return tileSize - Math.abs(tileSize - Math.abs(middle + (bits / 0x8000 - 1) * jitter))
}

/** Cells of a rectangle, dealt in turn from its shuffled quarters, each of which is ordered the same way. */
function scatter(x: number, z: number, columns: number, rows: number, random: RandomStream): [number, number][] {
  if (columns * rows <= 1) return columns * rows === 1 ? [[x, z]] : []
  const [left, near] = [columns >> 1, rows >> 1]
  const quarters = [
    scatter(x, z, left, near, random),
    scatter(x + left, z, columns - left, near, random),
    scatter(x, z + near, left, rows - near, random),
    scatter(x + left, z + near, columns - left, rows - near, random),
  ]
  const dealt = quarters.flatMap((cells) =>
    cells.map((cell, i) => ({ cell, turn: (i + random.next()) / cells.length })),
  )
  return dealt.sort((a, b) => a.turn - b.turn).map(({ cell }) => cell)
}

/** A patch's cells in an order of which any beginning covers the patch evenly, with no rows to be seen. */
export function createOrderTexture(side: number, random: RandomStream): DataTexture {
  const cells = Float32Array.from(scatter(0, 0, side, side, random).flat())
  const texture = new DataTexture(cells, side, side, RGFormat, FloatType)
  texture.name = 'Backlot grass order'
  texture.needsUpdate = true
  return texture
}
