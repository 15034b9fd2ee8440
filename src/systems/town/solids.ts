import { WATER_DEPTH } from '../../shaders/town/floorLayout.js'
import type { Obstacle } from '../ground/obstacle.js'
import { BENCH, POST_RADIUS, type Layout } from '../plan/layout.js'
import type { Building, Spot } from '../plan/plan.js'
import { SEAT_HEIGHT } from './furniture/ironwork.js'
import { LAYER, Strip } from './survey/shapes.js'
import type { Survey } from './survey/survey.js'

/** Metres above the pavement. A bank's is out of reach of a jump. */
const TOP = { bench: SEAT_HEIGHT, lamp: 4.5, tree: 4, bank: 1.9 } as const
/** Metres between the points at which a bank is looked for, and within which it is found. */
const BANK = { step: 0.5, tolerance: 0.2 } as const
const WAYS: readonly number[] = [LAYER.footway, LAYER.path, LAYER.lane, LAYER.rail]

/** All in a town that cannot be walked through. */
export function solidsOf(
  layout: Layout,
  survey: Survey,
  level: number,
  eavesOf: (building: number) => number,
): Obstacle[] {
  const post = (kind: 'lamp' | 'tree') => (spot: Spot) => ({
    outline: [spot],
    radius: POST_RADIUS[kind],
    top: level + TOP[kind],
  })
  return [
    ...layout.buildings.map((building, i) => ({ outline: withCourtyards(building), top: level + eavesOf(i) })),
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
function withCourtyards({ outline, holes = [] }: Building): readonly Spot[] {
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

/** Walls along the water's edge and the sides of its bridges, which leave the bridges open. */
function banksOf(survey: Survey): Spot[][] {
  const { tracing, footprint } = survey
  if (!tracing.outlines.some(({ layer }) => layer === LAYER.water)) return []
  const walls: Spot[][] = []
  const follow = (strip: Strip, side: number): void => {
    const steps = Math.ceil(strip.length / BANK.step)
    let wall: Spot[] | null = null
    for (let i = 0; i <= steps; i++) {
      const spot = strip.at((strip.length * i) / (steps || 1), side)
      if (!footprint.mayBeWater(...spot) || Math.abs(survey.waterAt(...spot)) > BANK.tolerance) wall = null
      else if (wall) wall[1] = spot
      else walls.push((wall = [spot]))
    }
  }
  for (const shape of tracing.shapes) {
    if (!(shape instanceof Strip)) continue
    if (shape.layer === LAYER.water) follow(shape, 0)
    else if (WAYS.includes(shape.layer)) for (const side of [-1, 1]) follow(shape, side * shape.radius)
  }
  return walls
}
