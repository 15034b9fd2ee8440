import type { Vector3 } from 'three/webgpu'
import type { Sampler } from '../base/guard.js'

/** Heights sampled on a square grid and joined by flat triangles, split as `splitCell` splits them. */
export class Lattice {
  constructor(
    private readonly sample: Sampler,
    readonly cellSize: number,
  ) {}

  corner(column: number, row: number): number {
    return this.sample(column * this.cellSize, row * this.cellSize)
  }

  /** Samples only the corners that count: one on a corner, two on an edge, three inside a triangle. */
  heightAt(x: number, z: number): number {
    const column = Math.floor(x / this.cellSize)
    const row = Math.floor(z / this.cellSize)
    const u = x / this.cellSize - column
    const v = z / this.cellSize - row
    let height = this.corner(column, row) * (1 - Math.max(u, v))
    if (u > v) height += this.corner(column + 1, row) * (u - v)
    if (v > u) height += this.corner(column, row + 1) * (v - u)
    if (u > 0 && v > 0) height += this.corner(column + 1, row + 1) * Math.min(u, v)
    return height
  }

  normalAt(x: number, z: number, target: Vector3): Vector3 {
    const step = this.cellSize
    const fallX = this.heightAt(x - step, z) - this.heightAt(x + step, z)
    const fallZ = this.heightAt(x, z - step) - this.heightAt(x, z + step)
    return target.set(fallX || 0, 2 * step, fallZ || 0).normalize()
  }
}
