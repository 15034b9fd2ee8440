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
