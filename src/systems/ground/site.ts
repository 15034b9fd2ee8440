import type { Sampler } from '../base/guard.js'
import type { Region } from '../base/region.js'

/** Ground that has been levelled and built on. Whoever provides it draws its floor. */
export interface Site {
  /** Nothing is changed outside this. */
  readonly reach: Region
  /** The height of the floor, or NaN where the land shows. */
  readonly floorAt: Sampler
  /** The height of the land once it is levelled. It sinks out of sight under the floor. */
  landAt(x: number, z: number, natural: number): number
  /** 1 where grass may grow, and else 0. */
  readonly growthAt: Sampler
  /** Whether grass is kept short. */
  isMown(x: number, z: number): boolean
}

/** Two sites as one. Where both have a floor, the second's counts. */
export function joinSites(first: Site, second: Site): Site {
  const [a, b] = [first.reach, second.reach]
  return {
    reach: [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])],
    floorAt(x, z) {
      const floor = second.floorAt(x, z)
      return Number.isNaN(floor) ? first.floorAt(x, z) : floor
    },
    landAt: (x, z, natural) => second.landAt(x, z, first.landAt(x, z, natural)),
    growthAt: (x, z) => first.growthAt(x, z) * second.growthAt(x, z),
    isMown: (x, z) => first.isMown(x, z) || second.isMown(x, z),
  }
}
