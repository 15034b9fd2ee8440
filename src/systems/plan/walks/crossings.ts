import { chanceAt } from '../chance.js'
import { isCarriageway, isFootway } from '../defaults.js'
import type { Spot } from '../plan.js'
import {
  between,
  crossingShare,
  direction,
  distance,
  distanceBetweenSegments,
  distanceToSegment,
  dot,
  leftOf,
  moved,
} from '../polygon.js'
import { CROSSING } from './line.js'
import type { Network } from './network.js'
import type { Obstacles } from './obstacles.js'
import { keyOf, type Arm, type Junction, type Way } from './ways.js'

/** Metres along a street that must be free of other crossings, by what the new one is for. */
const APART = { junction: 8, footway: 16, mapped: 28, midBlock: 35 }
/** Metres: how far from a junction a crossing may be, and between the places that are tried. */
const SEARCH = { most: 24, step: 1.5 }
/** Metres of street for each place where a crossing may be in mid-block, and the share that have one. */
const MID_BLOCK = { every: 30, share: 0.3 }
/** Metres past the kerb and its pavement in which a walk is looked for, and the longest crossing. */
const FAR_SIDE = 6
const LONGEST = 36
/** The cosine above which two directions count as the same. */
const PARALLEL = 0.85
const SALT = { arm: 2, midBlock: 3 }

/** Lays crossings square to the carriageways: at junctions, where footways arrive, and now and then between. */
export class Crossings {
  constructor(
    private readonly network: Network,
    private readonly obstacles: Obstacles,
    private readonly junctions: ReadonlyMap<string, Junction>,
  ) {}

  lay(roads: readonly Way[]): void {
    const junctions = [...this.junctions.values()]
    for (const junction of junctions) if (roadsAt(junction).length > 2) this.atJunction(junction)
    for (const junction of junctions) {
      const arms = roadsAt(junction)
      if (arms.length !== 2 || !junction.arms.some(({ way }) => isFootway(way.kind))) continue
      if (!this.along(arms[0], 0, APART.footway)) this.along(arms[1], 0, APART.footway)
    }
    for (const way of roads) {
      const places = Math.ceil(way.length / MID_BLOCK.every)
      const share = (MID_BLOCK.share * way.length) / places / MID_BLOCK.every
      for (let i = 0; i < places; i++) {
        const spot = between(way.a, way.b, (i + 0.5) / places)
        if (chanceAt(spot, SALT.midBlock) < share) this.across(way, spot, APART.midBlock)
      }
    }
  }

  private atJunction(junction: Junction): void {
    const arms = roadsAt(junction)
    // At a T, one crossing of the through street is enough to join all three sides.
    const through = arms.filter(({ out }) => arms.some((other) => dot(out, other.out) < -PARALLEL))
    let spare = arms.length === 3 ? through[Math.floor(chanceAt(junction.at, SALT.arm) * through.length)] : undefined
    for (const arm of arms.filter((other) => other !== spare)) {
      const turnings = arms.filter((other) => other !== arm && dot(arm.out, other.out) > -PARALLEL)
      const clear = Math.max(0, ...turnings.map(({ way }) => way.radius + Math.max(1, ...way.pavement)))
      if (this.along(arm, clear + CROSSING.halfWidth / 2, APART.junction) || !spare) continue
      this.along(spare, clear + CROSSING.halfWidth / 2, APART.junction)
      spare = undefined
    }
  }

  /** Tries places along a street, from some metres out of a junction, until it can be crossed or another is met. */
  private along(first: Arm, start: number, apart: number): boolean {
    let arm = first
    let passed = 0
    for (let metres = start; metres <= start + SEARCH.most; metres += SEARCH.step) {
      while (metres > passed + arm.way.length) {
        const { way, forward } = arm
        const onward = roadsAt(this.junctions.get(keyOf(forward ? way.b : way.a))!).filter((other) => other.way !== way)
        if (onward.length !== 1) return false
        passed += way.length
        arm = onward[0]
      }
      if (this.across(arm.way, moved(arm.forward ? arm.way.a : arm.way.b, arm.out, metres - passed), apart)) return true
    }
    return false
  }

  /** Whether there is a crossing at or near a spot on a way, once this has tried to lay one. */
  private across(way: Way, spot: Spot, apart: number): boolean {
    const aside = leftOf(way.along)
    const spacing = way.pavement[0] > 0 || way.pavement[1] > 0 ? apart : Math.max(apart, APART.mapped)
    const served = this.network.linksNear(spot, spot, spacing).some(({ from, to, traits }) => {
      if (traits.role !== 'crossing' || Math.abs(dot(direction(from.at, to.at), aside)) < PARALLEL) return false
      return crossingShare(from.at, to.at, moved(spot, way.along, -spacing), moved(spot, way.along, spacing)) >= 0
    })
    if (served) return true
    const left = this.landing(way, spot, aside)
    const right = left && this.landing(way, spot, [-aside[0], -aside[1]])
    if (!left || !right || distance(left, right) > LONGEST) return false
    if (this.hasTwin(left, right, apart)) return true
    if (this.obstacles.room(left, right, 1, true) < 0.5) return false
    const inJunction = this.obstacles
      .carriagewaysNear(left, right, CROSSING.halfWidth)
      .some(
        (other) =>
          Math.abs(dot(other.along, way.along)) < PARALLEL &&
          distanceBetweenSegments(left, right, other.a, other.b) < other.radius + CROSSING.halfWidth,
      )
    if (inJunction) return false
    this.network.add({ a: left, b: right, traits: CROSSING })
    return true
  }

  /** Whether a crossing runs beside some part of a line, as one half of a staggered crossing does. */
  private hasTwin(a: Spot, b: Spot, apart: number): boolean {
    const across = direction(a, b)
    const aside = leftOf(across)
    return this.network.linksNear(a, b, apart).some(({ from, to, traits }) => {
      if (traits.role !== 'crossing' || Math.abs(dot(direction(from.at, to.at), across)) < PARALLEL) return false
      const middle = between(from.at, to.at, 0.5)
      return crossingShare(a, b, moved(middle, aside, -apart), moved(middle, aside, apart)) >= 0
    })
  }

  /** The first walk to one side, which may lie beyond the other half of a dual carriageway. */
  private landing(way: Way, spot: Spot, aside: Spot): Spot | null {
    const end = moved(spot, aside, LONGEST)
    let first = 1
    let found = false
    for (const { from, to, traits } of this.network.linksNear(spot, end, 0)) {
      const share = crossingShare(spot, end, from.at, to.at)
      if (share < 0 || share > first) continue
      first = share
      found = traits.role !== 'crossing'
    }
    const hit = between(spot, end, first)
    const beside = (road: Way): boolean =>
      Math.abs(dot(road.along, way.along)) > PARALLEL &&
      distanceToSegment(hit, road.a, road.b) < road.radius + Math.max(...road.pavement) / 2 + FAR_SIDE
    return found && this.obstacles.carriagewaysNear(hit, hit, FAR_SIDE).some(beside) ? hit : null
  }
}

function roadsAt({ arms }: Junction): Arm[] {
  return arms.filter(({ way }) => isCarriageway(way.kind))
}
