import { Box3, Matrix4, Vector3, type Bone, type Mesh, type Object3D, type SkinnedMesh } from 'three/webgpu'
import { best, matrixOf, type Joint } from './joint.js'

/** The one skeleton of a file that is the character, with its meshes. */
export interface Body {
  joints: Joint[]
  jointOf: Map<Object3D, Joint>
  skins: SkinnedMesh[]
  /** Meshes that ride on one joint. */
  rigid: { mesh: Mesh; joint: Joint }[]
  /** False for a hierarchy of plain nodes, such as a puppet of rigid parts or clips exported with no skin. */
  boned: boolean
}

function localMatrixOf(node: Object3D): Matrix4 {
  return node.matrixAutoUpdate ? new Matrix4().compose(node.position, node.quaternion, node.scale) : node.matrix.clone()
}

/** A node's transform in the frame of one above it. World matrices may be stale, and updating them would alter them. */
export function matrixWithin(node: Object3D, root: Object3D): Matrix4 {
  const matrix = new Matrix4()
  for (let at: Object3D | null = node; at && at !== root; at = at.parent) matrix.premultiply(localMatrixOf(at))
  return matrix
}

export function nodesOf(root: Object3D): Object3D[] {
  const nodes: Object3D[] = []
  root.traverse((node) => void nodes.push(node))
  return nodes
}

export const isSkin = (node: Object3D): node is SkinnedMesh =>
  Boolean((node as SkinnedMesh).isSkinnedMesh && (node as SkinnedMesh).skeleton)

/** Sorts bones into skeletons. Two belong together if one is above the other, or one skin uses both. */
function largestSkeleton(nodes: Object3D[], skins: SkinnedMesh[]): Set<Object3D> {
  const used = new Set<Object3D>(skins.flatMap((skin) => skin.skeleton.bones))
  const groupOf = new Map<Object3D, Object3D[]>()
  for (const node of nodes.slice(1)) {
    const isBone = (node as Bone).isBone || used.has(node)
    const group = groupOf.get(node.parent!) ?? (isBone ? [] : null)
    if (!group) continue
    groupOf.set(node, group)
    if (isBone) group.push(node)
  }
  for (const { skeleton } of skins) {
    const [kept, ...others] = new Set(skeleton.bones.flatMap((bone) => groupOf.get(bone) && [groupOf.get(bone)!]))
    for (const other of others) {
      if (!kept || !other) continue
      kept.push(...other)
      for (const [node, group] of groupOf) if (group === other) groupOf.set(node, kept)
    }
  }
  const largest = best(new Set(groupOf.values()), (group) => group.length)
  return new Set(nodes.filter((node) => largest && groupOf.get(node) === largest))
}

function createJoint(node: Object3D, index: number, parent: Joint | null, container: boolean): Joint {
  const local = { position: node.position.clone(), quaternion: node.quaternion.clone(), scale: node.scale.clone() }
  if (!node.matrixAutoUpdate) node.matrix.decompose(local.position, local.quaternion, local.scale)
  const posed = matrixOf(local, parent?.posed)
  const joint: Joint = {
    node,
    name: node.name,
    index,
    parent,
    children: [],
    container,
    local,
    posed,
    rest: posed.clone(),
    position: new Vector3(),
    weighted: false,
    fleshed: false,
    bounds: new Box3(),
  }
  parent?.children.push(joint)
  return joint
}

/** Finds the skeleton with the most bones under a root. Where there are no bones, every node is a joint. */
export function findBody(root: Object3D): Body {
  const nodes = nodesOf(root)
  const allSkins = nodes.filter(isSkin)
  const skeleton = largestSkeleton(nodes, allSkins)
  const boned = skeleton.size > 0
  const isProp = (node: Object3D): boolean => 'geometry' in node && node.children.length === 0
  const members = new Set(boned ? [...skeleton].filter((node) => !isProp(node)) : nodes.slice(1))
  const needed = new Set(members)
  for (const node of members) node.traverseAncestors((above) => void needed.add(above))

  const jointOf = new Map<Object3D, Joint>()
  for (const node of nodes.slice(1)) {
    if (needed.has(node))
      jointOf.set(node, createJoint(node, jointOf.size, jointOf.get(node.parent!) ?? null, !members.has(node)))
  }
  const rigid = nodes.flatMap((node) => {
    const joint = jointOf.get(node) ?? jointOf.get(node.parent!)
    return (node as Mesh).isMesh && !isSkin(node) && joint && !joint.container ? [{ mesh: node as Mesh, joint }] : []
  })
  const skins = allSkins.filter((skin) => skin.skeleton.bones.some((bone) => members.has(bone)))
  return { joints: [...jointOf.values()], jointOf, skins, rigid, boned }
}
