import { clamp, smoothstep } from '../../base/math.js'
import type { Work } from '../../base/work.js'
import type { Reels } from './bakeMotion.js'
import { coatOf } from './coat.js'
import type { Simplifier } from './fullTier.js'
import { Likeness } from './likeness.js'
import { TIER_TRIANGLES, type FigureAtlas, type FigureModel, type FigureTier, type Palettes } from './model.js'
import { outlineOf, thin, wrap } from './outline.js'
import { repaint } from './repaint.js'
import { smoothNormals, toTier, type Surface } from './tier.js'

/** The share of a tier's triangles that is kept for backs, where simplifying has left a hole or a flap. */
const SPARE = 0.05
/** Pixels of a back that must show before it earns a triangle. */
const LEAST_BACK = 3
/** In heights: how far from the crown and the soles a body is stretched to meet them. */
const STRETCH = 0.14
/** In heights: a trial swelling, from which the right one is worked out, and the most that is allowed. */
const SWELL = { trial: 0.004, most: 0.04 } as const
/** The share of a silhouette that may be wrong before a figure is tried again, wrapped in one skin. */
const ILL_FITTING = 0.3

export interface Original {
  readonly surface: Surface
  readonly atlas: FigureAtlas | null
  readonly reels: Reels
  readonly palettes: Palettes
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

/** A mesh with the backs that show and the original's height and bulk, and the share of its silhouette that is wrong. */
function* fit(fronts: Surface, likeness: Likeness, budget: number): Work<{ low: Surface; error: number }> {
  const heights = heightsOf(likeness.surface)
  smoothNormals(fronts, fronts.indices)
  yield
  const [plain, trial] = [0, SWELL.trial].map((by) => likeness.match(swollen(fronts, by, heights)))
  const by = clamp((SWELL.trial * (1 - plain.cover)) / (trial.cover - plain.cover), -SWELL.most, SWELL.most) || 0
  yield
  const corners = [...plain.backs.keys()]
    .filter((triangle) => plain.backs[triangle] >= LEAST_BACK)
    .toSorted((a, b) => plain.backs[b] - plain.backs[a])
    .slice(0, budget - plain.backs.length)
    .flatMap((triangle) => [2, 1, 0].map((k) => fronts.indices[triangle * 3 + k]))
  const indices = new Uint32Array([...fronts.indices, ...corners])
  return { low: { ...swollen(fronts, by, heights), indices }, error: Math.min(plain.error, trial.error) }
}

/** All three tiers of a figure. The simpler two are fitted to how the first looks as it stands and walks. */
export function* tiersOf(simplifier: Simplifier, original: Original): Work<FigureModel['tiers']> {
  const { surface, atlas, reels, palettes } = original
  const likeness = yield* Likeness.of(surface, reels, yield* coatOf(surface, atlas))
  const outline = outlineOf(simplifier, likeness, palettes)
  const full = toTier(surface)
  function* tierOf(budget: number): Work<FigureTier> {
    if (surface.indices.length <= budget * 3) return full
    const attempt = (from: Surface): ReturnType<typeof fit> =>
      fit(thin(simplifier, from, reels, Math.round(budget * (1 - SPARE))), likeness, budget)
    yield
    let best = yield* attempt(outline)
    if (best.error > ILL_FITTING) {
      const wrapped = yield* attempt(yield* wrap(simplifier, outline))
      if (wrapped.error < best.error) best = wrapped
    }
    return toTier(yield* repaint(best.low, likeness, palettes))
  }
  return [full, yield* tierOf(TIER_TRIANGLES[1]), yield* tierOf(TIER_TRIANGLES[2])]
}
