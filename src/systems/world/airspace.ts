import type { Vector3Like } from 'three/webgpu'
import type { RandomStream } from '../base/random.js'

/** What a camera must know of a place that has too many buildings to be obstacles. All is in world metres. */
export interface Airspace {
  /** Metres a second of its own flight, at a speed of 1. */
  readonly pace: number
  /** The highest roof, mast or bridge within some metres of a point on the ground, or −Infinity. */
  topAt(x: number, z: number, reach: number): number
  /** Its own flight, without end: a smooth curve as points about 2 m apart, with open sky over each. */
  route(random: RandomStream): Iterator<Vector3Like>
}

/** Something that is worth a shot. */
export interface Landmark {
  readonly name: string
  /** The middle of what is to be seen. */
  readonly position: Vector3Like
  /** Metres round that which should be in the picture. */
  readonly radius: number
  /** Radians about Y that it faces, if it is best seen from the front. */
  readonly heading?: number
  /** The corners of the way that leads to it or past it, as `[x, z]`. */
  readonly way?: readonly (readonly [x: number, z: number])[]
  /** Whether a shot of nothing in particular passes it over. */
  readonly byNameOnly?: boolean
}
