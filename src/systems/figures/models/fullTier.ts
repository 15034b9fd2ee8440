import type { MeshoptSimplifier } from 'meshoptimizer/simplifier'
import type { Work } from '../../base/work.js'
import { TIER_TRIANGLES } from './model.js'
import type { Piece } from './pieces.js'
import { Raster } from './raster.js'
import { compact, concatenate, weld, withBacks, type Surface } from './tier.js'

export type Simplifier = typeof MeshoptSimplifier

/** The simplifier cannot be paused, so a large mesh is first thinned in bands of this many triangles. */
const BAND = 3000
/** In heights: the error that a band may have doubles with each pass, so that the densest parts give way first. */
const FINE = { first: 0.0002, last: 0.02 } as const
/** A mesh within this multiple of its budget is simplified whole. */
const AT_ONCE = 2
/** How much a vertex's normal, colour, uv and two-sidedness count against its place. */
const WEIGHTS = [0.02, 0.02, 0.02, 0.1, 0.1, 0.1, 0.5, 0.5, 0.01]
/** The simplifier's mark for a seam that must stay one. */
const PROTECT = 2
/** Pixels and views with which the backs that show are searched for. */
const SEARCH = { size: 224, views: 20 } as const
const GOLDEN_ANGLE = 2.399963

export async function loadSimplifier(): Promise<Simplifier> {
  const { MeshoptSimplifier: simplifier } = await import('meshoptimizer/simplifier')
  await simplifier.ready
  return simplifier
}

/** Until the backs are added, a vertex's slot says whether it has one. */
const isTwoSided = ({ paint }: Surface, vertex: number): boolean => paint[vertex * 2] > 0

/** @param within For a band: the error that it may have. Its border is left as it is. */
function simplify(simplifier: Simplifier, surface: Surface, triangles: number, within?: number): Surface {
  const { vertexCount, indices, positions, normals, colors, uvs, paint } = surface
  const attributes = new Float32Array(vertexCount * WEIGHTS.length)
  const locks = new Uint8Array(vertexCount)
  const firsts = simplifier.generatePositionRemap(positions, 3)
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const [at, first] = [vertex * WEIGHTS.length, firsts[vertex]]
    for (let k = 0; k < 3; k++) {
      attributes[at + k] = normals[vertex * 3 + k]
      attributes[at + 3 + k] = colors[vertex * 3 + k]
      if (k < 2) attributes[at + 6 + k] = uvs[vertex * 2 + k]
    }
    attributes[at + 8] = paint[vertex * 2]
    for (let k = 3; k < 8; k++)
      if (attributes[at + k] !== attributes[first * WEIGHTS.length + k]) locks[vertex] = PROTECT
  }
  const attempt = (protect: Uint8Array | null): Uint32Array =>
    simplifier.simplifyWithAttributes(
      indices,
      positions,
      3,
      attributes,
      WEIGHTS.length,
      WEIGHTS,
      protect,
      triangles * 3,
      within ?? Infinity,
      within ? ['Permissive', 'LockBorder', 'ErrorAbsolute'] : ['Permissive', 'RegularizeLight'],
    )[0]
  let kept = attempt(locks)
  if (!within && kept.length > triangles * 3) kept = attempt(null)
  if (!within && kept.length > triangles * 3)
    kept = simplifier.simplifySloppy(kept, positions, 3, null, triangles * 3, 1)[0]
  return compact(surface, kept)
}

function* thinInBands(simplifier: Simplifier, surface: Surface, within: number): Work<Surface> {
  const { indices, positions } = surface
  const levels: number[][] = []
  for (let corner = 0; corner < indices.length; corner += 3) {
    const level = Math.max(Math.floor(positions[indices[corner] * 3 + 1] * 256), 0)
    ;(levels[Math.min(level, 511)] ??= []).push(indices[corner], indices[corner + 1], indices[corner + 2])
  }
  const sorted = new Uint32Array(indices.length)
  levels.reduce((at, level) => (sorted.set(level, at), at + level.length), 0)
  const bands: Surface[] = []
  for (let from = 0; from < sorted.length; from += BAND * 3) {
    yield
    const band = compact(surface, sorted.subarray(from, from + BAND * 3))
    bands.push(simplify(simplifier, band, Math.floor(band.indices.length / 12), within))
  }
  return yield* weld(concatenate(bands))
}

function* reduce(simplifier: Simplifier, surface: Surface, triangles: number): Work<Surface> {
  for (let within = FINE.first; within < FINE.last && surface.indices.length > triangles * 3 * AT_ONCE; within *= 2)
    surface = yield* thinInBands(simplifier, surface, within)
  return surface.indices.length > triangles * 3 ? simplify(simplifier, surface, triangles) : surface
}

/** The two-sided triangles whose backs can be seen, or that touch one whose can. Exporters mark far more than need it. */
function* backsOf(surface: Surface): Work<number[]> {
  const { indices, positions, vertexCount } = surface
  const showsBack = (triangle: number): boolean => isTwoSided(surface, indices[triangle * 3])
  const triangles = Array.from({ length: indices.length / 3 }, (_, i) => i).filter(showsBack)
  const raster = new Raster(SEARCH.size)
  const sightings = new Uint32Array(vertexCount)
  for (let view = 0; view < SEARCH.views && triangles.length > 0; view++) {
    const angle = { round: view * GOLDEN_ANGLE, above: Math.asin((1.6 * view) / SEARCH.views - 0.65) }
    const { seen } = raster.draw(positions, indices, angle, showsBack)
    for (let pixel = 0; pixel < seen.length; pixel++)
      for (let k = 0; k < 3 && seen[pixel] < 0; k++) sightings[indices[(-seen[pixel] - 1) * 3 + k]]++
    yield
  }
  const scoreOf = (triangle: number): number =>
    sightings[indices[triangle * 3]] + sightings[indices[triangle * 3 + 1]] + sightings[indices[triangle * 3 + 2]]
  return triangles.filter((triangle) => scoreOf(triangle) > 3).toSorted((a, b) => scoreOf(b) - scoreOf(a))
}

/** A model's pieces as one mesh within the first tier's budget, whose every slot is 0 and shade 1. */
export function* mergePieces(simplifier: Simplifier, pieces: readonly Piece[]): Work<Surface> {
  const [budget] = TIER_TRIANGLES
  const welded: Surface[] = []
  for (const { surface, twoSided } of pieces) {
    for (let i = 0; i < surface.paint.length; i++) surface.paint[i] = i % 2 === 1 || twoSided ? 1 : 0
    welded.push(yield* weld(surface))
  }
  let surface = yield* reduce(simplifier, concatenate(welded), budget)
  yield
  let backs = yield* backsOf(surface)
  const fronts = surface.indices.length / 3
  if (fronts + backs.length > budget) {
    surface = yield* reduce(simplifier, surface, Math.floor((fronts * budget) / (fronts + backs.length)))
    backs = yield* backsOf(surface)
  }
  const whole = withBacks(surface, backs.slice(0, budget - surface.indices.length / 3))
  for (let i = 0; i < whole.paint.length; i += 2) whole.paint[i] = 0
  return whole
}
