import type { Document, Primitive } from '@gltf-transform/core'
import { startsWith } from '../../../systems/model/sniff.js'
import type { Workshop } from '../../build/workshop.js'
import { openModel } from '../model.js'
import { openObj } from './obj/openObj.js'

export interface OpenMesh {
  document: Document
  /** For an OBJ, how many `v` lines it has, and which of them each vertex is. */
  listing?: { count: number; ordinals: ReadonlyMap<Primitive, ArrayLike<number>> }
}

/** Opens an OBJ, which has no signature and so is told by its name, or any model. */
export async function openMesh(path: string, workshop: Workshop): Promise<OpenMesh> {
  if (/\.obj$/i.test(path)) {
    const bytes = await workshop.read(path)
    if (!startsWith(bytes, 'glTF')) return openObj(bytes, path, workshop)
  }
  return { document: await openModel(path, workshop) }
}
