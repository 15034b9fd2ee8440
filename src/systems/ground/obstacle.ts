import type { Check } from '../base/check.js'

/** Something that cannot be walked through: an outline on the ground, between two heights, in world metres. */
export interface Obstacle {
  /** `[x, z]` corners. One makes a post, two a wall, and more a building of any shape. */
  readonly outline: readonly (readonly [x: number, z: number])[]
  /** How far it reaches beyond its outline. Default 0. */
  readonly radius?: number
  /** Default: no end. A top can be stood on. */
  readonly bottom?: number
  readonly top?: number
}

/** How a point stands to an obstacle's side. */
export interface Gap {
  /** Metres across the ground, negative inside. */
  distance: number
  /** The level unit vector out of the obstacle. */
  x: number
  z: number
}

export function checkObstacle(
  check: Check,
  { outline, radius = 0, bottom = -Infinity, top = Infinity }: Obstacle,
): Required<Obstacle> {
  if (!Array.isArray(outline) || outline.length === 0)
    check.refuse('outline', outline, 'Give one or more [x, z] corners.')
  if (!(bottom <= top)) check.refuse('top', top, `Give a height of at least the bottom, ${bottom}.`)
  const corners = outline.map(
    (corner, i) => [...check.numbers(`outline[${i}]`, corner, ['x', 'z'])] as [number, number],
  )
  return { outline: corners, radius: check.number('radius', radius, { min: 0 }), bottom, top }
}

export function measureGap(obstacle: Required<Obstacle>, x: number, z: number, gap: Gap): Gap {
  // This much is inlined. Numbers handed to a function that is not are boxed, which is garbage.
  gap.x = x
  gap.z = z
  return measureFrom(obstacle, gap)
}

/** Takes the point in `gap`, and leaves the answer there. */
function measureFrom({ outline, radius }: Required<Obstacle>, gap: Gap): Gap {
  const { x, z } = gap
  let nearest = Infinity
  let inside = false
  let area = 0
  let edgeX = 0
  let edgeZ = 1
  for (let i = 0, j = outline.length - 1; i < outline.length; j = i++) {
    const fromX = x - outline[j][0]
    const fromZ = z - outline[j][1]
    const alongX = outline[i][0] - outline[j][0]
    const alongZ = outline[i][1] - outline[j][1]
    const share = Math.min(Math.max((fromX * alongX + fromZ * alongZ) / (alongX * alongX + alongZ * alongZ) || 0, 0), 1)
    const awayX = fromX - alongX * share
    const awayZ = fromZ - alongZ * share
    const squared = awayX * awayX + awayZ * awayZ
    area += fromX * alongZ - fromZ * alongX
    if (fromZ > 0 !== fromZ > alongZ && fromX < (alongX * fromZ) / alongZ) inside = !inside
    if (squared >= nearest) continue
    nearest = squared
    gap.x = awayX
    gap.z = awayZ
    edgeX = alongX
    edgeZ = alongZ
  }
  const distance = Math.sqrt(nearest) * (inside ? -1 : 1)
  gap.distance = distance - radius
  // A point on the very outline leaves square to it.
  const length = distance || Math.hypot(edgeX, edgeZ) * (area > 0 ? -1 : 1)
  gap.x = (distance ? gap.x : edgeZ) / length || 0
  gap.z = (distance ? gap.z : -edgeX) / length || (gap.x ? 0 : 1)
  return gap
}
