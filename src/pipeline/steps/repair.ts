import type { Document, Transform } from '@gltf-transform/core'
import type { BoneMap } from '../../systems/rig/boneMap.js'
import type { Rig } from '../../systems/rig/rig.js'
import { floatsOf, layersOf, primitivesOf } from '../gltf/arrays.js'
import { rigViewOf, type RigView } from '../gltf/view.js'
import { bindInScene } from './bindPose.js'
import { repairClips } from './repairClips.js'
import { repairMeshes } from './repairMeshes.js'
import { repairTree } from './repairTree.js'
import type { Reporting } from './report.js'
import { limitWeights } from './weights.js'

export interface RepairOptions extends Reporting {
  /** Overrides any part of the bone map. The whole map then goes into the nodes' extras, where `<Actor>` reads it. */
  bones?: BoneMap
}

const PACKING = /draco_mesh_compression|meshopt_compression|mesh_quantization|accessor_float/

/** Takes off the packing that a source came in. */
function unpack(document: Document): void {
  const packings = document
    .getRoot()
    .listExtensionsUsed()
    .filter(({ extensionName }) => PACKING.test(extensionName))
  for (const packing of packings) packing.dispose()
  for (const layer of primitivesOf(document).flatMap(layersOf))
    for (const semantic of layer.listSemantics()) {
      const accessor = layer.getAttribute(semantic)!
      if (/^(POSITION|NORMAL|TANGENT|TEXCOORD_)/.test(semantic))
        accessor.setArray(floatsOf(accessor)).setNormalized(false)
    }
}

function markBones({ rig, objects }: RigView): void {
  const roles = new Map(Object.entries(rig.bones).map(([bone, joint]) => [joint.node, bone]))
  for (const [node, object] of objects) {
    const { humanBone: _, ...extras } = node.getExtras()
    node.setExtras(roles.has(object) ? { ...extras, humanBone: roles.get(object) } : extras)
  }
}

/** `repairActor`, with the name that a rig's errors are to give. It returns the rig as it was found. */
export async function repair(document: Document, options: RepairOptions, name?: string): Promise<Rig> {
  unpack(document)
  repairTree(document, options)
  repairClips(document, options)
  await repairMeshes(document, options)
  limitWeights(options)(document)
  const view = rigViewOf(document, name, options.bones)
  if (options.bones) markBones(view)
  bindInScene(document, view)
  return view.rig
}

/** Puts right what the validator finds in real files, weights included, and moves skinned meshes to the scene's root. */
export function repairActor(options: RepairOptions = {}): Transform {
  return async (document) => void (await repair(document, options))
}
