import { appearanceOf, type Appearance } from '../../cast/appearance.js'
import { createPersonGeometry } from '../../cast/person.js'
import { CAST_HEIGHT } from '../../cast/skeleton.js'
import { boundsOf } from './bounds.js'
import { castMotion } from './castMotion.js'
import type { FigureModel } from './model.js'
import { castPalettes, slotsFor } from './palettes.js'
import { inSlices, type Work } from './slices.js'
import { createSurface, Influences, INFLUENCES, toTier, compact, type Surface } from './tier.js'

const BODY_COUNT = 24

function surfaceOf(look: Appearance): Surface {
  const { attributes, index } = createPersonGeometry(look)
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

export async function builtInModels(seed: number | string, signal?: AbortSignal): Promise<FigureModel[]> {
  const { MeshoptSimplifier } = await import('meshoptimizer/simplifier')
  await MeshoptSimplifier.ready
  function* make(): Work<FigureModel[]> {
    const bodies: FigureModel['tiers'][] = []
    for (let i = 0; i < BODY_COUNT; i++) {
      const full = surfaceOf(appearanceOf(`${seed} figure ${i}`))
      yield
      const simpler = (triangles: number) =>
        toTier(
          compact(
            full,
            MeshoptSimplifier.simplifyWithAttributes(
              full.indices,
              full.positions,
              3,
              full.normals,
              3,
              [0.01, 0.01, 0.01],
              null,
              triangles * 3,
              0.1,
              ['Permissive', 'Prune'],
            )[0],
          ),
        )
      bodies.push([toTier(full), simpler(450), simpler(130)])
      yield
    }
    const moves = yield* castMotion()
    const motion = { ...moves, bounds: yield* boundsOf(bodies.flat(), moves) }
    const palettes = yield* castPalettes(seed)
    return bodies.map((tiers, i) => ({ name: `person ${i + 1}`, tiers, atlas: null, motion, palettes }))
  }
  return inSlices(make(), signal)
}
