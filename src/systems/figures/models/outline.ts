import type { Work } from '../../base/work.js'
import { FIGURE_CLIPS, type FigureClip } from '../poses.js'
import type { Reels } from './bakeMotion.js'
import type { Simplifier } from './fullTier.js'
import type { Likeness } from './likeness.js'
import { MATRIX_FLOATS, type Palettes } from './model.js'
import { compact, gather, skinned, type Surface } from './tier.js'

/** How much a vertex's colour counts against its place, and how much where it goes in each of `BENT`. */
const WEIGHTS = { color: 0.15, bend: 0.7 } as const
/** Poses that bend the knees and the elbows, so that those keep some vertices. */
const BENT: readonly FigureClip[] = ['sit', 'run']
/** In heights: the furthest that simplifying may move a surface. */
const MOST_ERROR = 0.2
/** Cells along the longest side of the grid in which a figure is wrapped. */
const WRAP_CELLS = 56
const VERTICES_A_STEP = 64

/**
 * A figure's shape with no seams: one vertex at each place, and no backs. Its `colors` hold the root of each vertex's
 * colour in the first palette.
 */
export function outlineOf(simplifier: Simplifier, { surface, solid, coat }: Likeness, palettes: Palettes): Surface {
  const { indices, paint, vertexCount } = surface
  const firsts = simplifier.generatePositionRemap(surface.positions, 3)
  const colors = new Float32Array(vertexCount * 3)
  const counts = new Float32Array(vertexCount)
  const corners: number[] = []
  const known = new Set<number>()
  for (const triangle of solid) {
    const a = firsts[indices[triangle * 3]]
    const b = firsts[indices[triangle * 3 + 1]]
    const c = firsts[indices[triangle * 3 + 2]]
    const key = (Math.min(a, b, c) * vertexCount + Math.max(a, b, c)) * 3 * vertexCount + a + b + c
    // A back lies on its front, and the pair would look to the simplifier like a closed shape.
    if (known.has(key)) continue
    known.add(key)
    const slot = paint[indices[triangle * 3] * 2]
    for (let corner = corners.push(a, b, c) - 3; corner < corners.length; corner++) {
      const vertex = corners[corner]
      counts[vertex]++
      for (let k = 0; k < 3; k++) {
        const value = Math.sqrt(coat[triangle * 4 + k] * palettes.colors[slot * 4 + k])
        colors[vertex * 3 + k] += (value - colors[vertex * 3 + k]) / counts[vertex]
      }
    }
  }
  return compact({ ...surface, colors }, new Uint32Array(corners))
}

/** One closed skin round an outline, for a figure of so many loose parts that each would shrink to nothing. */
export function* wrap(simplifier: Simplifier, outline: Surface): Work<Surface> {
  const from = outline.positions
  const corners = simplifier.remesh(outline.indices, from, 3, WRAP_CELLS, ['Solve'])
  yield
  const firsts = simplifier.generatePositionRemap(corners, 3)
  const places = new Uint32Array(firsts.length)
  const [nearest, positions]: number[][] = [[], []]
  for (let corner = 0; corner < firsts.length; corner++) {
    if (firsts[corner] !== corner) continue
    const [x, y, z] = corners.subarray(corner * 3, corner * 3 + 3)
    let best = 0
    for (let at = 0, least = Infinity; at < from.length; at += 3) {
      const distance = (from[at] - x) ** 2 + (from[at + 1] - y) ** 2 + (from[at + 2] - z) ** 2
      if (distance >= least) continue
      least = distance
      best = at / 3
    }
    positions.push(x, y, z)
    places[corner] = nearest.push(best) - 1
    if (nearest.length % VERTICES_A_STEP === 0) yield
  }
  const indices = firsts.map((first) => places[first])
  return { ...gather(outline, nearest, indices), positions: new Float32Array(positions) }
}

/** An outline with at most so many triangles. Its vertices move to where they keep its bulk. */
export function thin(simplifier: Simplifier, outline: Surface, reels: Reels, triangles: number): Surface {
  const { clips, matrices, boneCount } = reels
  const starts = BENT.map((name) => clips[FIGURE_CLIPS.indexOf(name)].firstFrame * boneCount * MATRIX_FLOATS)
  const lists = [outline.colors, ...starts.map((start) => skinned(outline, matrices, start))]
  const weights = lists.flatMap((_, i) => Array<number>(3).fill(i === 0 ? WEIGHTS.color : WEIGHTS.bend))
  const stride = weights.length
  const attributes = new Float32Array(outline.vertexCount * stride)
  lists.forEach((list, i) => {
    for (let vertex = 0; vertex < outline.vertexCount; vertex++)
      for (let k = 0; k < 3; k++) attributes[vertex * stride + i * 3 + k] = list[vertex * 3 + k]
  })
  const [indices, positions] = [outline.indices.slice(), outline.positions.slice()]
  const target = Math.min(triangles * 3, indices.length)
  const [count] = simplifier.simplifyWithUpdate(
    indices,
    positions,
    3,
    attributes,
    stride,
    weights,
    null,
    target,
    MOST_ERROR,
    ['Prune', 'RegularizeLight'],
  )
  const kept = indices.subarray(0, count)
  const fits = count <= target ? kept : simplifier.simplifySloppy(kept, positions, 3, null, target, 1)[0]
  return compact({ ...outline, positions }, fits)
}
