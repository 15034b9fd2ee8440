import { Document, NodeIO } from '@gltf-transform/core'
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRTextureBasisu,
} from '@gltf-transform/extensions'
import draco from 'draco3dgltf'
import { MeshoptDecoder, MeshoptEncoder } from 'meshoptimizer'
import { BoxGeometry, Matrix4, Quaternion, Vector3 } from 'three/webgpu'
import { IMAGES } from './images.js'

const limbs = (side, Side, x) => [
  [`${side}Shoulder`, `${Side}Shoulder`, 'Chest', [0.05 * x, 0.2, 0]],
  [`${side}UpperArm`, `${Side}Arm`, `${Side}Shoulder`, [0.13 * x, 0, 0]],
  [`${side}LowerArm`, `${Side}ForeArm`, `${Side}Arm`, [0.28 * x, 0, 0]],
  [`${side}Hand`, `${Side}Hand`, `${Side}ForeArm`, [0.26 * x, 0, 0]],
  [`${side}ThumbMetacarpal`, `${Side}HandThumb1`, `${Side}Hand`, [0.02 * x, 0, 0.03]],
  [`${side}ThumbProximal`, `${Side}HandThumb2`, `${Side}HandThumb1`, [0.02 * x, 0, 0.02]],
  [`${side}UpperLeg`, `${Side}UpLeg`, 'Hips', [0.1 * x, -0.05, 0]],
  [`${side}LowerLeg`, `${Side}Leg`, `${Side}UpLeg`, [0, -0.43, 0.01]],
  [`${side}Foot`, `${Side}Foot`, `${Side}Leg`, [0, -0.42, -0.01]],
  [`${side}Toes`, `${Side}ToeBase`, `${Side}Foot`, [0, -0.05, 0.13]],
]

/** A figure in a T-pose that faces +Z, in metres. Parents come first. */
export const JOINTS = [
  ['hips', 'Hips', null, [0, 1, 0]],
  ['spine', 'Spine', 'Hips', [0, 0.1, 0]],
  ['chest', 'Chest', 'Spine', [0, 0.15, 0]],
  ['neck', 'Neck', 'Chest', [0, 0.27, 0]],
  ['head', 'Head', 'Neck', [0, 0.13, 0]],
  ...limbs('left', 'Left', 1),
  ...limbs('right', 'Right', -1),
].map(([bone, name, parent, offset]) => ({ bone, name, parent, offset }))

export const jointIndex = (name) => JOINTS.findIndex((joint) => joint.name === name)

export function restOf(name) {
  const joint = JOINTS[jointIndex(name)]
  return joint ? restOf(joint.parent).add(new Vector3(...joint.offset)) : new Vector3()
}

/** A box round each joint. Those above the hips show the image's top, and the others its bottom. V runs down. */
export function boxes() {
  const corners = JOINTS.flatMap(({ name }, joint) => {
    const { position, normal } = new BoxGeometry(0.1, 0.1, 0.1).toNonIndexed().translate(...restOf(name)).attributes
    return Array.from({ length: position.count }, (_, i) => ({
      position: [position.getX(i), position.getY(i), position.getZ(i)],
      normal: [normal.getX(i), normal.getY(i), normal.getZ(i)],
      uv: [0.5, restOf(name).y > 1 ? 0.1 : 0.9],
      joint,
    }))
  })
  return corners
}

/** What the clip `Walk` does in each format: the hips travel along +Z, and the left arm drops by this many degrees. */
export const WALK = { seconds: 1, metres: 1.2, drop: 60 }

async function createIo() {
  await Promise.all([MeshoptEncoder.ready, MeshoptDecoder.ready])
  return new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'draco3d.decoder': await draco.createDecoderModule(),
    'meshopt.encoder': MeshoptEncoder,
    'meshopt.decoder': MeshoptDecoder,
  })
}

let io
const gltfIo = () => (io ??= createIo())

