import type { Document } from '@gltf-transform/core'
import { messageOf, show } from '../../systems/base/errors.js'
import { guessUnit } from '../../systems/rig/frame.js'
import type { ActorFacts } from '../build/manifest.js'
import type { Workshop } from '../build/workshop.js'
import { rigViewOf } from '../gltf/view.js'
import type { OptimiseOptions, RecipeActor } from '../recipe/recipe.js'
import { labelClips, readClips } from './clips.js'
import { factsOf } from './facts.js'
import { compress, largestUnit, shrink } from './optimise.js'
import { repair } from './repair.js'
import { sourceOf, type Reporting } from './report.js'
import { scaleDocument } from './scale.js'
import { fitTextures } from './textures.js'
import { tidy } from './tidy.js'
import { writeValid } from './validate.js'

export interface Finishing {
  spec: RecipeActor
  options: OptimiseOptions
  keepRaw?: boolean
}

export interface Finished {
  glb: Uint8Array
  /** As it was before it was optimised. */
  raw: Uint8Array | null
  facts: ActorFacts
}

/** What the rig is called here. It has no meaning that a nameless clip could take. */
const NAME = 'the model'

async function finish(
  document: Document,
  { spec, options, keepRaw }: Finishing,
  reporting: Reporting,
): Promise<Finished> {
  const { bones, height, motionIds } = spec
  const rig = await repair(document, { ...reporting, bones }, NAME)
  labelClips(document, { ...reporting, motionIds })
  if (height) scaleDocument(document, height / rig.height)
  const size = height
    ? { height, unit: Math.max(guessUnit(height), 1) }
    : { height: rig.height, unit: largestUnit(rig) }
  let raw: Uint8Array | null = null
  if (keepRaw) {
    tidy(document)
    await fitTextures(document, reporting)
    readClips(document, rigViewOf(document, NAME))
    tidy(document)
    raw = await writeValid(document)
  }
  await shrink(document, { ...options, ...reporting }, size)
  const facts = factsOf(document, rigViewOf(document, NAME))
  const plain = await writeValid(document)
  if (options.meshopt === false) return { glb: plain, raw, facts }
  compress(document)
  return { glb: await writeValid(document), raw, facts }
}

/** Takes an actor through every step, and gives its validated GLB. The document is used up. */
export async function finishActor(document: Document, finishing: Finishing, workshop: Workshop): Promise<Finished> {
  try {
    return await finish(document, finishing, {
      onRepair: (what) => workshop.repair(what),
      onWarning: (problem) => workshop.warn(problem),
    })
  } catch (cause) {
    // A field of the wrong type gets past the reader.
    if (cause instanceof TypeError)
      throw new Error(
        `${show(sourceOf(finishing.spec))} holds what cannot be read (${cause.message}). Export it again.`,
        { cause },
      )
    const problem = messageOf(cause)
      .replace(`${NAME}: `, '')
      .replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase())
    throw new Error(`${show(sourceOf(finishing.spec))}: ${problem}`, { cause })
  }
}
