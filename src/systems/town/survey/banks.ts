import { GridIndex } from '../../plan/gridIndex.js'
import type { Spot } from '../../plan/plan.js'
import { spanOf } from '../../plan/polygon.js'
import { LAYER, Strip } from './shapes.js'
import type { Survey } from './survey.js'

/** Metres between the points at which the water's edge is looked for. */
const STEP = 0.5
/** Metres within which a line counts as that edge. Only the outermost of several ways gets a parapet. */
const TOLERANCE = { wall: 0.2, parapet: 0.01 } as const
/** Metres from a parapet to the water. */
const INSET = 0.12
const WAYS: readonly number[] = [LAYER.footway, LAYER.path, LAYER.lane, LAYER.rail]

/** Walls along the water's edge and the sides of its bridges, which leave the bridges open. */
export function banksOf(survey: Survey): Spot[][] {
  return stripsOf(survey).flatMap((strip) => {
    const sides = strip.layer === LAYER.water ? [0] : [-strip.radius, strip.radius]
    return sides.flatMap((side) =>
      brinks(survey, strip, side, TOLERANCE.wall).map((run) => run.map((along) => strip.at(along, side))),
    )
  })
}

/** Lines just inside the sides of ways that are over water. */
export function parapetsOf(survey: Survey): Strip[] {
  const lines = stripsOf(survey)
    .filter(({ layer }) => layer !== LAYER.water)
    .flatMap((strip) =>
      [-1, 1].flatMap((side) => {
        const offset = side * (strip.radius - INSET)
        return brinks(survey, strip, side * strip.radius, TOLERANCE.parapet)
          .filter((run) => run.length > 1)
          .map(([from, to]) => new Strip(strip.layer, strip.at(from, offset), strip.at(to, offset), 0))
      }),
    )
  // A pavement and the walk on it may share a side. Streets come first, and are kept.
  const kept = new GridIndex<Strip>()
  return lines.filter((line) => {
    const isRailed = (share: number): boolean => {
      const spot = line.at(share * line.length, 0)
      return kept.within(spanOf(spot, spot, STEP)).some((other) => other.distance(...spot) <= STEP)
    }
    if ([0, 0.5, 1].every(isRailed)) return false
    kept.add(line, line.bounds)
    return true
  })
}

function stripsOf({ tracing }: Survey): Strip[] {
  if (!tracing.outlines.some(({ layer }) => layer === LAYER.water)) return []
  const strips = tracing.shapes.filter((shape) => shape instanceof Strip)
  return strips.filter(({ layer }) => layer === LAYER.water || WAYS.includes(layer))
}

/** Where a line beside a strip is the water's edge: the metres along it at each run's start and, if it has one, its end. */
function brinks(survey: Survey, strip: Strip, side: number, tolerance: number): number[][] {
  const steps = Math.ceil(strip.length / STEP)
  const runs: number[][] = []
  let run: number[] | null = null
  for (let i = 0; i <= steps; i++) {
    const along = (strip.length * i) / (steps || 1)
    const spot = strip.at(along, side)
    if (!survey.footprint.mayBeWater(...spot) || Math.abs(survey.waterAt(...spot)) > tolerance) run = null
    else if (run) run[1] = along
    else runs.push((run = [along]))
  }
  return runs
}
