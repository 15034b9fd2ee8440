import { Matrix4, type Object3D, type SkinnedMesh, type Vector3 } from 'three/webgpu'
import type { Body } from './body.js'
import { ancestorsOf, best, matrixOf, type Joint } from './joint.js'
import { originOf, rotationOf, scaleOf } from './matrix.js'
import { findSkinSpace, inverseBindOf, type SkinSpace } from './skinSpace.js'

/** One skinned mesh's word on the rest pose. */
export interface Skin extends SkinSpace {
  mesh: SkinnedMesh
  /** For each vertex, the place in the mesh's skeleton of the bone that moves it most. */
  owners: Uint16Array
  /** Each weighted joint's rest transform, in the skin's space. */
  binds: Map<Joint, Matrix4>
}

/** A weight under this is noise, and says nothing for its bone's matrix. */
const LEAST_WEIGHT = 1e-3
const IDENTITY = /* @__PURE__ */ new Matrix4()

const topOf = ({ binds }: Skin): Joint => best(binds.keys(), (joint) => -joint.index)!

function readSkin(mesh: SkinnedMesh, { jointOf }: Body): Skin {
  const { skinIndex, skinWeight } = mesh.geometry.attributes
  const { bones, boneInverses } = mesh.skeleton
  const owners = new Uint16Array(skinIndex && skinWeight ? skinIndex.count : 0)
  const used = new Uint8Array(bones.length)
  for (let vertex = 0; vertex < owners.length; vertex++) {
    for (let slot = 0, most = 0; slot < 4; slot++) {
      const weight = skinWeight.getComponent(vertex, slot)
      if (!(weight > LEAST_WEIGHT)) continue
      const bone = skinIndex.getComponent(vertex, slot)
      used[bone] = 1
      if (weight <= most) continue
      most = weight
      owners[vertex] = bone
    }
  }
  const binds = new Map<Joint, Matrix4>()
  bones.forEach((bone, i) => {
    const joint = jointOf.get(bone)
    if (joint && used[i] && scaleOf(boneInverses[i]) > 0) binds.set(joint, boneInverses[i].clone().invert())
  })
  return { mesh, owners, binds, space: new Matrix4(), guessedIn: null }
}

/** The rest transform that a skin holds for a bone with no weight, unless it is a placeholder or disagrees with the node. */
function unweightedRest(joint: Joint, skins: Skin[], fromNode: Matrix4, belowWeights: boolean): Matrix4 | null {
  for (const { mesh, space } of skins) {
    const inverse = inverseBindOf(mesh, joint.node)
    if (!inverse || (rotationOf(inverse).equals(rotationOf(IDENTITY)) && originOf(inverse).lengthSq() === 0)) continue
    const rest = inverse.clone().invert().premultiply(space)
    if (!(Math.abs(scaleOf(rest) / scaleOf(fromNode) - 1) < 0.02)) continue
    const length = joint.parent ? originOf(fromNode).distanceTo(joint.parent.position) : 0
    if (!belowWeights || originOf(rest).distanceTo(originOf(fromNode)) <= length * 0.02 + 1e-6 * scaleOf(rest))
      return rest
  }
  return null
}

/** Writes each joint's rest transform, from the skins where they have one and from its node where they do not. */
export function solveRestPose(body: Body, root: Object3D): Skin[] {
  const skins = body.skins.map((mesh) => readSkin(mesh, body)).filter((skin) => skin.binds.size > 0)
  // The skin that holds the topmost weighted bone goes first: a pose moves that one least.
  skins.sort((a, b) => topOf(a).index - topOf(b).index || b.binds.size - a.binds.size)
  const known = new Map<Joint, Matrix4>()
  for (const skin of skins) {
    const space = spaceFromOthers(skin, known)
    Object.assign(skin, space ? { space } : findSkinSpace(skin.mesh, skin.binds, topOf(skin), body.joints, root))
    for (const [joint, bind] of skin.binds)
      if (!known.has(joint)) known.set(joint, bind.clone().premultiply(skin.space))
  }

  const belowWeights = new Set<Joint>()
  for (const joint of body.joints) {
    const { parent, local, container } = joint
    if (parent && (parent.weighted || belowWeights.has(parent))) belowWeights.add(joint)
    const fromNode = matrixOf(local, parent?.rest)
    const rest =
      known.get(joint) ?? (container ? null : unweightedRest(joint, skins, fromNode, belowWeights.has(joint)))
    joint.weighted = known.has(joint)
    joint.position.setFromMatrixPosition(joint.rest.copy(rest ?? fromNode))
  }
  return skins
}

/** Skins of one body agree on its bones, so a bone that is already placed ties a further skin's space down. */
function spaceFromOthers({ mesh, binds }: Skin, known: Map<Joint, Matrix4>): Matrix4 | null {
  for (const [joint, bind] of binds) if (known.has(joint)) return bind.clone().invert().premultiply(known.get(joint)!)
  for (const [joint, rest] of known) {
    const inverse = inverseBindOf(mesh, joint.node)
    if (inverse && !inverse.equals(IDENTITY)) return inverse.clone().premultiply(rest)
  }
  return null
}

/** Moves the joints that skins placed, and all below them. */
export function shiftRestPose({ joints }: Body, offset: Vector3): void {
  for (const joint of joints)
    if ([joint, ...ancestorsOf(joint)].some(({ weighted }) => weighted))
      joint.rest.setPosition(joint.position.add(offset))
}
