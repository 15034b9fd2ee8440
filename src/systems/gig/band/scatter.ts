import { Vector3 } from 'three/webgpu'

/** Points nearer to each other than this share of the spacing may be merged. */
const MERGED = 0.4
/** Cells along each axis that are told apart. */
const CELLS = 4096

/** Points all over some triangles, about evenly, so that a coarse mesh measures like a fine one. */
export function scatter(corners: readonly Vector3[], spacing: number): Vector3[] {
  const cells = new Map<number, Vector3>()
  const point = new Vector3()
  const cellOf = (metres: number): number => Math.round(metres / (MERGED * spacing))
  for (let at = 0; at < corners.length; at += 3) {
    let [apex, b, c] = [corners[at], corners[at + 1], corners[at + 2]]
    // Rows cross the shortest way, so that a sliver takes few points.
    for (let turn = 0; turn < 2; turn++)
      if (b.distanceTo(c) > Math.min(apex.distanceTo(b), apex.distanceTo(c))) [apex, b, c] = [b, c, apex]
    const rows = Math.ceil(Math.max(apex.distanceTo(b), apex.distanceTo(c)) / spacing) || 1
    for (let row = 0; row <= rows; row++) {
      const steps = Math.ceil((b.distanceTo(c) * row) / rows / spacing)
      for (let step = 0; step <= steps; step++) {
        point.lerpVectors(b, c, step / (steps || 1)).lerp(apex, 1 - row / rows)
        const key = (cellOf(point.x) * CELLS + cellOf(point.y)) * CELLS + cellOf(point.z)
        if (!cells.has(key)) cells.set(key, point.clone())
      }
    }
  }
  return [...cells.values()]
}
