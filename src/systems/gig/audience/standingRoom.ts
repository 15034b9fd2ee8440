import { worldX, worldZ, type Mark } from '../../base/frame.js'
import { draw, mix } from '../../base/random.js'
import { measureGap, type Gap } from '../../ground/obstacle.js'
import type { Solid } from '../../ground/obstacles.js'
import type { Scope } from '../../world/scope.js'
import { gangwayOf, pitOf, type Platform } from '../platform.js'

/** Metres: between neighbours on a grid of triangles, the most that each strays, and from the barrier to the front row. */
const GRID = { apart: 0.92, stray: 0.17, first: 0.53 } as const
const ROW = (GRID.apart * Math.sqrt(3)) / 2
/** How much further a metre to the side counts than a metre back. */
const SIDEWAYS = 1.35
/** Metres that an audience spreads to each side, for each metre back. */
const FAN = 1.1
/** The share by which someone may hang back, which frays the edge. */
const FRAY = 0.45
/** The share of places that is left empty, from some metres back. */
const GAPS = { share: 0.22, from: 25 } as const
/** Metres kept from an obstacle, and the furthest that anyone stands. */
const BERTH = 0.4
const FURTHEST = 420
/** Metres kept from a barrier's line. It is over `BERTH`, so it is all one whether the barriers stand yet. */
const RAIL = 0.45
/** Radians by which someone may look past the band. */
const ASKEW = 0.16
const STREAM = { x: 1, z: 2, fray: 3, gap: 4, heading: 5 } as const

export interface Place extends Mark {
  y: number
}

/**
 * The best places before an outdoor stage in world space, the front first. A longer list starts with a shorter one.
 * Holes and obstacles are left clear, so there may be fewer than were asked for.
 */
export function standingRoom({ ground, obstacles }: Scope, platform: Platform, seed: number, count: number): Place[] {
  const { frame, width, depth } = platform
  const front = pitOf(platform) + GRID.first
  const gangway = gangwayOf(platform)
  const solids: Solid[] = []
  const gap: Gap = { distance: 0, x: 0, z: 0 }
  const isFree = (x: number, y: number, z: number): boolean => {
    for (let i = obstacles.near(x, z, BERTH, solids) - 1; i >= 0; i--)
      if (solids[i].top > y && solids[i].bottom < y + 2 && measureGap(solids[i], x, z, gap).distance < BERTH)
        return false
    return Number.isFinite(y)
  }

  const places: (Place & { cost: number })[] = []
  for (let [done, reach] = [-1, 3 + Math.sqrt(count)]; places.length < count && done < FURTHEST; reach *= 1.25) {
    for (let row = 0; row * ROW <= reach; row++) {
      const back = row * ROW
      const columns = Math.floor(Math.min(reach / SIDEWAYS, width * 0.6 + back * FAN) / GRID.apart) + 1
      for (let column = -columns; column <= columns; column++) {
        const key = mix(mix(seed, row), column)
        const side = (column + (row % 2) / 2) * GRID.apart
        const distance = Math.hypot(side * SIDEWAYS, back)
        const cost = distance * (1 + FRAY * draw(key, STREAM.fray, 0) ** 3)
        if (cost <= done || cost > reach || Math.abs(side) > width * 0.6 + back * FAN) continue
        if (draw(key, STREAM.gap, 0) < GAPS.share * Math.min(distance / GAPS.from, 1)) continue
        const [angle, stray] = [draw(key, STREAM.x, 0) * 2 * Math.PI, Math.sqrt(draw(key, STREAM.z, 0)) * GRID.stray]
        const [across, out] = [side + stray * Math.cos(angle), -front - back + stray * Math.sin(angle)]
        if (gangway && Math.abs(across) < gangway.half + RAIL && -out < gangway.length + RAIL) continue
        const [x, z] = [worldX(frame, across, out), worldZ(frame, across, out)]
        const y = ground.heightAt(x, z)
        if (!isFree(x, y, z)) continue
        const toBand = Math.atan2(across * 0.8, out - depth / 3)
        places.push({ x, y, z, heading: frame.heading + toBand + ASKEW * (2 * draw(key, STREAM.heading, 0) - 1), cost })
      }
    }
    done = reach
  }
  return places.sort((a, b) => a.cost - b.cost).slice(0, count)
}
