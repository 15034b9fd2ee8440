import { localX, localZ, type Frame } from '../../base/frame.js'
import { lerp } from '../../base/math.js'
import type { Ring } from '../buildings/footprint.js'

/** A rectangle behind a door, in the door's frame. It starts at the wall's outer face. */
export interface Plot {
  minX: number
  maxX: number
  maxZ: number
}

export interface Size {
  width: number
  depth: number
}

/** Metres kept from a building's outline and from other rooms. */
const WALL = 0.2
/** Metres behind the front wall's face before anything counts as in the way, and of wall beside the door. */
const FRONT = 0.1
const JAMB = 0.1
/** Metres between the depths that are tried. */
const STEP = 0.1
const LEAST: Size = { width: 3, depth: 4 }

type Edge = readonly [x0: number, z0: number, x1: number, z1: number]

/** The clear span on X that holds the door, for a room of some depth. */
function spanAt(edges: readonly Edge[], depth: number, door: number): [number, number] | null {
  let [left, right] = [-Infinity, Infinity]
  const back = depth + WALL
  for (const [x0, z0, x1, z1] of edges) {
    if (Math.max(z0, z1) <= FRONT || Math.min(z0, z1) >= back) continue
    const at = (z: number, otherwise: number): number =>
      z < FRONT || z > back ? lerp(x0, x1, ((z < FRONT ? FRONT : back) - z0) / (z1 - z0)) : otherwise
    const [low, high] = [Math.min(at(z0, x0), at(z1, x1)) - WALL, Math.max(at(z0, x0), at(z1, x1)) + WALL]
    if (low >= door + JAMB) right = Math.min(right, low)
    else if (high <= -door - JAMB) left = Math.max(left, high)
    else return null
  }
  return [left, right]
}

/**
 * The largest rectangle behind a door that crosses none of some rings, up to a size.
 * @param door Half the door's width.
 */
export function fitPlot(frame: Frame, door: number, rings: readonly Ring[], most: Size): Plot | null {
  const edges = rings.flatMap((ring) => {
    const local = ring.map(([x, z]) => [localX(frame, x, z), localZ(frame, x, z)] as const)
    return local.map((corner, i): Edge => [...local.at(i - 1)!, ...corner])
  })
  let best: Plot | null = null
  let largest = 0
  for (let maxZ = LEAST.depth; maxZ <= most.depth; maxZ += STEP) {
    const span = spanAt(edges, maxZ, door)
    const width = span ? Math.min(span[1] - span[0], most.width) : 0
    if (!span || width < LEAST.width) break
    if (width * maxZ <= largest) continue
    const minX = Math.min(Math.max(-width / 2, span[0]), span[1] - width)
    best = { minX, maxX: minX + width, maxZ }
    largest = width * maxZ
  }
  return best
}