/** The figure as a glTF-Transform document, with the clips `Walk` and `Idle`. */
export function figureDocument({ image = 'png', compression = '', rename = (name) => name, size = 1 } = {}) {
  const document = new Document()
  document.createBuffer().setURI('figure data.bin')
  const accessor = (type, values, Values = Float32Array) =>
    document.createAccessor().setType(type).setArray(Values.from(values))
  const nodes = JOINTS.map(({ name, offset }) =>
    document.createNode(rename(name)).setTranslation(offset.map((x) => x * size)),
  )
  JOINTS.forEach(({ parent }, i) => nodes[jointIndex(parent)]?.addChild(nodes[i]))
  const inverses = JOINTS.flatMap(
    ({ name }) => new Matrix4().makeTranslation(restOf(name).multiplyScalar(-size)).elements,
  )
  const skin = document.createSkin().setInverseBindMatrices(accessor('MAT4', inverses))
  nodes.forEach((node) => skin.addJoint(node))

  const texture = document
    .createTexture()
    .setImage(IMAGES[image]())
    .setMimeType(`image/${image}`)
    .setURI(`skin#1.${image}`)
  const corners = boxes()
  const primitive = document
    .createPrimitive()
    .setIndices(accessor('SCALAR', corners.keys(), Uint16Array))
    .setAttribute(
      'POSITION',
      accessor(
        'VEC3',
        corners.flatMap(({ position }) => position.map((x) => x * size)),
      ),
    )
    .setAttribute(
      'NORMAL',
      accessor(
        'VEC3',
        corners.flatMap(({ normal }) => normal),
      ),
    )
    .setAttribute(
      'TEXCOORD_0',
      accessor(
        'VEC2',
        corners.flatMap(({ uv }) => uv),
      ),
    )
    .setAttribute(
      'JOINTS_0',
      accessor(
        'VEC4',
        corners.flatMap(({ joint }) => [joint, 0, 0, 0]),
        Uint8Array,
      ),
    )
    .setAttribute(
      'WEIGHTS_0',
      accessor(
        'VEC4',
        corners.flatMap(() => [1, 0, 0, 0]),
      ),
    )
    .setMaterial(document.createMaterial('Skin').setBaseColorTexture(texture).setMetallicFactor(0))
  const body = document.createNode('Body').setMesh(document.createMesh().addPrimitive(primitive)).setSkin(skin)
  document.getRoot().setDefaultScene(document.createScene().addChild(nodes[0]).addChild(body))

  const animate = (animation, name, path, keys) => {
    const sampler = document
      .createAnimationSampler()
      .setInput(accessor('SCALAR', [0, WALK.seconds]))
      .setOutput(accessor(`VEC${keys[0].length}`, keys.flat()))
    const channel = document.createAnimationChannel().setTargetNode(nodes[jointIndex(name)]).setTargetPath(path)
    animation.addSampler(sampler).addChannel(channel.setSampler(sampler))
  }
  const dropped = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), (-WALK.drop * Math.PI) / 180).toArray()
  const [walk, idle] = ['Walk', 'Idle'].map((name) => document.createAnimation(name))
  animate(walk.setExtras({ motionId: 7 }), 'Hips', 'translation', [
    [0, size, 0],
    [0, size, WALK.metres * size],
  ])
  for (const animation of [walk, idle]) animate(animation, 'LeftArm', 'rotation', [dropped, dropped])

  if (image === 'ktx2') document.createExtension(KHRTextureBasisu).setRequired(true)
  if (compression === 'draco') document.createExtension(KHRDracoMeshCompression).setRequired(true)
  if (compression === 'meshopt') document.createExtension(EXTMeshoptCompression).setRequired(true)
  return document
}

export const glbOf = async (document) => (await gltfIo()).writeBinary(document)
export const figureGlb = (options?) => glbOf(figureDocument(options))

/** The figure as `figure.gltf` and its side files, by name. */
export async function figureGltf(options?) {
  const { json, resources } = await (await gltfIo()).writeJSON(figureDocument(options))
  return { 'figure.gltf': Buffer.from(JSON.stringify(json, null, 1)), ...resources }
}

export function jsonOf(glb) {
  const bytes = Buffer.from(glb)
  return JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)).toString())
}

/** A GLB whose JSON `change` has altered. */
export function editGlb(glb, change) {
  const [bytes, json] = [Buffer.from(glb), jsonOf(glb)]
  change(json)
  const text = Buffer.from(JSON.stringify(json))
  const chunk = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')])
  const edited = Buffer.concat([bytes.subarray(0, 20), chunk, bytes.subarray(20 + bytes.readUInt32LE(12))])
  edited.writeUInt32LE(edited.length, 8)
  edited.writeUInt32LE(chunk.length, 12)
  return edited
}

/** The figure as a VRM of version 0 or 1, with a toon material and bones whose names say nothing. */
export async function figureVrm(version) {
  return editGlb(await figureGlb({ rename: (name) => `j.${jointIndex(name)}` }), (json) => {
    json.materials[0] = {
      name: 'Toon',
      pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
      extensions: { KHR_materials_unlit: {} },
    }
    const old = (bone) => bone.replace('ThumbProximal', 'ThumbIntermediate').replace('Metacarpal', 'Proximal')
    if (version === 0) {
      const humanBones = JOINTS.map(({ bone }, node) => ({ bone: old(bone), node }))
      json.extensions = { VRM: { humanoid: { humanBones }, materialProperties: [{ shader: 'VRM/MToon' }] } }
    } else {
      const humanBones = Object.fromEntries(JOINTS.map(({ bone }, node) => [bone, { node }]))
      json.extensions = { VRMC_vrm: { specVersion: '1.0', humanoid: { humanBones } } }
      json.materials[0].extensions.VRMC_materials_mtoon = { specVersion: '1.0' }
    }
    json.extensionsUsed = [...Object.keys(json.extensions), ...Object.keys(json.materials[0].extensions)]
  })
}

/** Where each vertex is in the world, as the model is now posed. */
export function posedVertices(root) {
  root.updateMatrixWorld(true)
  return root.getObjectsByProperty('isMesh', true).flatMap((mesh) => {
    const { index, attributes } = mesh.geometry
    const corners = index?.array ?? Array.from({ length: attributes.position.count }, (_, i) => i)
    return Array.from(corners, (i) => mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())))
  })
}

/** The colour that a mesh's texture gives at a vertex, to the nearest of full and none. */
export function colourAt(mesh, vertex) {
  const { map } = mesh.material
  const { uv } = mesh.geometry.attributes
  map.updateMatrix()
  const at = new Vector3(uv.getX(vertex), uv.getY(vertex), 1).applyMatrix3(map.matrix)
  const { data, width, height } = map.image
  const start = (Math.floor((map.flipY ? 1 - at.y : at.y) * height) * width + Math.floor(at.x * width)) * 4
  return Array.from(data.subarray(start, start + 4), (value) => Math.round(value / 255) * 255)
}
