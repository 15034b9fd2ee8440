import { clamp } from '../../base/math.js'
import type { Walk } from '../../plan/layout.js'
import type { Spot } from '../../plan/plan.js'
import { wallsOf, type Barriers, type Capsule } from './barriers.js'
import { draw, mix, STREAM } from './chance.js'
import { MARGIN, type Walks } from './network.js'
import { check, sizeOf } from './options.js'
import type { CrowdArea } from './types.js'
import { lengthOf } from './units.js'

/** Hubs along the side of a square area, the metres between them at the least and the most, and their number at most. */
const HUBS = { across: 6, least: 1.2, most: 22, limit: 900 } as const
/** In spacings: how far a hub strays from its grid point, how far it links, and half of a link's width at most. */
const JITTER = 0.4
const LINK = 2.4
const WIDTH = 0.45
/** Hubs that each links to, of the nearest that it can see. */
const LINKS = 12
/** Metres from a corner to the hub that leads round it: the first of these that fits. */
const INSETS = [1.5, 0.8, 0.4]
/** Metres of half width that the narrowest link needs. */
const NARROWEST = 0.22
/** The busiest link draws this many times as many as the quietest, which makes streams. */
const CONTRAST = 4
/** Metres that a hub at a corner stands for. Corners closer together share one. */
const CORNER_GAP = 1

function encloses(ring: readonly Spot[], [x, z]: Spot): boolean {
  let inside = false
  for (const [[ax, az], [bx, bz]] of wallsOf(ring))
    if (az > z !== bz > z && x < ax + ((bx - ax) * (z - az)) / (bz - az)) inside = !inside
  return inside
}

function distanceTo(point: Spot, a: Spot, b: Spot): number {
  const [x, z, alongX, alongZ] = [point[0] - a[0], point[1] - a[1], b[0] - a[0], b[1] - a[1]]
  const share = clamp((x * alongX + z * alongZ) / (alongX * alongX + alongZ * alongZ) || 0, 0, 1)
  return lengthOf(x - alongX * share, z - alongZ * share)
}

/** Metres between the nearest wall and a line that crosses none. */
function clearanceOf(walls: readonly Capsule[], a: Spot, b: Spot): number {
  let least = Infinity
  for (const [from, to] of walls)
    least = Math.min(least, distanceTo(from, a, b), distanceTo(a, from, to), distanceTo(b, from, to))
  return least
}

/** The points to try for the hub of a corner, along the line that halves it, to both sides. */
function besideCorner(ring: readonly Spot[], i: number): Spot[] {
  const [x, z] = ring[i]
  const [before, after] = [ring.at(i - 1)!, ring[(i + 1) % ring.length]].map(([a, b]) => Math.atan2(b - z, a - x))
  const middle = (before + after) / 2
  return INSETS.flatMap((inset) => [inset, -inset]).map((d) => [x + Math.cos(middle) * d, z + Math.sin(middle) * d])
}

/**
 * Wide, unmarked walks across open ground: between hubs on a loose grid, and round every corner. People then cross
 * a square as they walk a town, and the lanes of these walks are its streams.
 */
export function walksAcross({ outline, holes }: Required<CrowdArea>, barriers: Barriers, seed: number): Walks {
  const rings = [outline, ...holes]
  const walls = rings.flatMap(wallsOf)
  const fits = (spot: Spot, room: number): boolean =>
    encloses(outline, spot) && !holes.some((hole) => encloses(hole, spot)) && clearanceOf(walls, spot, spot) >= room
  const [[minX, width], [minZ, depth]] = [0, 1].map((axis) => {
    const values = outline.map((corner) => corner[axis]).toSorted((a, b) => a - b)
    return [values[0], values.at(-1)! - values[0]]
  })
  const wanted = clamp(Math.sqrt(sizeOf(outline)) / HUBS.across, HUBS.least, HUBS.most)
  const spacing = Math.max(wanted, Math.sqrt((width * depth) / HUBS.limit))
  const [columns, rows] = [width, depth].map((side) => Math.round(side / spacing) || 1)

  const corners: Spot[] = []
  for (let cell = 0; cell < columns * rows; cell++) {
    const stray = (axis: number): number => 0.5 + (draw(mix(seed, cell), STREAM.spot, axis) - 0.5) * JITTER
    const [column, row] = [(cell % columns) + stray(0), Math.floor(cell / columns) + stray(1)]
    const spot: Spot = [minX + (column * width) / columns, minZ + (row * depth) / rows]
    if (fits(spot, Math.min(spacing / 4, 1))) corners.push(spot)
  }
  for (const ring of rings)
    for (let i = 0; i < ring.length; i++) {
      const spot = besideCorner(ring, i).find((each) => fits(each, distanceTo(each, ring[i], ring[i]) / 1.6))
      if (spot && !corners.some((other) => distanceTo(other, spot, spot) < CORNER_GAP / 2)) corners.push(spot)
    }

  const walks: Walk[] = []
  const linked = new Set<number>()
  const groups = corners.map((_, i) => i)
  const groupOf = (i: number): number => (groups[i] === i ? i : (groups[i] = groupOf(groups[i])))
  const link = (a: number, b: number): boolean => {
    const [from, to] = [Math.min(a, b), Math.max(a, b)]
    if (linked.has(from * corners.length + to)) return true
    if (barriers.between(...corners[from], ...corners[to])) return false
    const halfWidth = Math.min(clearanceOf(walls, corners[from], corners[to]), spacing * WIDTH + MARGIN)
    if (halfWidth < NARROWEST) return false
    linked.add(from * corners.length + to)
    groups[groupOf(to)] = groupOf(from)
    // Narrow links would otherwise bunch people at the corners that they lead to.
    const bustle = halfWidth ** 1.5 * CONTRAST ** draw(mix(seed, from), STREAM.lane, to)
    walks.push({ from, to, halfWidth, crossing: false, bustle })
    return true
  }
  const othersOf = (a: number, wants: (b: number, distance: number) => boolean): number[] => {
    const distances = corners.map(([x, z]) => lengthOf(x - corners[a][0], z - corners[a][1]))
    return [...corners.keys()]
      .filter((b) => b !== a && wants(b, distances[b]))
      .toSorted((p, q) => distances[p] - distances[q])
  }
  for (const a of corners.keys()) {
    let made = 0
    for (const b of othersOf(a, (_, distance) => distance < LINK * spacing)) if (made < LINKS && link(a, b)) made++
  }
  // A long passage has no hub of the grid in it.
  for (const a of corners.keys())
    for (const b of othersOf(a, (other) => groupOf(other) !== groupOf(a)).slice(0, LINKS))
      if (groupOf(a) !== groupOf(b)) link(a, b)
  if (walks.length === 0)
    check.refuse('area.outline', outline, 'It leaves no room to walk. Widen it, or shrink its holes.')
  return { corners, walks }
}
