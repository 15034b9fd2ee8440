import type { LaidPlace, Walk } from '../../plan/layout.js'
import type { Spot } from '../../plan/plan.js'
import { aheadOf, distance, moved, nearestOn, spanOf } from '../../plan/polygon.js'
import { PLAIN_VIEW } from '../../world/townspeople.js'
import { MAT } from './line.js'
import type { Surroundings } from './surroundings.js'

/** Metres behind a threshold over which someone dissolves, as the crowd's people do. */
export const DEPTH = 0.6
/** Metres up to which people go straight, if no wall is between. */
const STRAIGHT = 4
/** How many of the nearest doors people come from and go to. */
const HOMES = 4

export const matOf = ({ door, facing }: LaidPlace): Spot => moved(door, aheadOf(facing), MAT)
export const insideOf = ({ door, facing }: LaidPlace): Spot => moved(door, aheadOf(facing), -DEPTH)

/** Somewhere that a stranger comes from or goes to: a door, or else a corner of the walks. */
export interface Home {
  at: Spot
  place: LaidPlace | null
}

/** The walks round a venue, for those whom no crowd leads. */
export class Ways {
  readonly #walks: readonly Walk[]

  constructor(private readonly around: Surroundings) {
    const { walks, corners } = around.layout
    this.#walks = walks.filter(({ from, to }) => around.takesIn(spanOf(corners[from], corners[to])))
  }

  /** The points to pass on the way between two, the last included. */
  between(from: Spot, to: Spot): Spot[] {
    const { corners } = this.around.layout
    if (distance(from, to) < STRAIGHT && this.around.sees(from, to)) return [to]
    const [first, last] = [this.#walkBy(from), this.#walkBy(to)]
    if (!first || !last) return [to]
    const way = [this.#on(last, to), to]
    if (first !== last) {
      const { costs, via } = this.#spread(first, from)
      const total = (corner: number): number => (costs.get(corner) ?? Infinity) + distance(corners[corner], way[0])
      let corner: number | undefined = total(last.from) < total(last.to) ? last.from : last.to
      if (costs.has(corner)) for (; corner !== undefined; corner = via.get(corner)) way.unshift(corners[corner])
    }
    return [this.#on(first, from), ...way]
  }

  /** One of the nearest doors that may be used, or with none the nearest corner that is out of plain view of a point. */
  home(whim: number, mayUse: (place: LaidPlace) => boolean, awayFrom: Spot): Home {
    const { layout, place, neighbours } = this.around
    const start = this.#walkBy(matOf(place))
    const costs = start ? this.#spread(start, matOf(place)).costs : new Map<number, number>()
    const lengthTo = ({ walk, door }: LaidPlace): number => {
      const { from, to } = layout.walks[walk]
      if (layout.walks[walk] === start) return distance(door, place.door)
      return Math.min(...[from, to].map((end) => (costs.get(end) ?? Infinity) + distance(layout.corners[end], door)))
    }
    const doors = neighbours
      .filter((other) => other.walk >= 0 && mayUse(other) && lengthTo(other) < Infinity)
      .sort((a, b) => lengthTo(a) - lengthTo(b))
      .slice(0, HOMES)
    const chosen = doors[Math.floor(whim * doors.length)]
    if (chosen) return { at: matOf(chosen), place: chosen }
    const corners = [...costs].sort((a, b) => a[1] - b[1]).map(([corner]) => layout.corners[corner])
    const hidden = (corner: Spot): number => Math.min(distance(corner, awayFrom), PLAIN_VIEW)
    const at = corners.reduce((a, b) => (hidden(b) > hidden(a) ? b : a), corners[0] ?? matOf(place))
    return { at, place: null }
  }

  #on({ from, to }: Walk, spot: Spot): Spot {
    const { corners } = this.around.layout
    return nearestOn(spot, corners[from], corners[to])
  }

  #walkBy(spot: Spot): Walk | undefined {
    return this.#walks
      .map((walk) => ({ walk, at: this.#on(walk, spot) }))
      .sort((a, b) => distance(a.at, spot) - distance(b.at, spot))
      .find(({ at }) => this.around.sees(spot, at))?.walk
  }

  /** The metres to each corner from a point by a walk, and the corner before it. */
  #spread(start: Walk, spot: Spot): { costs: Map<number, number>; via: Map<number, number> } {
    const { corners } = this.around.layout
    const costs = new Map([start.from, start.to].map((corner) => [corner, distance(spot, corners[corner])]))
    const via = new Map<number, number>()
    const relax = (from: number, to: number): boolean => {
      const cost = (costs.get(from) ?? Infinity) + distance(corners[from], corners[to])
      if (cost >= (costs.get(to) ?? Infinity) - 1e-6) return false
      costs.set(to, cost)
      via.set(to, from)
      return true
    }
    for (let changed = true; changed;) {
      changed = false
      for (const { from, to } of this.#walks) if (relax(from, to) || relax(to, from)) changed = true
    }
    return { costs, via }
  }
}
