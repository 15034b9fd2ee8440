/** A rectangle of ground in world metres. */
export type Region = readonly [minX: number, minZ: number, maxX: number, maxZ: number]

export const EVERYWHERE: Region = [-Infinity, -Infinity, Infinity, Infinity]

export function contains(region: Region, x: number, z: number): boolean {
  return x >= region[0] && z >= region[1] && x <= region[2] && z <= region[3]
}

/** Whether a region meets the square whose lowest corner is (x, z). */
export function touchesSquare(region: Region, x: number, z: number, size: number): boolean {
  return x + size >= region[0] && z + size >= region[1] && x <= region[2] && z <= region[3]
}

/** The distance from a point to the nearest part of the square whose lowest corner is (x, z). */
export function distanceToSquare(pointX: number, pointZ: number, x: number, z: number, size: number): number {
  const dx = Math.max(x - pointX, 0, pointX - x - size)
  const dz = Math.max(z - pointZ, 0, pointZ - z - size)
  return Math.sqrt(dx * dx + dz * dz)
}
