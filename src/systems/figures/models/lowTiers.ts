import { clamp, smoothstep } from '../../base/math.js'
import type { Work } from '../../base/work.js'
import { FIGURE_CLIPS, type FigureClip } from '../poses.js'
import type { Reels } from './bakeMotion.js'
import { coatOf } from './coat.js'
import type { Simplifier } from './fullTier.js'
import { Likeness } from './likeness.js'
import { MATRIX_FLOATS, TIER_TRIANGLES, type FigureAtlas, type FigureModel, type Palettes } from './model.js'
import { repaint } from './repaint.js'
import { compact, skinned, smoothNormals, toTier, withBacks, type Surface } from './tier.js'

/** How much a vertex's colour counts against its place, and how much the way that it goes when the figure bends. */
const WEIGHTS = { color: 0.15, bend: 0.7 } as const
const BENT: readonly [FigureClip, number][] = [
  ['sit', 0],
  ['run', 0],
]
/** The share of a tier's triangles that is kept for backs, where simplifying has left a hole or a flap. */
const SPARE = 0.04
/** In heights: how far from the crown and the soles a body is stretched to meet them. */
const STRETCH = 0.14
/** In heights: a trial swelling, from which the right one is worked out, and the most that is allowed. */
const SWELL = { trial: 0.004, most: 0.02 } as const

export interface Original {
  readonly surface: Surface
  readonly atlas: FigureAtlas | null
  readonly reels: Reels
  readonly palettes: Palettes
}

/** One vertex at each place, with what the simplifier should keep of it. */
function outline(
  simplifier: Simplifier,
  { surface, reels, palettes }: Original,
  solid: Uint32Array,
  coat: Float32Array,
) {
  const firsts = simplifier.generatePositionRemap(surface.positions, 3)
  const shape = { ...surface, colors: new Float32Array(surface.colors.length), paint: surface.paint.slice() }
  const counts = new Float32Array(surface.vertexCount)
  const corners: number[] = []
  const known = new Set<number>()
  for (const triangle of solid) {
    const [a, b, c] = [0, 1, 2].map((k) => firsts[surface.indices[triangle * 3 + k]])
    const [least, most] = [Math.min(a, b, c), Math.max(a, b, c)]
    const key = (least * 2 ** 16 + most) * 2 ** 16 + a + b + c - least - most
    // A back lies on its front, and the pair would look to the simplifier like a closed shape.
    if (known.has(key)) continue
    known.add(key)
    corners.push(a, b, c)
    const slot = surface.paint[surface.indices[triangle * 3] * 2]
    for (const vertex of [a, b, c]) {
      counts[vertex]++
      for (let k = 0; k < 3; k++) {
        const value = Math.sqrt(coat[triangle * 4 + k] * palettes.colors[slot * 4 + k])
        shape.colors[vertex * 3 + k] += (value - shape.colors[vertex * 3 + k]) / counts[vertex]
      }
    }
  }
  const welded = compact(shape, Uint32Array.from(corners))
  const bends = BENT.map(([name]) => {
    const frame = reels.clips[FIGURE_CLIPS.indexOf(name)].firstFrame
    return skinned(welded, reels.matrices, frame * reels.boneCount * MATRIX_FLOATS)
  })
  const lists = [welded.colors, ...bends]
  const attributes = new Float32Array(welded.vertexCount * lists.length * 3)
  for (let i = 0; i < attributes.length; i++)
    attributes[i] = lists[Math.floor(i / 3) % lists.length][Math.floor(i / 3 / lists.length) * 3 + (i % 3)]
  const weights = lists.flatMap((_, i) => Array<number>(3).fill(i === 0 ? WEIGHTS.color : WEIGHTS.bend))
  return { welded, attributes, weights }
}

function simplify(
  simplifier: Simplifier,
  { welded, attributes, weights }: ReturnType<typeof outline>,
  triangles: number,
): Surface {
  const [indices, positions] = [welded.indices.slice(), welded.positions.slice()]
  const [count] = simplifier.simplifyWithUpdate(
    indices,
    positions,
    3,
    attributes.slice(),
    weights.length,
    weights,
    null,
    triangles * 3,
    0.2,
    ['Prune', 'RegularizeLight'],
  )
  let kept: Uint32Array = indices.subarray(0, count)
  if (count > triangles * 3) kept = simplifier.simplifySloppy(kept, positions, 3, null, triangles * 3, 1)[0]
  const low = compact({ ...welded, positions }, kept)
  smoothNormals(low, low.indices)
  return low
}

function heightsOf({ positions }: Surface): [number, number] {
  let [sole, crown] = [Infinity, -Infinity]
  for (let at = 1; at < positions.length; at += 3) {
    sole = Math.min(sole, positions[at])
    crown = Math.max(crown, positions[at])
  }
  return [sole, crown]
}

/** Pushes a body out along its normals, and then brings its soles and its crown to those of the original. */
function swollen(low: Surface, by: number, [sole, crown]: [number, number]): Surface {
  const grown = { ...low, positions: low.positions.map((value, i) => value + low.normals[i] * by) }
  const [bottom, top] = heightsOf(grown)
  const { positions } = grown
  for (let at = 1; at < positions.length; at += 3)
    positions[at] +=
      (sole - bottom) * smoothstep(bottom + STRETCH, bottom, positions[at]) +
      (crown - top) * smoothstep(top - STRETCH, top, positions[at])
  return grown
}

/** All three tiers of a figure. The simpler two are fitted to how the first looks as it stands and walks. */
export function* tiersOf(simplifier: Simplifier, original: Original): Work<FigureModel['tiers']> {
  const { surface, atlas, reels, palettes } = original
  const coat = yield* coatOf(surface, atlas)
  const all = Uint32Array.from({ length: surface.indices.length / 3 }, (_, triangle) => triangle)
  const likeness = yield* Likeness.of(
    surface,
    reels,
    coat,
    all.filter((triangle) => coat[triangle * 4 + 3] > 0.4),
  )
  const shape = outline(simplifier, original, likeness.solid, coat)
  const heights = heightsOf(surface)
  const tiers = [toTier(surface)]
  for (const budget of TIER_TRIANGLES.slice(1)) {
    if (all.length <= budget) {
      tiers.push(tiers[0])
      continue
    }
    yield
    const fronts = simplify(simplifier, shape, Math.round(budget * (1 - SPARE)))
    yield
    const low = withBacks(fronts, likeness.backsOf(fronts).slice(0, budget - fronts.indices.length / 3))
    // A back has normals of its own, but must swell with its front.
    const outward = { ...low, normals: low.normals.map((value, i) => (i < fronts.normals.length ? value : -value)) }
    const [plain, trial] = [0, SWELL.trial].map((by) => likeness.coverOf(swollen(outward, by, heights)))
    const by = clamp((SWELL.trial * (1 - plain)) / (trial - plain), -SWELL.most, SWELL.most) || 0
    yield
    tiers.push(toTier(repaint({ ...swollen(outward, by, heights), normals: low.normals }, likeness, palettes)))
  }
  return [tiers[0], tiers[1], tiers[2]]
}
