import { Box3, Matrix4, Quaternion, Vector3, type Object3D, type SkinnedMesh } from 'three/webgpu'
import { matrixWithin, type Body } from './body.js'
import { best, matrixOf, type Joint } from './joint.js'

/** One skinned mesh's word on the rest pose. */
export interface Skin {
  mesh: SkinnedMesh
  /** For each vertex, the place in the mesh's skeleton of the bone that moves it most. */
  owners: Uint16Array
  /** Each weighted joint's rest transform, in the skin's space. */
  binds: Map<Joint, Matrix4>
  /** From the skin's space to the model's frame. */
  space: Matrix4
}

/** A weight under this is noise, and says nothing for its bone's matrix. */
const LEAST_WEIGHT = 1e-3
const IDENTITY = /* @__PURE__ */ new Matrix4()

export const scaleOf = (matrix: Matrix4): number => Math.cbrt(Math.abs(matrix.determinant()))
const originOf = (matrix: Matrix4): Vector3 => new Vector3().setFromMatrixPosition(matrix)

const topOf = ({ binds }: Skin): Joint => best(binds.keys(), (joint) => -joint.index)!

export function rotationOf(matrix: Matrix4): Quaternion {
  const rotation = new Quaternion()
  matrix.decompose(new Vector3(), rotation, new Vector3())
  return rotation.normalize()
}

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
  return { mesh, owners, binds, space: new Matrix4() }
}

/**
 * Exporters disagree on the space that a skin's matrices are in: the mesh's, the armature's, its parent's or the
 * scene's. The one that puts the topmost weighted bone nearest to its node is taken, and of equals the innermost, so
 * that a turned armature turns the body with it and a pose does not.
 */
function findSpace(skin: Skin, { joints }: Body, root: Object3D): Matrix4 {
  const [{ mesh, binds }, top] = [skin, topOf(skin)]
  const bind = binds.get(top)!
  const size = new Box3()
    .setFromPoints(joints.filter((joint) => !joint.container).map((joint) => originOf(joint.posed)))
    .getSize(new Vector3())
  const frames = [matrixWithin(mesh, root).multiply(mesh.bindMatrix.clone().invert())]
  for (let above = top.parent; above; above = above.parent) if (above.container) frames.push(above.posed.clone())
  frames.push(new Matrix4())
  // A root bone that is turned, or that carries the change of axes, is the last resort.
  if (top.parent && !top.parent.container) frames.push(top.parent.posed.clone())

  const misfit = (frame: Matrix4): { angle: number; scale: number; distance: number } => {
    const rest = bind.clone().premultiply(frame)
    return {
      angle: rotationOf(rest).angleTo(rotationOf(top.posed)),
      scale: scaleOf(top.posed) / scaleOf(rest),
      distance: originOf(rest).distanceTo(originOf(top.posed)) / (size.length() || 1),
    }
  }
  const space = best(frames, (frame) => {
    const { angle, scale, distance } = misfit(frame)
    const exact = angle < 1e-3 && frame !== frames.at(-1) ? 0.5 : 0
    return (
      exact - Math.round(angle / (Math.PI / 2)) - Number(Math.abs(Math.log(scale)) > 2) - Number(distance > 0.25) / 4
    )
  })
  if (!space) return new Matrix4()

  // Quantising a mesh folds a scale and an offset into its matrices. The node says what they were.
  const { scale, distance, angle } = misfit(space)
  if (Math.abs(scale - 1) < 1e-3 && (distance < 0.25 || angle > 1e-3)) return space
  space.scale(new Vector3().setScalar(scale))
  return space.setPosition(
    originOf(space)
      .add(originOf(top.posed))
      .sub(originOf(bind.clone().premultiply(space))),
  )
}

/** The rest transform that a skin holds for a bone with no weight, unless it is a placeholder or disagrees with the node. */
function unweightedRest(joint: Joint, skins: Skin[], fromNode: Matrix4, belowWeights: boolean): Matrix4 | null {
  for (const { mesh, space } of skins) {
    const inverse = mesh.skeleton.boneInverses[(mesh.skeleton.bones as Object3D[]).indexOf(joint.node)]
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
    skin.space = spaceFromOthers(skin, known) ?? findSpace(skin, body, root)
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
    const inverse = mesh.skeleton.boneInverses[(mesh.skeleton.bones as Object3D[]).indexOf(joint.node)]
    if (inverse && !inverse.equals(IDENTITY)) return inverse.clone().premultiply(rest)
  }
  return null
}
