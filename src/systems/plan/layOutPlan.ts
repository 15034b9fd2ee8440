import type { Region } from '../base/region.js'
import { fillPlace, fillStreet, type LaidStreet } from './defaults.js'
import { joinRoads } from './joinRoads.js'
import { BENCH, type Layout } from './layout.js'
import type { Spot, TownPlan } from './plan.js'
import { aheadOf, boundsOf, moved } from './polygon.js'
import { Posts } from './posts.js'
import { doorstepOf, seatDoor } from './seatDoor.js'
import { Footpaths } from './walks/footpaths.js'
import { Obstacles } from './walks/obstacles.js'
import { compareSpots, waysOf } from './walks/ways.js'

/** Metres round all that the plan holds, for walks that are moved aside. */
const MARGIN = 4

const layouts = /* @__PURE__ */ new WeakMap<TownPlan, Layout>()

/** Fills in a checked plan's defaults, and derives its footpaths, lamps and trees. The same plan gives the same object. */
export function layOut(plan: TownPlan): Layout {
  if (!layouts.has(plan)) layouts.set(plan, derive(plan))
  return layouts.get(plan)!
}

function derive(plan: TownPlan): Layout {
  const { buildings = [], areas = [], benches = [] } = plan
  const { nodes, streets } = joinRoads(plan.nodes, plan.streets.map(fillStreet))
  const ways = waysOf(nodes, streets)
  const waters = areas.filter(({ kind }) => kind === 'water')
  const obstacles = new Obstacles([...buildings, ...waters], ways)
  const dry = waters.length > 0 ? new Obstacles(buildings, ways) : obstacles
  const places = (plan.places ?? []).map((place) => seatDoor(place, obstacles))
  const ordered = { ...plan, places, areas: areas.toSorted((p, q) => compareSpots(p.outline[0], q.outline[0])) }
  const footpaths = new Footpaths(ways, ordered, obstacles, dry)
  const posts = new Posts(ordered, ways, footpaths, obstacles)
  return {
    bounds: extentOf(plan, streets),
    nodes,
    streets,
    buildings,
    areas,
    places: places.map((place) => fillPlace(place, footpaths.serving(doorstepOf(place)))),
    benches: benches.map(({ at, facing }) => ({
      at,
      facing,
      walk: footpaths.serving(moved(at, aheadOf(facing), BENCH.depth)),
    })),
    lamps: plan.lamps ?? posts.lamps,
    trees: plan.trees ?? posts.trees,
    corners: footpaths.corners,
    walks: footpaths.walks,
  }
}

function extentOf(plan: TownPlan, streets: readonly LaidStreet[]): Region {
  const spots: Spot[] = [
    ...plan.nodes,
    ...[...(plan.buildings ?? []), ...(plan.areas ?? [])].flatMap(({ outline }) => outline),
    ...(plan.places ?? []).map(({ door }) => door),
    ...(plan.benches ?? []).map(({ at }) => at),
    ...(plan.lamps ?? []),
    ...(plan.trees ?? []),
  ]
  const widest = streets.reduce((most, { width, pavement }) => Math.max(most, width / 2 + Math.max(...pavement)), 0)
  // A pavement turns a bend on the outside of the circle that it keeps to.
  return boundsOf(spots.length > 0 ? spots : [[0, 0]], widest * 1.12 + MARGIN)
}
