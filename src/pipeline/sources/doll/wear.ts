import { Primitive, type Document, type Extension, type Mesh, type Node } from '@gltf-transform/core'
import { copyToDocument } from '@gltf-transform/functions'
import { Matrix4, Quaternion, Vector3 } from 'three/webgpu'
import { show } from '../../../systems/base/errors.js'
import { addAccessor } from '../../gltf/arrays.js'
import { addIndices, bake, copyOf, triangleCornersOf, flipWinding, worldOf } from '../common/geometry.js'
import { listed, shown } from '../common/names.js'
import { influencesOf, lineageOf } from '../common/skins.js'
import type { Part, Refuse } from './appearance.js'
import { fitSkin } from './fitSkin.js'
import type { DollSkeleton } from './skeleton.js'

const PLACING = ['axes', 'translation', 'rotation', 'scale'] as const
/** These say how a file was packed, not what it holds. */
const PACKING = /^(KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression)$/

/** Copies in one go, so that meshes that share a material still do. */
function copyMeshes(target: Document, source: Document, nodes: readonly Node[]): Mesh[] {
  for (const extension of source.getRoot().listExtensionsUsed()) {
    if (PACKING.test(extension.extensionName)) continue
    const copy = target.createExtension(extension.constructor as new (document: Document) => Extension)
    if (extension.isRequired()) copy.setRequired(true)
  }
  const meshes = nodes.map((node) => node.getMesh()!)
  const copies = copyToDocument(target, source, [...new Set(meshes)])
  return meshes.map((mesh) => copies.get(mesh) as Mesh)
}

/** `places` gives the doll's joint for each of the part's. Without it the mesh is rigid. */
function placedMesh(document: Document, mesh: Mesh, matrix: Matrix4, places?: readonly number[]): Mesh {
  const placed = document.createMesh(mesh.getName()).setWeights(mesh.getWeights()).setExtras(mesh.getExtras())
  for (const primitive of mesh.listPrimitives().map(copyOf)) {
    bake(document, primitive, matrix)
    const corners = matrix.determinant() < 0 ? flipWinding(triangleCornersOf(primitive)) : []
    if (corners.length > 0)
      primitive
        .setIndices(addIndices(document, corners, primitive.getAttribute('POSITION')!.getCount()))
        .setMode(Primitive.Mode.TRIANGLES)
    influencesOf(primitive).forEach(({ joints, weights }, set) => {
      const moved = places && Uint16Array.from(joints, (joint, i) => (weights[i] > 0 ? places[joint] : 0))
      primitive.setAttribute(`JOINTS_${set}`, moved ? addAccessor(document, 'VEC4', moved) : null)
      if (!moved) primitive.setAttribute(`WEIGHTS_${set}`, null)
    })
    placed.addPrimitive(primitive)
  }
  return placed
}

/** At a bone's origin, and in the units of its file however the bone is scaled. */
function socketOf(bone: Node, { axes }: Part): Matrix4 {
  const [origin, turn] = [new Vector3(), new Quaternion()]
  worldOf(bone).decompose(origin, turn, new Vector3())
  return new Matrix4().compose(origin, axes === 'bone' ? turn.normalize() : new Quaternion(), new Vector3(1, 1, 1))
}

/** From a rigid part's own frame to its bone's. */
function onBone(bone: Node, part: Part): Matrix4 {
  const { translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1 } = part
  const given = new Matrix4().compose(
    new Vector3().fromArray(translation),
    new Quaternion().fromArray(rotation).normalize(),
    new Vector3().setScalar(scale),
  )
  return worldOf(bone).invert().multiply(socketOf(bone, part)).multiply(given)
}

/** Puts these nodes of a part's model on the doll, and gives the doll's new nodes. */
export function wear(
  doll: DollSkeleton,
  part: Part,
  { source, nodes }: { source: Document; nodes: readonly Node[] },
  refuse: Refuse,
  repair: (what: string) => void,
): Node[] {
  const { document } = doll
  const named = part.bone === undefined ? undefined : doll.find(part.bone)
  if (part.bone !== undefined && !named)
    throw refuse(
      'bone',
      `is ${show(part.bone)}. Use one of the doll's: ${listed(doll.joints.map((joint) => joint.getName()))}.`,
    )
  const stray = PLACING.find((key) => part[key] !== undefined)
  if (stray && !named) throw refuse(stray, 'is for a part that is rigid on a bone. Give its "bone", or leave this out.')
  const refuseModel = (problem: string): Error => refuse('model', `${shown(part.model)} ${problem}`)

  const meshes = copyMeshes(document, source, nodes)
  return nodes.map((node, n) => {
    const worn = document.createNode(node.getName()).setExtras(node.getExtras()).setWeights(node.getWeights())
    if (node.getSkin()) {
      if (named) throw refuse('bone', `is for a rigid part, but ${show(node.getName())} is skinned. Leave it out.`)
      const { matrix, places, inverses, folded } = fitSkin(node, doll, refuseModel)
      if (folded.length > 0)
        repair(
          `${shown(part.model)} has bones that the doll lacks, so their weights went to the bones above: ${listed(folded)}.`,
        )
      document.getRoot().getDefaultScene()!.addChild(worn)
      return worn.setMesh(placedMesh(document, meshes[n], matrix, places)).setSkin(doll.skinWith(inverses))
    }
    // A mesh that hangs from a bone in its own file hangs from the doll's in the same way.
    const holder = lineageOf(node)
      .slice(1)
      .find((above) => doll.placeOf(above.getName()) >= 0)
    const bone = named ?? (holder && doll.find(holder.getName()))
    if (!bone)
      throw refuseModel(`has the mesh ${show(node.getName())}, with no skin and on no bone. Give the part a "bone".`)
    const matrix = worldOf(node)
    if (holder && named) matrix.premultiply(socketOf(holder, part).invert())
    matrix.premultiply(named ? onBone(named, part) : worldOf(holder!).invert())
    bone.addChild(worn)
    return worn.setMesh(placedMesh(document, meshes[n], matrix))
  })
}
