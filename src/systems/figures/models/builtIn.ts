import type { Work } from '../../base/work.js'
import { appearanceOf, type Appearance } from '../../cast/appearance.js'
import { bake } from '../../cast/figure/bake.js'
import { sculptFigure } from '../../cast/figure/figure.js'
import { CAST_HEIGHT } from '../../cast/skeleton.js'
import { best } from '../../rig/joint.js'
import { boundsOf } from './bounds.js'
import { castMotion, type UnboundedMotion } from './castMotion.js'
import { loadSimplifier, type Simplifier } from './fullTier.js'
import { tiersOf } from './lowTiers.js'
import type { FigureModel } from './model.js'
import { castPalettes, slotsFor } from './palettes.js'
import { inSlices } from './slices.js'
import { createSurface, Influences, INFLUENCES, type Surface } from './tier.js'

const BODY_COUNT = 24
/** Each body is the one of this many whose traits those before it have least. */
const AUDITIONS = 2

const traitsOf = (look: Appearance): string[] => [
  look.hair,
  look.top,
  `build ${Math.round(look.frame)}`,
  `${look.bottom} ${Math.round(look.frame)}`,
]

function* chooseLooks(seed: number | string): Work<Appearance[]> {
  const counts = new Map<string, number>()
  const novelty = (look: Appearance): number =>
    -traitsOf(look).reduce((sum, trait) => sum + (counts.get(trait) ?? 0), 0)
  const looks: Appearance[] = []
  for (let i = 0; i < BODY_COUNT; i++) {
    const look = best(
      Array.from({ length: AUDITIONS }, (_, k) => appearanceOf(`${seed} figure ${i} ${k}`)),
      novelty,
    )!
    for (const trait of traitsOf(look)) counts.set(trait, (counts.get(trait) ?? 0) + 1)
    looks.push(look)
    yield
  }
  return looks
}

function* surfaceOf(look: Appearance): Work<Surface> {
  const triangles = sculptFigure(look)
  yield
  const { attributes, index } = bake(triangles, look.palette)
  yield
  const surface = createSurface(attributes.position.count, new Uint32Array(index!.array))
  const [slots, influences] = [slotsFor(look), new Influences()]
  surface.positions.set(attributes.position.array.map((value) => value / CAST_HEIGHT))
  surface.normals.set(attributes.normal.array)
  surface.paint.set(attributes.paint.array)
  for (let vertex = 0; vertex < surface.vertexCount; vertex++) {
    surface.paint[vertex * 2] = slots[surface.paint[vertex * 2]]
    for (let k = vertex * INFLUENCES; k < (vertex + 1) * INFLUENCES; k++)
      influences.add(attributes.skinIndex.array[k], attributes.skinWeight.array[k])
    influences.write(surface, vertex)
  }
  return surface
}

/** The built-in bodies, on the one motion that `move` makes for the first of them. */
export function* builtInBodies(
  simplifier: Simplifier,
  seed: number | string,
  move: (body: Surface) => Work<UnboundedMotion>,
): Work<FigureModel[]> {
  const palettes = yield* castPalettes(seed)
  const bodies: FigureModel['tiers'][] = []
  let reels: UnboundedMotion | undefined
  for (const look of yield* chooseLooks(seed)) {
    const surface = yield* surfaceOf(look)
    reels ??= yield* move(surface)
    bodies.push(yield* tiersOf(simplifier, { surface, atlas: null, reels, palettes }))
    yield
  }
  const motion = { ...reels!, bounds: yield* boundsOf(bodies.flat(), reels!) }
  return bodies.map((tiers, i) => ({ name: `person ${i + 1}`, tiers, atlas: null, motion, palettes }))
}

/** The built-in people of a seed, made a few milliseconds at a time. Once `signal` is aborted, it rejects. */
export async function builtInModels(seed: number | string, signal?: AbortSignal): Promise<FigureModel[]> {
  return inSlices(builtInBodies(await loadSimplifier(), seed, castMotion), signal)
}
