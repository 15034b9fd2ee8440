import type { Document, Transform } from '@gltf-transform/core'
import { EXTMeshoptCompression } from '@gltf-transform/extensions'
import { Check } from '../../systems/base/check.js'
import type { Rig } from '../../systems/rig/rig.js'
import { rigViewOf } from '../gltf/view.js'
import type { OptimiseOptions } from '../recipe/recipe.js'
import { quantise } from './quantise.js'
import { limbsOf } from './reach.js'
import type { Reporting } from './report.js'
import { resample } from './resample.js'
import { simplify } from './simplify.js'
import { fitTextures } from './textures.js'
import { dedupe, tidy } from './tidy.js'

export interface OptimiseActorOptions extends OptimiseOptions, Reporting {
  /** Metres in one of the document's units. Default: the most that its height makes likely. */
  unit?: number
}

/** Metres by which clips, and vertex data, may move a posed vertex. The rest of the millimetre is for between keys. */
const TOLERANCE = { clips: 0.7e-3, vertices: 0.15e-3 } as const
/** In heights: how far to each side of a node a prop that hangs on it is looked after. */
const SOCKET = 0.05
const TEXTURE_SIZE = 2048

/** The runtime's guess, unless the file could also be in a usual unit that makes the actor larger. */
export function largestUnit({ height, unit }: Rig): number {
  return Math.max(unit, height < 60 ? 1 : height < 1000 ? 0.01 : 0.001)
}

/** All of `optimiseActor` but the meshopt encoding, whose data the validator cannot read. */
export async function shrink(
  document: Document,
  options: OptimiseOptions & Reporting,
  { height, unit }: Pick<Rig, 'height' | 'unit'>,
): Promise<void> {
  const { meshopt = true, textureSize = TEXTURE_SIZE, triangles } = options
  if (document.getRoot().listTextures().length > 0) tidy(document)
  await fitTextures(document, { ...options, textureSize })
  if (triangles !== undefined) await simplify(document, triangles, options)
  const limbs = limbsOf(document, height * SOCKET)
  resample(document, limbs, TOLERANCE.clips / unit, meshopt)
  if (meshopt) quantise(document, limbs, TOLERANCE.vertices / unit)
  dedupe(document)
}

/** From now on the document is written with meshopt, which loses nothing more. */
export function compress(document: Document): void {
  if (document.getRoot().listAccessors().length === 0) return
  const method = EXTMeshoptCompression.EncoderMethod.QUANTIZE
  document.createExtension(EXTMeshoptCompression).setRequired(true).setEncoderOptions({ method })
}

/**
 * Fits textures, simplifies to a budget, resamples, quantises, dedupes and turns meshopt on. No node, joint, morph or
 * extra is lost, and unless it is simplified no posed vertex moves by 1 mm.
 */
export function optimiseActor(options: OptimiseActorOptions = {}): Transform {
  const check = new Check('optimiseActor')
  for (const name of ['textureSize', 'triangles'] as const)
    if (options[name] !== undefined) check.number(name, options[name], { min: 1 })
  if (options.unit !== undefined) check.number('unit', options.unit, { min: 1e-9 })
  check.oneOf('textureFormat', options.textureFormat ?? 'keep', ['keep', 'png', 'jpeg', 'webp'])
  return async (document) => {
    const { rig } = rigViewOf(document)
    await shrink(document, options, { height: rig.height, unit: options.unit ?? largestUnit(rig) })
    if (options.meshopt ?? true) compress(document)
  }
}
