import { lerp } from '../../base/math.js'
import type { Region } from '../../base/region.js'
import type { Spot } from '../../plan/plan.js'

/** What the ground of a town is made of. Each layer is the union of its shapes. */
export const LAYER = {
  road: 0,
  crossing: 1,
  /** Pavements, and all else that people walk on. */
  footway: 2,
  /** Ways of their own, which may run beside a road with a gap between. */
  path: 3,
  lane: 4,
  rail: 5,
  building: 6,
  square: 7,
  park: 8,
  water: 9,
  /** Islands, which are cut out of the carriageway. */
  refuge: 10,
} as const
export const LAYER_COUNT = 11

export interface Shape {
  readonly layer: number
  readonly bounds: Region
  /** Signed metres, negative inside. */
  distance(x: number, z: number): number
}

/** All that lies within a radius of a straight line. */
export class Strip implements Shape {
  readonly bounds: Region
  readonly x: number
  readonly z: number
  readonly length: number
  /** The unit vector along it. */
  readonly alongX: number
  readonly alongZ: number

  constructor(
    readonly layer: number,
    [x, z]: Spot,
    [toX, toZ]: Spot,
    readonly radius: number,
  ) {
    this.x = x
    this.z = z
    this.length = Math.hypot(toX - x, toZ - z)
    this.alongX = this.length ? (toX - x) / this.length : 1
    this.alongZ = this.length ? (toZ - z) / this.length : 0
    this.bounds = [
      Math.min(x, toX) - radius,
      Math.min(z, toZ) - radius,
      Math.max(x, toX) + radius,
      Math.max(z, toZ) + radius,
    ]
  }

  distance(x: number, z: number): number {
    const along = (x - this.x) * this.alongX + (z - this.z) * this.alongZ
    const across = (z - this.z) * this.alongX - (x - this.x) * this.alongZ
    const past = along < 0 ? along : along > this.length ? along - this.length : 0
    return Math.sqrt(past * past + across * across) - this.radius
  }

  /** Whether the line between two points crosses its middle line. */
  cuts(fromX: number, fromZ: number, toX: number, toZ: number): boolean {
    const before = (fromZ - this.z) * this.alongX - (fromX - this.x) * this.alongZ
    const after = (toZ - this.z) * this.alongX - (toX - this.x) * this.alongZ
    if (before * after >= 0) return false
    const share = before / (before - after)
    const along = (lerp(fromX, toX, share) - this.x) * this.alongX + (lerp(fromZ, toZ, share) - this.z) * this.alongZ
    return along >= 0 && along <= this.length
  }

  /** The point some metres along it and to its right. */
  at(along: number, right: number): Spot {
    return [this.x + this.alongX * along - this.alongZ * right, this.z + this.alongZ * along + this.alongX * right]
  }
}

/** The carriageway that a rounded kerb adds to the corner between two roads. */
export class Fillet implements Shape {
  readonly layer = LAYER.road
  readonly bounds: Region

  /** @param first The direction of one road from the node. The other's follows it, turning from +X to +Z. */
  constructor(
    private readonly node: Spot,
    private readonly centre: Spot,
    private readonly radius: number,
    private readonly first: Spot,
    private readonly second: Spot,
  ) {
    const feet = [first, second].map(([x, z]): Spot => {
      const along = (centre[0] - node[0]) * x + (centre[1] - node[1]) * z
      return [node[0] + x * along, node[1] + z * along]
    })
    this.bounds = boundsOf([node, centre, ...feet].map(([x, z]) => ({ bounds: [x, z, x, z] })))
  }

  /** It fills what is outside the circle, as far as the two roads' middles. Past the ends of the curve it has no say. */
  distance(x: number, z: number): number {
    const { node, first, second } = this
    const fromX = x - this.centre[0]
    const fromZ = z - this.centre[1]
    if (fromX * first[0] + fromZ * first[1] > 0 || fromX * second[0] + fromZ * second[1] > 0) return Infinity
    const pastFirst = (x - node[0]) * first[1] - (z - node[1]) * first[0]
    const pastSecond = (z - node[1]) * second[0] - (x - node[0]) * second[1]
    return Math.max(this.radius - Math.sqrt(fromX * fromX + fromZ * fromZ), pastFirst, pastSecond)
  }
}

/** A polygon with holes. Its edges give the distance, and it gives the sign. */
export class Outline {
  readonly edges: Strip[]
  readonly bounds: Region

  constructor(
    readonly layer: number,
    private readonly rings: readonly (readonly Spot[])[],
  ) {
    this.edges = rings.flatMap((ring) => ring.map((spot, i) => new Strip(layer, spot, ring[(i + 1) % ring.length], 0)))
    this.bounds = boundsOf(this.edges)
  }

  contains(x: number, z: number): boolean {
    const { bounds, rings } = this
    if (x < bounds[0] || z < bounds[1] || x > bounds[2] || z > bounds[3]) return false
    let inside = false
    for (const ring of rings)
      for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) if (cut(ring[j], ring[i], z) < x) inside = !inside
    return inside
  }

  /** Visits the samples inside it, of a grid whose first sample is at (x, z). */
  fill({ x, z, step, columns, rows }: Grid, visit: (index: number) => void): void {
    const lastRow = Math.min((this.bounds[3] - z) / step, rows - 1)
    for (let row = Math.max(Math.ceil((this.bounds[1] - z) / step), 0); row <= lastRow; row++) {
      const cuts: number[] = []
      for (const ring of this.rings) {
        for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
          const at = cut(ring[j], ring[i], z + row * step)
          if (at < Infinity) cuts.push((at - x) / step)
        }
      }
      cuts.sort((a, b) => a - b)
      for (let i = 0; i < cuts.length; i += 2) {
        const last = Math.min(cuts[i + 1], columns - 1)
        for (let column = Math.max(Math.ceil(cuts[i]), 0); column <= last; column++) visit(row * columns + column)
      }
    }
  }
}

/** Samples in rows, `step` metres apart. */
export interface Grid {
  x: number
  z: number
  step: number
  columns: number
  rows: number
}

/** Visits the samples of a grid that are within some metres of a shape. */
export function sweep(
  grid: Grid,
  shape: Omit<Shape, 'layer'>,
  reach: number,
  visit: (index: number, distance: number) => void,
): void {
  const { x, z, step, columns, rows } = grid
  const { bounds } = shape
  const firstColumn = Math.max(Math.ceil((bounds[0] - reach - x) / step), 0)
  const lastColumn = Math.min((bounds[2] + reach - x) / step, columns - 1)
  const lastRow = Math.min((bounds[3] + reach - z) / step, rows - 1)
  for (let row = Math.max(Math.ceil((bounds[1] - reach - z) / step), 0); row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      const distance = shape.distance(x + column * step, z + row * step)
      if (distance < reach) visit(row * columns + column, distance)
      else if (distance < Infinity) column += Math.floor((distance - reach) / step)
    }
  }
}

export function boundsOf(parts: readonly { bounds: Region }[]): Region {
  const edge = (side: number, pick: (a: number, b: number) => number): number =>
    parts.reduce((most, { bounds }) => pick(most, bounds[side]), parts[0]?.bounds[side] ?? 0)
  return [edge(0, Math.min), edge(1, Math.min), edge(2, Math.max), edge(3, Math.max)]
}

/** The X at which an edge crosses a Z, or Infinity. */
function cut(from: Spot, to: Spot, z: number): number {
  return from[1] > z === to[1] > z ? Infinity : from[0] + ((z - from[1]) * (to[0] - from[0])) / (to[1] - from[1])
}
