import type { Region } from '../../base/region.js'
import { isCarriageway, isFootway } from '../defaults.js'
import { GridIndex } from '../gridIndex.js'
import type { Spot } from '../plan.js'
import { boundsOf, crossingShare, distanceToSegment, forEachSide, inShape, spanOf, type Shape } from '../polygon.js'
import type { Way } from './ways.js'

/** A wall, a bank or a street: all that is within `radius` of a segment. */
interface Barrier {
  a: Spot
  b: Spot
  radius: number
  bounds: Region
  carriageway: boolean
}

/** What is in the way near one place, gathered once for many questions. */
export class Surroundings {
  constructor(
    private readonly barriers: readonly Barrier[],
    private readonly shapes: readonly Shape[],
  ) {}

  /** Metres that are clear all round a segment, up to `most`. It does not notice being wholly inside a building. */
  room(from: Spot, to: Spot, most: number, crossing = false): number {
    const minX = Math.min(from[0], to[0])
    const maxX = Math.max(from[0], to[0])
    const minZ = Math.min(from[1], to[1])
    const maxZ = Math.max(from[1], to[1])
    let room = most
    for (let i = 0; i < this.barriers.length && room > 0; i++) {
      const { a, b, radius, bounds, carriageway } = this.barriers[i]
      if (crossing && carriageway) continue
      if (bounds[0] > maxX + room || bounds[2] < minX - room || bounds[1] > maxZ + room || bounds[3] < minZ - room)
        continue
      room = Math.min(room, distanceToSegment(from, a, b) - radius)
      if (from === to) continue
      if (crossingShare(from, to, a, b) >= 0) return 0
      const gap = Math.min(distanceToSegment(to, a, b), distanceToSegment(a, from, to), distanceToSegment(b, from, to))
      room = Math.min(room, gap - radius)
    }
    return Math.max(room, 0)
  }

  isInside(spot: Spot): boolean {
    return this.shapes.some((shape) => inShape(spot, shape))
  }
}

/** Buildings, water, motorways and rails, which nobody enters, and carriageways, which only crossings do. */
export class Obstacles {
  private readonly barriers = new GridIndex<Barrier>()
  private readonly shapes = new GridIndex<Shape>(32)
  private readonly roads = new GridIndex<Way>(32)

  constructor(solids: readonly Shape[], ways: readonly Way[]) {
    const bar = (a: Spot, b: Spot, radius = 0, carriageway = false): void => {
      const bounds = spanOf(a, b, radius)
      this.barriers.add({ a, b, radius, bounds, carriageway }, bounds)
    }
    for (const shape of solids) {
      this.shapes.add(shape, boundsOf(shape.outline))
      forEachSide(shape, bar)
    }
    for (const way of ways) {
      if (!isFootway(way.kind)) bar(way.a, way.b, way.radius, isCarriageway(way.kind))
      if (isCarriageway(way.kind)) this.roads.add(way, spanOf(way.a, way.b, way.radius + Math.max(...way.pavement)))
    }
  }

  around(from: Spot, to: Spot, margin: number): Surroundings {
    const region = spanOf(from, to, margin)
    return new Surroundings(this.barriers.within(region), this.shapes.within(region))
  }

  /** As for `Surroundings`. */
  room(from: Spot, to: Spot, most: number, crossing = false): number {
    return new Surroundings(this.barriers.within(spanOf(from, to, most)), []).room(from, to, most, crossing)
  }

  isInside(spot: Spot): boolean {
    return this.shapes.within(spanOf(spot, spot)).some((shape) => inShape(spot, shape))
  }

  /** Those that may come, with their pavements, within some metres of a segment. */
  carriagewaysNear(from: Spot, to: Spot, margin: number): Way[] {
    return this.roads.within(spanOf(from, to, margin))
  }
}
