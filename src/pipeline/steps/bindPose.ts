import type { Accessor, Document, Node, Primitive } from '@gltf-transform/core'
import { Matrix3, Matrix4, Vector3 } from 'three/webgpu'
import { addAccessor, cornersOf, floatsOf, isShared, layersOf, likeAccessor, setCorners } from '../gltf/arrays.js'
import { inverseBindsOf } from '../gltf/inverseBinds.js'
import { sceneOf, type RigView } from '../gltf/view.js'

const IDENTITY = /* @__PURE__ */ new Matrix4()
/** A skin's space that is nearer than this to the scene's is the scene's. */
const SAME = 1e-5

function weightedIn(primitives: readonly Primitive[]): Set<number> {
  const used = new Set<number>()
  for (const primitive of primitives) {
    const [joints, weights] = ['JOINTS_0', 'WEIGHTS_0'].map((semantic) => primitive.getAttribute(semantic)?.getArray())
    if (joints && weights) for (let i = 0; i < joints.length; i++) if (weights[i] > 0) used.add(joints[i])
  }
  return used
}

function transformed(document: Document, old: Accessor, semantic: string, isDelta: boolean, space: Matrix4): Accessor {
  const [array, size, v] = [floatsOf(old).slice(), old.getElementSize(), new Vector3()]
  const linear = semantic === 'NORMAL' ? new Matrix3().getNormalMatrix(space) : new Matrix3().setFromMatrix4(space)
  if (semantic !== 'POSITION') linear.multiplyScalar(1 / Math.cbrt(Math.abs(linear.determinant())))
  const mirrored = space.determinant() < 0
  for (let i = 0; i < array.length; i += size) {
    v.fromArray(array, i)
    if (semantic === 'POSITION' && !isDelta) v.applyMatrix4(space)
    else v.applyMatrix3(linear)
    if (semantic !== 'POSITION' && !isDelta) v.normalize()
    v.toArray(array, i)
    if (size === 4 && mirrored) array[i + 3] *= -1
  }
  return likeAccessor(document, old, array)
}

/** Gives a node a mesh that no other node has. */
export function ownMesh(node: Node): Primitive[] {
  const shared = node.getMesh()!
  const mesh = isShared(shared) ? shared.clone() : shared
  for (const primitive of mesh.listPrimitives()) {
    const own = primitive.clone()
    for (const target of own.listTargets()) own.removeTarget(target).addTarget(target.clone())
    mesh.removePrimitive(primitive).addPrimitive(own)
    if (mesh === shared && primitive.listParents().length === 0) primitive.dispose()
  }
  node.setMesh(mesh)
  return mesh.listPrimitives()
}

/** A node's mirroring turns its triangles over, and the node is about to lose it. */
function turnOver(document: Document, primitive: Primitive): void {
  if (primitive.getMode() !== 4) return
  const corners = cornersOf(primitive)
  for (let i = 0; i + 2 < corners.length; i += 3) [corners[i + 1], corners[i + 2]] = [corners[i + 2], corners[i + 1]]
  setCorners(document, primitive, corners)
}

/** One that does more than hold its mesh stays where it is, and the mesh gets a new node. */
function moveToRoot(document: Document, node: Node): void {
  const root = document.getRoot()
  const scene = sceneOf(document)
  if (
    scene.listChildren().includes(node) &&
    IDENTITY.equals(new Matrix4().fromArray(node.getMatrix())) &&
    !isShared(node)
  )
    return
  const channels = root
    .listAnimations()
    .flatMap((it) => it.listChannels().filter((channel) => channel.getTargetNode() === node))
  const isBusy =
    node.listChildren().length > 0 ||
    node.getCamera() !== null ||
    channels.some((channel) => channel.getTargetPath() !== 'weights') ||
    root.listSkins().some((skin) => skin.listJoints().includes(node))
  if (!isBusy) {
    node.getParentNode()?.removeChild(node)
    scene.addChild(node.setMatrix(IDENTITY.toArray()))
    return
  }
  const holder = document.createNode(node.getName() && `${node.getName()}_mesh`)
  scene.addChild(holder.setMesh(node.getMesh()).setSkin(node.getSkin()).setWeights(node.getWeights()))
  node.setMesh(null).setSkin(null).setWeights([])
  for (const channel of channels) if (channel.getTargetPath() === 'weights') channel.setTargetNode(holder)
}

/**
 * Moves skinned meshes to the scene's root, as the validator wants. A mesh's old node told which way its bind pose
 * stands, so that goes into its vertices, and its inverse into the skin. No posed vertex moves.
 */
export function bindInScene(document: Document, { rig, objects }: RigView): void {
  const skinned = document
    .getRoot()
    .listNodes()
    .filter((node) => node.getSkin() && objects.has(node))
  for (const skin of new Set(skinned.map((node) => node.getSkin()!))) {
    const nodes = skinned.filter((node) => node.getSkin() === skin)
    const joints = skin.listJoints().map((node) => rig.jointOf.get(objects.get(node)!))
    const inverses = inverseBindsOf(skin)
    const used = weightedIn(nodes.flatMap((node) => node.getMesh()!.listPrimitives()))
    const [top] = [...used].filter((i) => joints[i]?.weighted).sort((a, b) => joints[a]!.index - joints[b]!.index)
    const found = top === undefined ? IDENTITY : joints[top]!.rest.clone().multiply(inverses[top])
    const moves = found.determinant() !== 0 && found.elements.some((x, i) => Math.abs(x - IDENTITY.elements[i]) > SAME)
    const back = moves ? found.clone().invert() : IDENTITY
    // An unweighted joint's matrix may be a placeholder, which would no longer look like one.
    const binds = inverses.map((inverse, i) =>
      moves && !used.has(i) && joints[i]?.rest.determinant() ? joints[i].rest.clone().invert() : inverse.multiply(back),
    )
    const array = Float32Array.from(
      binds.flatMap(({ elements }) => elements),
      (x, i) => (i % 4 === 3 ? Number(i % 16 === 15) : x),
    )
    skin.setInverseBindMatrices(addAccessor(document, 'MAT4', array))
    for (const node of nodes) {
      const mirrored = objects.get(node)!.matrixWorld.determinant() < 0
      for (const primitive of moves || mirrored ? ownMesh(node) : []) {
        if (mirrored) turnOver(document, primitive)
        for (const layer of moves ? layersOf(primitive) : [])
          for (const semantic of ['POSITION', 'NORMAL', 'TANGENT']) {
            const old = layer.getAttribute(semantic)
            if (old) layer.setAttribute(semantic, transformed(document, old, semantic, layer !== primitive, found))
          }
      }
    }
  }
  for (const node of skinned) moveToRoot(document, node)
}
