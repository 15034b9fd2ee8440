import { checkPlan, PLAN_LIMITS, PlanCheck } from './checkPlan.js'
import type { Spot, Street, TownPlan } from './plan.js'

/** A line through `points` that people may walk along, over its whole `width` in metres. Default width: 4. */
export type WalkableStreet = { points: readonly Spot[]; width?: number } | readonly Spot[]

const USUAL_WIDTH = 4

/** A plan of nothing but lanes. `layOut` joins them where they share points, touch or cross. */
export function planOfStreets(streets: unknown, owner: string): TownPlan {
  const check = new PlanCheck(owner)
  const nodes: Spot[] = []
  const lanes: Street[] = []
  const known = new Map<string, number>()
  const nodeAt = ([x, z]: Spot): number => {
    if (!known.has(`${x} ${z}`)) known.set(`${x} ${z}`, nodes.push([x, z]) - 1)
    return known.get(`${x} ${z}`)!
  }
  check.list('streets', streets).forEach((street, i) => {
    const bare = Array.isArray(street)
    const { points, width = USUAL_WIDTH } = bare
      ? { points: street, width: undefined }
      : check.fields(`streets[${i}]`, street)
    const path = bare ? `streets[${i}]` : `streets[${i}].points`
    const line = check.spots(path, points).map(nodeAt)
    if (line.length < 2) check.refuse(path, points, 'Give 2 points or more.')
    const metres = check.number(`streets[${i}].width`, width, { above: 0, max: PLAN_LIMITS.width })
    for (let k = 1; k < line.length; k++)
      if (line[k - 1] !== line[k]) lanes.push({ from: line[k - 1], to: line[k], kind: 'lane', width: metres })
  })
  if (lanes.length === 0) check.refuse('streets', streets, 'Give at least one street between two different points.')
  return checkPlan({ version: 1, nodes, streets: lanes, lamps: [], trees: [] }, owner)
}
