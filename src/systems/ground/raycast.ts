import type { Vector3 } from 'three/webgpu'
import { splitCell } from '../base/math.js'
import type { Lattice } from './lattice.js'

/**
 * The distance at which a ray first meets a lattice's triangles, from above or below. It walks the cells under the
 * ray, so no ridge is stepped over however thin it is.
 */
export function raycastLattice(lattice: Lattice, origin: Vector3, direction: Vector3, far: number): number | null {
  const [startX, startZ] = [origin.x / lattice.cellSize, origin.z / lattice.cellSize]
  const [speedX, speedZ] = [direction.x / lattice.cellSize, direction.z / lattice.cellSize]
  let column = Math.floor(startX)
  let row = Math.floor(startZ)
  let [h00, h10, h01, h11] = [0, 0, 0, 0]

  const clearance = (t: number): number =>
    origin.y + direction.y * t - splitCell(h00, h10, h01, h11, startX + speedX * t - column, startZ + speedZ * t - row)

  // Over one triangle the clearance is linear, so a change of sign gives the exact hit.
  const crossing = (from: number, to: number): number | null => {
    const before = clearance(from)
    const after = clearance(to)
    if (!(before * after <= 0)) return null
    return before === after ? from : from + ((to - from) * before) / (before - after)
  }

  for (let enter = 0; enter < far;) {
    h00 = lattice.corner(column, row)
    h10 = lattice.corner(column + 1, row)
    h01 = lattice.corner(column, row + 1)
    h11 = lattice.corner(column + 1, row + 1)
    const exitX = speedX === 0 ? Infinity : (column + (speedX > 0 ? 1 : 0) - startX) / speedX
    const exitZ = speedZ === 0 ? Infinity : (row + (speedZ > 0 ? 1 : 0) - startZ) / speedZ
    const exit = Math.min(exitX, exitZ, far)
    const diagonal = (startZ - row - (startX - column)) / (speedX - speedZ)
    const middle = diagonal > enter && diagonal < exit ? diagonal : exit
    const hit = crossing(enter, middle) ?? crossing(middle, exit)
    if (hit !== null) return hit
    if (exitX < exitZ) column += Math.sign(speedX)
    else row += Math.sign(speedZ)
    enter = exit
  }
  return null
}
