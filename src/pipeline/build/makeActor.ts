import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Document } from '@gltf-transform/core'
import { messageOf } from '../../systems/base/errors.js'
import type { RecipeActor } from '../recipe/recipe.js'
import type { Variant } from '../recipe/roster.js'
import { addClips } from '../sources/clips.js'
import { openDoll } from '../sources/doll/openDoll.js'
import { openModel } from '../sources/model.js'
import { openSidecar } from '../sources/sidecar/openSidecar.js'
import { finishActor } from '../steps/finish.js'
import { keyOf } from './cache.js'
import { DiskWorkshop, hashOf } from './diskWorkshop.js'
import { rawNameOf, reasonsOf, type ManifestEntry } from './manifest.js'
import type { Workshop } from './workshop.js'

/** Plain data, so that it can go to a worker. */
export interface Job {
  readonly variant: Variant
  readonly keepRaw: boolean
  /** Where its sources are, and where it is written until the whole build is done. */
  readonly folder: string
  readonly staging: string
}

export type Outcome = { entry: ManifestEntry } | { problem: string }

function open({ model, mesh, rig, doll, appearance }: RecipeActor, workshop: Workshop): Promise<Document> {
  if (doll) return openDoll(doll, appearance!, workshop)
  return mesh ? openSidecar(mesh, rig!, workshop) : openModel(model!, workshop)
}

async function put(path: string, bytes: Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true })
  await writeFile(path, bytes, { flush: true })
}

/** Builds one variant. It never rejects. */
export async function makeActor({ variant, keepRaw, folder, staging }: Job): Promise<Outcome> {
  const { id, actor, file, spec, options } = variant
  const workshop = new DiskWorkshop(folder)
  try {
    const document = await open(spec, workshop)
    await addClips(document, spec, workshop)
    const { glb, raw, facts } = await finishActor(document, { spec, options, keepRaw }, workshop)
    const rawFile = raw ? rawNameOf(file) : undefined
    await put(join(staging, file), glb)
    if (raw) await put(join(staging, rawFile!), raw)
    const { sources, warnings, repairs } = workshop
    const source = spec.doll ? 'doll' : spec.mesh ? 'sidecar' : 'model'
    const reasons = reasonsOf(spec)
    const key = keyOf(variant, keepRaw, sources)
    const shipped = { file, raw: rawFile, bytes: glb.length, hash: hashOf(glb) }
    return {
      entry: { id, actor, source, ...shipped, ...facts, ...reasons, warnings, repairs, sources, key },
    }
  } catch (error) {
    return { problem: messageOf(error).replace(/^backlot: /, '') }
  }
}
