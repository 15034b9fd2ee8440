import { Document, Logger, type Node, type Skin } from '@gltf-transform/core'
import type { Bone, Matrix4, Mesh, Object3D, SkinnedMesh } from 'three/webgpu'
import type { Input } from '../../input.js'
import { MaterialConverter } from './materials.js'
import { convertMesh } from './mesh.js'

function addSkin(document: Document, joints: readonly Node[], inverses: readonly Matrix4[] | null): Skin {
  const skin = document.createSkin()
  joints.forEach((joint) => skin.addJoint(joint))
  if (!inverses) return skin
  // Inverting leaves the last row a rounding away from what glTF demands.
  const array = Float32Array.from(
    inverses.flatMap(({ elements }) => elements),
    (value, i) => (i % 4 === 3 ? Number(i % 16 === 15) : value),
  )
  return skin.setInverseBindMatrices(document.createAccessor().setType('MAT4').setArray(array))
}

/** three's bind matrix goes into the inverse binds, since glTF has none. */
function skinOf(document: Document, mesh: SkinnedMesh, nodes: ReadonlyMap<Object3D, Node>) {
  const { bones, boneInverses } = mesh.skeleton
  const joints = [...new Set(bones)].filter((bone) => nodes.has(bone))
  const inverses = joints.map((bone) => boneInverses[bones.indexOf(bone)].clone().multiply(mesh.bindMatrix))
  return {
    skin: addSkin(
      document,
      joints.map((bone) => nodes.get(bone)!),
      inverses,
    ),
    jointOf: Array.from(bones, (bone) => Math.max(joints.indexOf(bone), 0)),
  }
}

/** In glTF a node is a bone only as a skin's joint, so bones that move no mesh get a skin of their own. */
function keepLooseBones(document: Document, nodes: ReadonlyMap<Object3D, Node>): void {
  const joints = new Set(
    document
      .getRoot()
      .listSkins()
      .flatMap((skin) => skin.listJoints()),
  )
  const loose = [...nodes.keys()].filter((object) => (object as Bone).isBone && !joints.has(nodes.get(object)!))
  // Beside a real skin the nodes may be posed, and their binds are unknown.
  const inverses = joints.size > 0 ? null : loose.map((bone) => bone.matrixWorld.clone().invert())
  if (loose.length > 0)
    addSkin(
      document,
      loose.map((bone) => nodes.get(bone)!),
      inverses,
    )
}

function topOf(node: Node): Node {
  const parent = node.getParentNode()
  return parent ? topOf(parent) : node
}

/** An FBX or BVH model as a document with no animations, in the file's own units, and each object's index there. */
export async function convertScene(input: Input): Promise<{ document: Document; indices: Map<Object3D, number> }> {
  const document = new Document().setLogger(new Logger(Logger.Verbosity.SILENT))
  document.createBuffer()
  const nodes = new Map<Object3D, Node>()
  const copy = (object: Object3D): Node => {
    const node = document
      .createNode(object.name)
      .setTranslation(object.position.toArray())
      .setRotation(object.quaternion.clone().normalize().toArray())
      .setScale(object.scale.toArray())
    nodes.set(object, node)
    return object.children.reduce((parent, child) => parent.addChild(copy(child)), node)
  }
  const roots = input.model.scene.children.map(copy)

  const materials = new MaterialConverter(document, input)
  for (const [object, node] of nodes) {
    if (!(object as Mesh).geometry?.attributes.position?.count || !(object as Mesh).isMesh) continue
    const skinned = (object as SkinnedMesh).skeleton?.bones.length
      ? skinOf(document, object as SkinnedMesh, nodes)
      : null
    node
      .setMesh(await convertMesh(document, object as Mesh, materials, skinned?.jointOf))
      .setSkin(skinned?.skin ?? null)
  }
  keepLooseBones(document, nodes)

  // A skin's joints must all hang from one node.
  const scattered = document
    .getRoot()
    .listSkins()
    .some((skin) => new Set(skin.listJoints().map(topOf)).size > 1)
  const tops = scattered ? [roots.reduce((top, root) => top.addChild(root), document.createNode())] : roots
  document.getRoot().setDefaultScene(tops.reduce((scene, top) => scene.addChild(top), document.createScene()))
  const indices = new Map([...nodes.keys()].map((object, index) => [object, index]))
  return { document, indices }
}
