import type { Document, Node } from '@gltf-transform/core'
import { Matrix4 } from 'three/webgpu'
import { inverseBindsOf } from '../../../gltf/inverseBinds.js'
import { meshNodesOf, worldOf } from '../../common/geometry.js'
import { areAlike, lineageOf, mainSkinOf, weightedJointsOf } from '../../common/skins.js'
import type { SidecarBone } from '../format.js'

/** How one node's mesh goes onto the skeleton. */
export interface Binding {
  node: Node
  /** From its vertices to the frame that all the meshes share. */
  matrix: Matrix4
  /** The bone for each joint of its skin, or the one bone of a rigid mesh. */
  bones: number[] | number
}

/** A skin's matrices may be in any frame. The scene's is where most of its joints would put the mesh. */
function sceneFrameOf(joints: readonly Node[], inverses: readonly Matrix4[]): Matrix4 {
  const frames = joints.map((joint, j) => worldOf(joint).multiply(inverses[j]))
  const agreed = frames
    .slice(0, 8)
    .find((frame) => frames.filter((each) => areAlike(frame, each)).length > frames.length / 2)
  if (agreed) return agreed
  // The nodes are posed, so only what the skeleton hangs from can tell.
  const container = lineageOf(joints[0]).find((node) => !joints.includes(node))
  return container ? worldOf(container) : new Matrix4()
}

/**
 * A sidecar has one skeleton with one bind, where glTF has any number of skins, and rigid meshes too. Every joint,
 * every node that moves and all above them become bones, and each mesh gets the matrix that keeps it where it was.
 */
export function oneSkeleton(document: Document): {
  bones: SidecarBone[]
  boneOf: Map<Node, number>
  bindings: Binding[]
} {
  const [root, main] = [document.getRoot(), mainSkinOf(document)]
  const meshNodes = meshNodesOf(document)
  if (!main || meshNodes.length === 0)
    throw new Error('takeApart: the document has no mesh or no skin. Give a rigged model.')
  const moved = root.listAnimations().flatMap((animation) => animation.listChannels())
  const nodes = new Set(
    [
      ...[main, ...root.listSkins()].flatMap((skin) => skin.listJoints()),
      ...moved.flatMap((channel) => (channel.getTargetPath() === 'weights' ? [] : (channel.getTargetNode() ?? []))),
    ].flatMap((node) => lineageOf(node).toReversed()),
  )
  for (const node of meshNodes)
    if (!node.getSkin() && !lineageOf(node).some((each) => nodes.has(each))) nodes.add(lineageOf(node).at(-1)!)
  const boneOf = new Map([...nodes].map((node, bone) => [node, bone]))
  const bones: SidecarBone[] = [...nodes].map((node) => ({
    name: node.getName(),
    parent: boneOf.get(node.getParentNode()!) ?? -1,
    translation: node.getTranslation(),
    rotation: node.getRotation(),
    scale: node.getScale(),
  }))

  const inverses = new Map<number, Matrix4>()
  const [mainJoints, mainInverses] = [main.listJoints(), inverseBindsOf(main)]
  const fromScene = sceneFrameOf(mainJoints, mainInverses).invert()
  mainJoints.forEach((joint, j) => inverses.set(boneOf.get(joint)!, mainInverses[j].multiply(fromScene)))

  const bindSkinned = (node: Node): Binding => {
    const [joints, own, weighted] = [
      node.getSkin()!.listJoints(),
      inverseBindsOf(node.getSkin()!),
      weightedJointsOf(node),
    ]
    const places = joints.map((joint) => boneOf.get(joint)!)
    const shared = weighted.find((j) => inverses.has(places[j]))
    const matrix =
      shared === undefined
        ? sceneFrameOf(joints, own)
        : inverses.get(places[shared])!.clone().invert().multiply(own[shared])
    for (const j of weighted) {
      const inverse = own[j].clone().multiply(matrix.clone().invert())
      // A joint that two skins bind differently gets a double, which moves with it.
      if (inverses.has(places[j]) && !areAlike(inverses.get(places[j])!, inverse))
        places[j] = bones.push({ name: `${joints[j].getName()} (${node.getName()})`, parent: places[j] }) - 1
      if (!inverses.has(places[j])) inverses.set(places[j], inverse)
    }
    return { node, matrix, bones: places }
  }
  const skinned = new Map(meshNodes.filter((node) => node.getSkin()).map((node) => [node, bindSkinned(node)]))

  // Parents come first. The rest are bound where their nodes are on them.
  for (const [node, bone] of boneOf) {
    const local = new Matrix4().fromArray(node.getMatrix())
    const above = inverses.get(bones[bone].parent!) ?? new Matrix4()
    if (!inverses.has(bone)) inverses.set(bone, local.determinant() === 0 ? above : local.invert().multiply(above))
  }
  const bindRigid = (node: Node): Binding => {
    const lineage = lineageOf(node)
    const steps = lineage.findIndex((each) => boneOf.has(each))
    const bone = boneOf.get(lineage[steps])!
    const within = lineage
      .slice(0, steps)
      .reduce((all, each) => all.premultiply(new Matrix4().fromArray(each.getMatrix())), new Matrix4())
    return { node, matrix: inverses.get(bone)!.clone().invert().multiply(within), bones: bone }
  }
  return {
    bones: bones.map((bone, b) => ({ ...bone, inverseBind: inverses.get(b)!.elements })),
    boneOf,
    bindings: meshNodes.map((node) => skinned.get(node) ?? bindRigid(node)),
  }
}
