import type { Region } from '../../base/region.js'
import { BENCH, POST_RADIUS, type LaidPlace, type Layout } from '../../plan/layout.js'
import type { Spot } from '../../plan/plan.js'
import {
  aheadOf,
  boundsOf,
  crossingShare,
  distance,
  distanceToSegment,
  distanceToSides,
  forEachSide,
  inShape,
  leftOf,
  moved,
  spanOf,
  type Shape,
} from '../../plan/polygon.js'

/** Metres round a door that are looked at. */
const NEIGHBOURHOOD = 60
/** Metres that someone who stands keeps from a wall, a post or a kerb. */
const BODY = 0.34
/** Metres: out from each door that are left clear, and to each side of that. */
const DOORWAY = { out: 1.5, aside: 1.05 } as const
/** Metres before a bench that the legs of those on it take. */
const LEGS = 0.5
const ROADS: readonly string[] = ['high', 'street', 'motorway', 'rail']

type Capsule = readonly [from: Spot, to: Spot, radius: number]

const touches = (spot: Spot, capsules: readonly Capsule[]): boolean =>
  capsules.some(([from, to, radius]) => distanceToSegment(spot, from, to) < radius)

/** What stands round one door of a town. */
export class Surroundings {
  readonly neighbours: readonly LaidPlace[]
  readonly #bounds: Region
  readonly #solids: readonly Shape[]
  readonly #furniture: readonly Capsule[]
  readonly #roads: readonly Capsule[]

  constructor(
    readonly layout: Layout,
    readonly place: LaidPlace,
  ) {
    const { buildings, areas, places, lamps, trees, benches, streets, nodes } = layout
    const near = (at: Spot): boolean => distance(at, place.door) < NEIGHBOURHOOD
    this.#bounds = boundsOf([place.door], NEIGHBOURHOOD)
    this.neighbours = places.filter((other) => other !== place && near(other.door))
    this.#solids = [...buildings, ...areas.filter(({ kind }) => kind === 'water')].filter(({ outline }) =>
      this.takesIn(boundsOf(outline)),
    )
    this.#furniture = [
      ...lamps.filter(near).map((at): Capsule => [at, at, POST_RADIUS.lamp + BODY]),
      ...trees.filter(near).map((at): Capsule => [at, at, POST_RADIUS.tree + BODY]),
      ...[place, ...this.neighbours].map(({ door, facing }): Capsule => [
        door,
        moved(door, aheadOf(facing), DOORWAY.out),
        DOORWAY.aside,
      ]),
      ...benches
        .filter(({ at }) => near(at))
        .map(({ at, facing }): Capsule => {
          const middle = moved(at, aheadOf(facing), LEGS / 2)
          const end = (side: number): Spot => moved(middle, leftOf(aheadOf(facing)), side * BENCH.seatOffset)
          return [end(-1), end(1), (BENCH.depth + LEGS) / 2 + BODY]
        }),
    ]
    this.#roads = streets
      .filter(({ kind, from, to }) => ROADS.includes(kind) && this.takesIn(spanOf(nodes[from], nodes[to])))
      .map(({ from, to, width }): Capsule => [nodes[from], nodes[to], width / 2 + BODY])
  }

  takesIn([minX, minZ, maxX, maxZ]: Region): boolean {
    const bounds = this.#bounds
    return minX <= bounds[2] && bounds[0] <= maxX && minZ <= bounds[3] && bounds[1] <= maxZ
  }

  /** Metres to the nearest building or water, and 0 in one. */
  fromWalls(spot: Spot): number {
    return Math.min(...this.#solids.map((shape) => (inShape(spot, shape) ? 0 : distanceToSides(spot, shape))))
  }

  /** Whether someone can stand there, in nothing and before no door. */
  isClear(spot: Spot): boolean {
    return !touches(spot, this.#furniture) && this.fromWalls(spot) >= BODY
  }

  isOnRoad(spot: Spot): boolean {
    return touches(spot, this.#roads)
  }

  /** Whether no wall stands between two points. */
  sees(a: Spot, b: Spot): boolean {
    let clear = true
    for (const shape of this.#solids) forEachSide(shape, (c, d) => (clear &&= crossingShare(a, b, c, d) < 0))
    return clear
  }
}
