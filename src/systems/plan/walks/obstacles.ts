import { clamp } from '../../base/math.js'
import { isCarriageway, isFootway } from '../defaults.js'
import { GridIndex } from '../gridIndex.js'
import type { Spot } from '../plan.js'
import { boundsOf, forEachSide, inShape, spanOf, type Shape } from '../polygon.js'
import type { Way } from './ways.js'

/** A wall, a bank or a street: all that is within `radius` of a segment. Its fields are flat because it is read so often. */
class Barrier {
  private readonly x: number
  private readonly z: number
  private readonly dx: number
  private readonly dz: number

  constructor(
    a: Spot,
    b: Spot,
    readonly radius: number,
    readonly carriageway: boolean,
  ) {
    this.x = a[0]
    this.z = a[1]
    this.dx = b[0] - a[0]
    this.dz = b[1] - a[1]
  }

  /** Metres to the segment that starts at (x, z) and runs on by (dx, dz). */
  gapTo(x: number, z: number, dx: number, dz: number): number {
    const ox = x - this.x
    const oz = z - this.z
    const start = squaredGap(ox, oz, this.dx, this.dz)
    if (dx === 0 && dz === 0) return Math.sqrt(start) - this.radius
    const across = dx * this.dz - dz * this.dx
    const theirs = (oz * this.dx - ox * this.dz) / across
    const ours = (oz * dx - ox * dz) / across
    if (theirs >= 0 && theirs <= 1 && ours >= 0 && ours <= 1 && Math.abs(across) > 1e-9) return -this.radius
    const end = squaredGap(ox + dx, oz + dz, this.dx, this.dz)
    const ends = Math.min(squaredGap(-ox, -oz, dx, dz), squaredGap(this.dx - ox, this.dz - oz, dx, dz))
    return Math.sqrt(Math.min(start, end, ends)) - this.radius
  }
}

/** From (x, z) to the segment that runs from the origin to (dx, dz). */
function squaredGap(x: number, z: number, dx: number, dz: number): number {
  const share = clamp((x * dx + z * dz) / (dx * dx + dz * dz || 1), 0, 1)
  return (x - dx * share) ** 2 + (z - dz * share) ** 2
}

/** What is in the way near one place, gathered once for many questions. */
export class Surroundings {
  constructor(
    private readonly barriers: readonly Barrier[],
    private readonly shapes: readonly Shape[],
  ) {}

  /** Metres that are clear all round a segment, up to `most`. It does not notice being wholly inside a building. */
  room(from: Spot, to: Spot, most: number, crossing = false): number {
    let room = most
    for (const barrier of this.barriers)
      if (!crossing || !barrier.carriageway)
        room = Math.min(room, barrier.gapTo(from[0], from[1], to[0] - from[0], to[1] - from[1]))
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
      this.barriers.add(new Barrier(a, b, radius, carriageway), spanOf(a, b, radius))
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

  shapesAt(spot: Spot): Shape[] {
    return this.shapes.within(spanOf(spot, spot)).filter((shape) => inShape(spot, shape))
  }

  /** Those that may come, with their pavements, within some metres of a segment. */
  carriagewaysNear(from: Spot, to: Spot, margin: number): Way[] {
    return this.roads.within(spanOf(from, to, margin))
  }
}
