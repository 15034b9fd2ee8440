import { WATER_DEPTH } from '../../shaders/town/floorLayout.js'
import type { Obstacle } from '../ground/obstacle.js'
import { BENCH, POST_RADIUS, type Layout } from '../plan/layout.js'
import type { Building, Spot } from '../plan/plan.js'
import { SEAT_HEIGHT } from './furniture/ironwork.js'
import { banksOf } from './survey/banks.js'
import type { Survey } from './survey/survey.js'

/** Metres above the pavement. A bank's is out of reach of a jump. */
const TOP = { bench: SEAT_HEIGHT, lamp: 4.5, tree: 4, bank: 1.9 } as const

/** All in a town that cannot be walked through, but for its buildings. */
export function solidsOf(layout: Layout, survey: Survey, level: number): Obstacle[] {
  const post = (kind: 'lamp' | 'tree') => (spot: Spot) => ({
    outline: [spot],
    radius: POST_RADIUS[kind],
    top: level + TOP[kind],
  })
  return [
    ...layout.benches.map(({ at: [x, z], facing }) => {
      const half = (BENCH.length - BENCH.depth) / 2
      const outline = [-half, half].map((side): Spot => [x + Math.cos(facing) * side, z - Math.sin(facing) * side])
      return { outline, radius: BENCH.depth / 2, top: level + TOP.bench }
    }),
    ...layout.lamps.map(post('lamp')),
    ...layout.trees.map(post('tree')),
    ...banksOf(survey).map((outline) => ({ outline, bottom: level - WATER_DEPTH, top: level + TOP.bank })),
  ]
}

/** One outline that goes round each courtyard too, by a slit from the nearest corner. */
export function withCourtyards({ outline, holes = [] }: Building): readonly Spot[] {
  return holes.reduce((ring, hole) => {
    let [least, from, to] = [Infinity, 0, 0]
    ring.forEach((a, i) =>
      hole.forEach((b, j) => {
        const gap = Math.hypot(a[0] - b[0], a[1] - b[1])
        if (gap < least) [least, from, to] = [gap, i, j]
      }),
    )
    return [...ring.slice(0, from + 1), ...hole.slice(to), ...hole.slice(0, to + 1), ...ring.slice(from)]
  }, outline)
}
