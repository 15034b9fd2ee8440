import { chance } from './chance.js'
import { isCarriageway } from './defaults.js'
import { GridIndex } from './gridIndex.js'
import { BENCH, POST_RADIUS } from './layout.js'
import type { Area, Spot, TownPlan } from './plan.js'
import {
  aheadOf,
  between,
  boundsOf,
  direction,
  distanceToSegment,
  dot,
  inShape,
  leftOf,
  moved,
  rounded,
  signedArea,
  spanOf,
} from './polygon.js'
import type { Footpaths } from './walks/footpaths.js'
import type { Obstacles } from './walks/obstacles.js'
import type { Way } from './walks/ways.js'

type Post = keyof typeof POST_RADIUS

/** Metres: between those in a row, from the kerb, from walls and water, and from others of the same kind. */
const POSTS = {
  lamp: { every: 26, kerb: 0.35, wall: 0.25, apart: 9 },
  tree: { every: 13, kerb: 0.5, wall: 3, apart: 4.5 },
} as const
/** Metres that are kept clear: from the middle of a walk, round a crossing, before a door, and between any two posts. */
const CLEAR = { walk: 0.6, crossing: 0.6, door: 1.2, doorway: 4, posts: 2.2 }
/** Metres of pavement that have room for trees, and how far behind a narrower one they stand. */
const AVENUE = { pavement: 3.5, behind: 1.2 }
/** Shares of a walk's half width. */
const KEEP_OUT = { middle: 0.5, all: 1, wide: 1.5 }
/** Metres along a row by which a post moves if its own place is taken. */
const NUDGES = [0, 1.5, -1.5, 3, -3]
/** Metres from the edge of a square to its row of trees and lamps, and to where they go if a lane runs there. */
const SQUARE_INSETS = [3, 6.5]
/** Metres from where two kerbs meet that the curve between them may take, and the cosine under which they turn. */
const KERB_CORNER = { metres: 2.5, cosine: 0.8 }
/** Metres between trees in a park, how many cells it may have, and the side and share of the patches left as lawn. */
const GROVE = { spacing: 9.5, mostCells: 40_000, patch: 3, lawns: 0.2, filled: 0.75 }
const SALT = { lawn: 6, tree: 7, x: 8, z: 9 }

/** Sets out the lamps and trees of a plan that lists none. */
export class Posts {
  readonly lamps: Spot[] = []
  readonly trees: Spot[] = []
  /** Segments to stay some metres from. */
  private readonly taken = new GridIndex<{ a: Spot; b: Spot; metres: number; post?: Post }>()
  private readonly parks = new GridIndex<Area>(64)

  constructor(
    plan: TownPlan,
    ways: readonly Way[],
    private readonly footpaths: Footpaths,
    private readonly obstacles: Obstacles,
  ) {
    if (plan.lamps && plan.trees) return
    const { areas = [] } = plan
    for (const { door, facing } of plan.places ?? [])
      this.keepClear(door, moved(door, aheadOf(facing), CLEAR.doorway), CLEAR.door)
    for (const { at } of plan.benches ?? []) this.keepClear(at, at, BENCH.length)
    for (const at of plan.lamps ?? plan.trees ?? []) this.keepClear(at, at, CLEAR.posts)
    for (const area of areas) if (area.kind === 'park') this.parks.add(area, boundsOf(area.outline))
    for (const post of ['lamp', 'tree'] as const) {
      if (plan[`${post}s`]) continue
      for (const way of ways) this.alongWay(post, way)
      for (const area of areas) if (area.kind === 'square') this.roundSquare(post, area)
    }
    if (!plan.trees) for (const area of areas) if (area.kind === 'park') this.plant(area)
  }

