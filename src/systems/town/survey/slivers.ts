import { GridIndex } from '../../plan/gridIndex.js'
import { LAYER, Strip } from './shapes.js'

/** Metres: the narrowest strip between two roads that can hold its kerbs, and the step at which it is measured. */
const SLIVER = { width: 0.7, step: 0.5 } as const
/** The cosine above which two roads run side by side. */
const PARALLEL = 0.9

/** Carriageway to fill each gap between two roads that is too narrow for the ground's grid to draw as a median. */
export function fillSlivers(roads: readonly Strip[]): Strip[] {
  const index = new GridIndex<Strip>(32)
  for (const road of roads) index.add(road, road.bounds)
  return roads.flatMap((road) => {
    const [west, north, east, south] = road.bounds
    const { width } = SLIVER
    const beside = index
      .within([west - width, north - width, east + width, south + width])
      .filter((other) => other !== road && Math.abs(other.alongX * road.alongX + other.alongZ * road.alongZ) > PARALLEL)
    return [-1, 1].flatMap((side) => fillsBeside(road, side, beside))
  })
}

function fillsBeside(road: Strip, side: number, others: Strip[]): Strip[] {
  const { width, step } = SLIVER
  const middle = side * (road.radius + width / 2)
  const [near, far] = [-width, width].map((metres) => side * (road.radius + metres))
  // Most that are near only carry the road on, and never come level with its far side.
  const across = others.filter((other) =>
    [0, other.length].some((along) => {
      const [x, z] = other.at(along, 0)
      return side * ((z - road.z) * road.alongX - (x - road.x) * road.alongZ) > road.radius
    }),
  )
  if (across.length === 0) return []
  const steps = Math.ceil(road.length / step)
  const runs: [from: number, to: number][] = []
  let open = false
  for (let i = 0; i <= steps; i++) {
    const along = (road.length * i) / (steps || 1)
    const [inner, outer] = [road.at(along, near), road.at(along, far)]
    const narrow = across.some((other) => other.distance(...outer) < 0 && other.distance(...inner) > 0)
    if (narrow && open) runs.at(-1)![1] = along
    else if (narrow) runs.push([along, along])
    open = narrow
  }
  // It overlaps both roads, so that no gutter is drawn down the seam.
  return runs.map(([from, to]) => new Strip(LAYER.road, road.at(from, middle), road.at(to, middle), width))
}
