import type { Document } from '@gltf-transform/core'
import { Object3D } from 'three/webgpu'
import type { GltfJson } from '../../systems/model/gltf/json.js'
import { lightToonMaterials } from '../../systems/model/gltf/toon.js'
import { vrmBones } from '../../systems/model/gltf/vrmBones.js'
import { primitivesOf } from './arrays.js'

export const isVrmExtension = (name: string): boolean => /^VRMC?(_|$)/.test(name)

/**
 * The validator objects to VRM 0's very name, and VRM 1 has a licence of its own. So a VRM becomes plain glTF, with
 * its humanoid map and its terms in extras. This edits the JSON, and returns what to do once it has been read.
 */
export function unwrapVrm(json: GltfJson): (document: Document) => void {
  const standIns = new Map((json.nodes ?? []).map((_, index) => [new Object3D(), index]))
  const bones = vrmBones(json, standIns) ?? {}
  const { meta } = (json.extensions?.VRMC_vrm ?? json.extensions?.VRM ?? {}) as { meta?: object }
  const toon = lightToonMaterials(json)
  return (document) => {
    const root = document.getRoot()
    const [nodes, materials] = [root.listNodes(), root.listMaterials()]
    for (const [humanBone, standIn] of Object.entries(bones)) {
      const node = nodes[standIns.get(standIn)!]
      node.setExtras({ ...node.getExtras(), humanBone })
    }
    // The thumbnail is left behind.
    const vrm = { ...meta, texture: undefined, thumbnailImage: undefined }
    if (meta) root.getAsset().extras = { ...(root.getAsset().extras as object), vrm }
    // Toon shaders ignore vertex colours, and models keep masks there.
    for (const primitive of primitivesOf(document))
      if (toon.has(materials.indexOf(primitive.getMaterial()!))) primitive.setAttribute('COLOR_0', null)
  }
}