  private alongWay(post: Post, { a, b, along, kind, radius, pavement }: Way): void {
    const { kerb } = POSTS[post]
    const row = (offset: number, phase: number, allows: (spot: Spot) => boolean): void =>
      alongRow(a, b, POSTS[post].every, phase, (spot) => {
        const at = rounded(moved(spot, leftOf(along), offset))
        return allows(at) && this.stand(post, at, KEEP_OUT.middle)
      })
    const offCorner = (spot: Spot): boolean =>
      this.obstacles
        .carriagewaysNear(spot, spot, KERB_CORNER.metres)
        .every(
          (other) =>
            Math.abs(dot(other.along, along)) > KERB_CORNER.cosine ||
            distanceToSegment(spot, other.a, other.b) > other.radius + KERB_CORNER.metres,
        )
    const inPark = (spot: Spot): boolean => this.parks.within(spanOf(spot, spot)).some((park) => inShape(spot, park))
    if (isCarriageway(kind)) {
      const [left, right] = pavement.map((width) =>
        post === 'tree' && width > 0 && width < AVENUE.pavement ? width + AVENUE.behind : kerb,
      )
      row(radius + left, 0.5, offCorner)
      row(-radius - right, post === 'lamp' ? 0 : 0.5, offCorner)
    } else if (post === 'lamp' && kind === 'lane') row(radius - kerb, 0.5, offCorner)
    else if (post === 'lamp' && kind === 'path') row(radius + kerb, 0.5, inPark)
  }

  private roundSquare(post: Post, square: Area): void {
    const { outline } = square
    const inwards = signedArea(outline) > 0 ? -1 : 1
    outline.forEach((a, i) => {
      const b = outline[(i + 1) % outline.length]
      alongRow(a, b, POSTS[post].every, 0.5, (spot) =>
        SQUARE_INSETS.some((inset) => {
          const at = rounded(moved(spot, leftOf(direction(a, b)), inwards * inset))
          return inShape(at, square) && this.stand(post, at, KEEP_OUT.all)
        }),
      )
    })
  }

  private plant(park: Area): void {
    const [minX, minZ, maxX, maxZ] = boundsOf(park.outline)
    const spacing = Math.max(GROVE.spacing, Math.sqrt(((maxX - minX) * (maxZ - minZ)) / GROVE.mostCells))
    for (let i = Math.floor(minX / spacing); i * spacing < maxX; i++)
      for (let j = Math.floor(minZ / spacing); j * spacing < maxZ; j++) {
        if (chance(SALT.lawn, Math.floor(i / GROVE.patch), Math.floor(j / GROVE.patch)) < GROVE.lawns) continue
        if (chance(SALT.tree, i, j) > GROVE.filled) continue
        const at = rounded([(i + chance(SALT.x, i, j)) * spacing, (j + chance(SALT.z, i, j)) * spacing])
        if (inShape(at, park)) this.stand('tree', at, KEEP_OUT.wide)
      }
  }

  /** @param share How much of a walk's half width it keeps out of. */
  private stand(post: Post, at: Spot, share: number): boolean {
    const { wall, apart } = POSTS[post]
    const radius = POST_RADIUS[post]
    if (this.obstacles.room(at, at, wall, true) < wall || this.obstacles.room(at, at, radius) < radius) return false
    for (const other of this.taken.within(spanOf(at, at, apart)))
      if (distanceToSegment(at, other.a, other.b) < (other.post === post ? apart : other.metres)) return false
    for (const { index, gap } of this.footpaths.near(at, apart)) {
      const { halfWidth, crossing } = this.footpaths.walks[index]
      if (gap < radius + (crossing ? halfWidth + CLEAR.crossing : Math.max(CLEAR.walk, halfWidth * share))) return false
    }
    if (this.obstacles.isInside(at)) return false
    this[`${post}s`].push(at)
    this.keepClear(at, at, CLEAR.posts, post)
    return true
  }

  private keepClear(a: Spot, b: Spot, metres: number, post?: Post): void {
    this.taken.add({ a, b, metres, post }, spanOf(a, b, metres))
  }
}

/**
 * Offers places along a segment, and others beside each until one is taken. They are where it meets lines that are
 * fixed to the world, so a row is even however its street is cut up.
 */
function alongRow(a: Spot, b: Spot, every: number, phase: number, take: (spot: Spot) => boolean): void {
  const along = direction(a, b)
  const axis = Math.abs(along[0]) >= Math.abs(along[1]) ? 0 : 1
  const end = Math.max(a[axis], b[axis])
  for (let n = Math.ceil(Math.min(a[axis], b[axis]) / every - phase); (n + phase) * every < end; n++) {
    const spot = between(a, b, ((n + phase) * every - a[axis]) / (b[axis] - a[axis]))
    NUDGES.some((nudge) => take(moved(spot, along, nudge)))
  }
}
