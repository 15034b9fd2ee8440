import { TAU } from '../../base/math.js'
import type { Spot } from '../../plan/plan.js'

const DIRECTIONS = 20

/** A convex outline through the outermost of the first `count` points, with few corners however many there are. */
export function outlineOf(points: readonly { x: number; z: number }[], count: number): Spot[] {
  const outermost = new Set<number>()
  for (let k = 0; k < DIRECTIONS; k++) {
    const [x, z] = [Math.cos((TAU * k) / DIRECTIONS), Math.sin((TAU * k) / DIRECTIONS)]
    let best = 0
    for (let i = 1; i < count; i++)
      if ((points[i].x - points[best].x) * x + (points[i].z - points[best].z) * z > 0) best = i
    outermost.add(best)
  }
  return [...outermost].map((i) => [points[i].x, points[i].z])
}
