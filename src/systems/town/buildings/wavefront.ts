import type { Spot } from '../../plan/plan.js'
import { Face } from './face.js'
import { areaOf, type Footprint, type Ring } from './footprint.js'

/** An edge of a roof, which moves inward as the roof rises. */
export interface Eave {
  face: Face
  /** 1 for a slope, and 0 for a gable, which stays where it is. */
  speed: number
}

/** What an eave swept: a polygon of (u along it, depth reached). */
export interface Sweep extends Eave {
  outline: Spot[]
}

export interface Wavefront {
  sweeps: Sweep[]
  /** How far it came, and the rings of eaves that were left there. */
  depth: number
  left: Eave[][]
}

interface Front extends Sweep {
  /** Its first corner, and how that moves. */
  at: Spot
  velocity: Spot
  starts: Spot[]
  ends: Spot[]
}

/** Metres. An edge this short has closed. */
const CLOSED = 1e-5
/** Metres of depth by which it stops short of cutting itself in two. */
const CLEARANCE = 0.01
/** The sine of the angle below which a slope and a gable run too nearly in line to meet. */
const IN_LINE = 0.4

const turnOf = (a: Face, b: Face): number => a.z * b.x - a.x * b.z
const alongside = (a: Face, b: Face): boolean => a.x * b.x + a.z * b.z > 0

/** How the corner between two eaves moves, or `null` if they have none. */
function velocityOf(a: Eave, b: Eave): Spot | null {
  const turn = turnOf(a.face, b.face)
  if (Math.abs(turn) < 1e-7)
    return alongside(a.face, b.face) && a.speed === b.speed ? [b.face.z * b.speed, -b.face.x * b.speed] : null
  return [(a.speed * b.face.x - b.speed * a.face.x) / turn, (a.speed * b.face.z - b.speed * a.face.z) / turn]
}

/** Makes a slope of each gable that runs on from one, until there are none. */
function reconcile(ring: Eave[]): void {
  for (let changed = true; changed;) {
    changed = false
    ring.forEach((b, i) => {
      const a = ring.at(i - 1)!
      if (a.speed === b.speed || !alongside(a.face, b.face) || Math.abs(turnOf(a.face, b.face)) > IN_LINE) return
      a.speed = b.speed = 1
      changed = true
    })
  }
}

/** How fast a vector runs along a face, and out from it. */
const along = ({ x, z }: Face, v: Spot): number => v[0] * x + v[1] * z
const outward = ({ x, z }: Face, v: Spot): number => v[1] * x - v[0] * z
const between = (a: Spot, b: Spot): Spot => [b[0] - a[0], b[1] - a[1]]

/** The depth from now at which an edge next closes, and at which a corner next runs into an edge. */
function nextEvents(rings: Front[][]): { close: number; split: number } {
  let [close, split] = [Infinity, Infinity]
  const corners = rings.flat()
  for (const ring of rings) {
    ring.forEach((edge, i) => {
      const [next, { face }] = [ring[(i + 1) % ring.length], edge]
      const length = along(face, between(edge.at, next.at))
      const growth = along(face, between(edge.velocity, next.velocity))
      if (growth < -1e-9) close = Math.min(close, Math.max(length / -growth, 0))
      // A neighbour's far corner can reach this edge only as the neighbour closes.
      const own = [ring.at(i - 1), edge, next, ring[(i + 2) % ring.length]]
      for (const corner of corners) {
        const approach = outward(face, corner.velocity) + edge.speed
        if (approach < 1e-9 || own.includes(corner)) continue
        const offset = between(edge.at, corner.at)
        const time = -outward(face, offset) / approach
        if (time < -CLOSED || time >= split) continue
        const u = along(face, offset) + along(face, between(edge.velocity, corner.velocity)) * time
        if (u > -CLOSED && u < length + growth * time + CLOSED) split = time
      }
    })
  }
  return { close, split }
}

/**
 * Moves the eaves of a footprint inward together, which traces the faces of its roof. It stops at `limit`, or where the
 * footprint would fall in two. What is left then can be covered flat, so every roof is closed.
 */
export function advance(eaves: readonly (readonly Eave[])[], limit: number): Wavefront {
  let rings = eaves.map((ring) =>
    ring.map((eave): Front => ({ ...eave, outline: [], starts: [], ends: [], at: eave.face.from, velocity: [0, 0] })),
  )
  const all = rings.flat()
  let depth = 0
  const mark = (before: Front, after: Front): void => {
    before.ends.push([before.face.locate(after.at)[0], depth])
    after.starts.push([after.face.locate(after.at)[0], depth])
  }
  const markAll = (ring: Front[]): void => ring.forEach((edge, i) => mark(ring.at(i - 1)!, edge))
  const aim = (edge: Front, i: number, ring: Front[]): boolean => {
    const velocity = velocityOf(ring.at(i - 1)!, edge)
    if (velocity) edge.velocity = velocity
    return velocity !== null
  }
  rings.forEach(reconcile)
  rings.forEach(markAll)

  for (let round = 0; round < all.length && rings.length > 0 && rings.every((ring) => ring.every(aim)); round++) {
    const { close, split } = nextEvents(rings)
    const blocked = split < close - CLOSED
    const step = Math.min(blocked ? Math.max(split - CLEARANCE, 0) : close, limit - depth)
    depth += step
    for (const edge of rings.flat())
      edge.at = [edge.at[0] + edge.velocity[0] * step, edge.at[1] + edge.velocity[1] * step]
    if (blocked || step < close) break

    rings = rings.map((ring) => {
      const open = ring.map((edge, i) => along(edge.face, between(edge.at, ring[(i + 1) % ring.length].at)) > CLOSED)
      ring.forEach((edge, i) => (open[i] && open.at(i - 1)) || mark(ring.at(i - 1)!, edge))
      return ring.filter((_, i) => open[i])
    })
    for (const ring of rings) if (ring.length < 3) markAll(ring)
    rings = rings.filter((ring) => ring.length >= 3)
    if (split < close + CLOSED) break
  }
  rings.forEach(markAll)

  const left = rings.map((ring) =>
    ring
      .map(({ at, speed }, i) => ({ face: new Face(at, ring[(i + 1) % ring.length].at), speed }))
      .filter(({ face }) => face.length > CLOSED),
  )
  const sweeps = all.map(({ face, speed, starts, ends }) => ({ face, speed, outline: [...ends, ...starts.reverse()] }))
  return { sweeps, depth, left: left.length > 0 && areaOf(ringOf(left[0])) > CLOSED ? left : [] }
}

export const ringOf = (eaves: readonly Eave[]): Ring => eaves.map(({ face }) => face.from)

export const facesOf = (footprint: Footprint): Face[][] =>
  footprint.map((ring) => ring.map((spot, i) => new Face(spot, ring[(i + 1) % ring.length])))
