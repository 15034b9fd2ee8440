import { BufferAttribute, InstancedBufferGeometry } from 'three/webgpu'
import { PATCH_CELLS } from './levels.js'

/** A patch is drawn as four pieces, or as one of double stride where it has wholly become its parent. */
export const PIECE_CELLS = PATCH_CELLS / 2

/** How many of a piece's indices draw it without its skirt. */
export const SURFACE_INDICES = PIECE_CELLS ** 2 * 6

/** One piece in cells, split as `splitCell` splits them, with a skirt at y = −1 round its edge. */
export function createPieceGeometry(): InstancedBufferGeometry {
  const corners = PIECE_CELLS + 1
  const positions: number[] = []
  const indices: number[] = []
  for (let z = 0; z < corners; z++) {
    for (let x = 0; x < corners; x++) {
      const i = positions.push(x, 0, z) / 3 - 1
      if (x < PIECE_CELLS && z < PIECE_CELLS) indices.push(i, i + corners + 1, i + 1, i, i + corners, i + corners + 1)
    }
  }

  const rim = [1, corners, -1, -corners].flatMap((stride, side) => {
    const start = [0, PIECE_CELLS, corners ** 2 - 1, corners * PIECE_CELLS][side]
    return Array.from({ length: PIECE_CELLS }, (_, i) => start + i * stride)
  })
  rim.forEach((top, i) => {
    const next = (i + 1) % rim.length
    positions.push(positions[top * 3], -1, positions[top * 3 + 2])
    indices.push(top, rim[next], corners ** 2 + i, rim[next], corners ** 2 + next, corners ** 2 + i)
  })

  const geometry = new InstancedBufferGeometry()
  geometry.setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3))
  return geometry.setIndex(indices)
}
