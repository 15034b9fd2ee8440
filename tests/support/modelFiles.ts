import { Document, NodeIO } from '@gltf-transform/core'
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRTextureBasisu,
} from '@gltf-transform/extensions'
import draco from 'draco3dgltf'
import { encode as encodePng } from 'fast-png'
import { encode as encodeJpeg } from 'jpeg-js'
import { MeshoptDecoder, MeshoptEncoder } from 'meshoptimizer'
import { createDefaultContainer, write as writeKtx } from 'three/addons/libs/ktx-parse.module.js'
import { BoxGeometry, Matrix4, Quaternion, Vector3 } from 'three/webgpu'

export const RED = [255, 0, 0, 255]
export const BLUE = [0, 0, 255, 255]
const SIDE = 16

/** Red above blue, so that a flipped image shows. */
const picture = {
  width: SIDE,
  height: SIDE,
  data: Uint8Array.from({ length: SIDE * SIDE * 4 }, (_, i) => (i < SIDE * SIDE * 2 ? RED : BLUE)[i % 4]),
}

/** UASTC needs no encoder for a block of one colour: five bits for the mode, then RGBA. */
function ktx2() {
  const blocks = (SIDE / 4) ** 2
  const levelData = new Uint8Array(blocks * 16)
  for (let block = 0; block < blocks; block++) {
    const rgba = Buffer.from(block < blocks / 2 ? RED : BLUE).readUInt32LE()
    new DataView(levelData.buffer).setBigUint64(block * 16, 0x17n | (BigInt(rgba) << 5n), true)
  }
  const container = { ...createDefaultContainer(), pixelWidth: SIDE, pixelHeight: SIDE, levelCount: 1 }
  container.levels = [{ levelData, uncompressedByteLength: levelData.length }]
  Object.assign(container.dataFormatDescriptor[0], {
    colorModel: 166,
    texelBlockDimension: [3, 3, 0, 0],
    bytesPlane: [16, 0, 0, 0, 0, 0, 0, 0],
    samples: [
      { bitOffset: 0, bitLength: 127, channelType: 0, samplePosition: [0, 0, 0, 0], sampleLower: 0, sampleUpper: -1 },
    ],
  })
  return writeKtx(container)
}

/** Its rows run upwards, as in most TGA files. */
function tga() {
  const pixels = Array.from({ length: SIDE * SIDE }, (_, i) => (i < (SIDE * SIDE) / 2 ? [255, 0, 0] : [0, 0, 255]))
  return Uint8Array.from([0, 0, 2, ...Array(9).fill(0), SIDE, 0, SIDE, 0, 24, 0, ...pixels.flat()])
}

export const IMAGES = {
  png: () => encodePng(picture),
  jpeg: () => new Uint8Array(encodeJpeg(picture, 100).data),
  ktx2,
  tga,
}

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

const jointIndex = (name) => JOINTS.findIndex((joint) => joint.name === name)

export function restOf(name) {
  const joint = JOINTS[jointIndex(name)]
  return joint ? restOf(joint.parent).add(new Vector3(...joint.offset)) : new Vector3()
}

/** A box round each joint. Those above the hips show the image's top, and the others its bottom. V runs down. */
function boxes() {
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

/** The figure's walk as BVH, in centimetres. With `positions`, every joint has six channels. */
export function figureBvh({ rename = (name) => name, order = 'ZXY', positions = '', frames = 5 } = {}) {
  const columns = []
  const block = ({ name, parent, offset }, indent) => {
    const centimetres = offset.map((x) => +(x * 100).toFixed(4))
    const moves = !parent || positions ? [...'XYZ'] : []
    columns.push((t) => [
      ...moves.map(
        (_, i) => (positions === 'added' ? 0 : centimetres[i]) + (!parent && i === 2 ? WALK.metres * 100 * t : 0),
      ),
      ...[...order].map((axis) => (name === 'LeftArm' && axis === 'Z' ? -WALK.drop : 0)),
    ])
    const channels = [...moves.map((axis) => `${axis}position`), ...[...order].map((axis) => `${axis}rotation`)]
    const children = JOINTS.filter((joint) => joint.parent === name).flatMap((child) => block(child, '\t'))
    const end = ['End Site', '{', `\tOFFSET 0 ${name === 'Head' ? 10 : 0} 0`, '}'].map((line) => `\t${line}`)
    const head = [`${parent ? 'JOINT' : 'ROOT'} ${rename(name)}`, '{', `\tOFFSET ${centimetres.join(' ')}`]
    const lines = [
      ...head,
      `\tCHANNELS ${channels.length} ${channels.join(' ')}`,
      ...(children.length ? children : end),
      '}',
    ]
    return lines.map((line) => indent + line)
  }
  const hierarchy = block(JOINTS[0], '')
  const motion = Array.from({ length: frames }, (_, i) => columns.flatMap((at) => at(i / (frames - 1))).join(' '))
  const timing = [`Frames: ${frames}`, `Frame Time: ${WALK.seconds / Math.max(frames - 1, 1)}`]
  return ['HIERARCHY', ...hierarchy, 'MOTION', ...timing, ...motion, ''].join('\n')
}

/** An FBX record. An id is a bigint, and an array a typed one. */
const record = (name, values = [], children = []) => ({ name, values, children })
const properties = (...rows) =>
  record(
    'Properties70',
    [],
    rows.map((row) => record('P', row)),
  )

function fbxText({ name, values, children }, indent = '') {
  const [first] = values
  if (first instanceof Uint8Array) return [`${indent}${name}: ,`, ` "${Buffer.from(first).toString('base64')}"`]
  if (ArrayBuffer.isView(first))
    return [`${indent}${name}: *${first.length} {`, `${indent}\ta: ${first.join()}`, `${indent}}`]
  const words = values.map((value) =>
    typeof value === 'string' ? `"${value.split('\0\x01').reverse().join('::')}"` : value,
  )
  const line = `${indent}${name}: ${words.join(', ')}`
  return children.length || typeof first === 'bigint'
    ? [`${line} {`, ...children.flatMap((child) => fbxText(child, `${indent}\t`)), `${indent}}`]
    : [line]
}

const raw = (Values, ...values) => Buffer.from(Values.from(values).buffer)

function fbxValue(value) {
  const tagged = (tag, ...parts) => Buffer.concat([Buffer.from(tag), ...parts])
  if (typeof value === 'bigint') return tagged('L', raw(BigInt64Array, value))
  if (typeof value === 'number') return tagged('D', raw(Float64Array, value))
  if (typeof value === 'string') return tagged('S', raw(Uint32Array, Buffer.byteLength(value)), Buffer.from(value))
  if (value instanceof Uint8Array) return tagged('R', raw(Uint32Array, value.length), value)
  return tagged('d', raw(Uint32Array, value.length, 0, value.byteLength), Buffer.from(value.buffer))
}

function fbxBinary(records, start) {
  let at = start
  const parts = records.map(({ name, values, children }) => {
    const body = Buffer.concat([Buffer.from([name.length]), Buffer.from(name), ...values.map(fbxValue)])
    const nested = children.length ? fbxBinary(children, at + 12 + body.length) : Buffer.alloc(0)
    at += 12 + body.length + nested.length
    return Buffer.concat([raw(Uint32Array, at, values.length, body.length - 1 - name.length), body, nested])
  })
  return Buffer.concat([...parts, Buffer.alloc(13)])
}

/**
 * The figure as FBX, in centimetres, with a camera, an ambient colour and the clip `Walk`. It has two skins, whose
 * meshes are off the origin and have a morph target. `texture` is a path, and `embedded` that file's bytes.
 */
export function figureFbx({ binary = false, texture = 'C:\\Users\\me\\skin.png', embedded = null, zUp = false } = {}) {
  const [objects, links] = [[], []]
  const link = (child, parent, property?) =>
    links.push(record('C', property ? ['OP', child, parent, property] : ['OO', child, parent]))
  const add = (kind, name, type, children, parent?, property?) => {
    const id = BigInt(objects.length + 1000)
    objects.push(record(kind, [id, `${name}\0\x01${kind}`, type], children))
    if (parent !== undefined) link(id, parent, property)
    return id
  }
  const array = (name, values) => record(name, [Float64Array.from(values)])
  const centimetres = (metres) => [...metres].map((x) => x * 100)
  const placed = (at) => [properties(['Lcl Translation', 'Lcl Translation', '', 'A', ...at])]
  const bones = []
  for (const { name, parent, offset } of JOINTS)
    bones.push(add('Model', `rig:${name}`, 'LimbNode', placed(centimetres(offset)), bones[jointIndex(parent)] ?? 0n))
  add('NodeAttribute', 'Lens', 'Camera', placed([0, 0, 0]), add('Model', 'Camera', 'Camera', placed([0, 0, 0]), 0n))

  const white = properties(['DiffuseColor', 'Color', '', 'A', 1, 1, 1])
  const material = add('Material', 'Skin', '', [record('ShadingModel', ['phong']), white])
  const map = add('Texture', 'Colour', '', [record('FileName', [texture])], material, 'DiffuseColor')
  add(
    'Video',
    'Colour',
    'Clip',
    [record('RelativeFilename', [texture]), ...(embedded ? [record('Content', [embedded])] : [])],
    map,
  )

  const layer = add(
    'AnimationLayer',
    'Base',
    '',
    [record('Version', [1])],
    add('AnimationStack', 'Walk', '', [record('Version', [1])]),
  )
  const animate = (id, kind, property, curves) => {
    const node = add('AnimationCurveNode', kind, '', [record('Version', [1])], layer)
    link(node, id, property)
    for (const [axis, keys] of Object.entries(curves))
      add(
        'AnimationCurve',
        '',
        '',
        [array('KeyTime', [0, WALK.seconds * 46186158000]), array('KeyValueFloat', keys)],
        node,
        `d|${axis}`,
      )
  }
  animate(bones[0], 'T', 'Lcl Translation', { X: [0, 0], Y: [100, 100], Z: [0, WALK.metres * 100] })
  animate(bones[jointIndex('LeftArm')], 'R', 'Lcl Rotation', { X: [0, 0], Y: [0, 0], Z: [-WALK.drop, -WALK.drop] })

  for (const [name, keep] of [
    ['Top', (v) => v < 0.5],
    ['Bottom', (v) => v > 0.5],
  ]) {
    const corners = boxes().filter(({ uv }) => keep(uv[1]))
    const shift = [0, 0, 30]
    const mesh = add('Model', name, 'Mesh', placed(shift), 0n)
    link(material, mesh)
    const direct = [
      record('MappingInformationType', ['ByPolygonVertex']),
      record('ReferenceInformationType', ['Direct']),
    ]
    const geometry = add(
      'Geometry',
      name,
      'Mesh',
      [
        array(
          'Vertices',
          corners.flatMap(({ position }) => centimetres(position).map((x, i) => x - shift[i])),
        ),
        array(
          'PolygonVertexIndex',
          corners.map((_, i) => (i % 3 === 2 ? ~i : i)),
        ),
        record(
          'LayerElementNormal',
          [0],
          [
            ...direct,
            array(
              'Normals',
              corners.flatMap(({ normal }) => normal),
            ),
          ],
        ),
        record(
          'LayerElementUV',
          [0],
          [
            ...direct,
            array(
              'UV',
              corners.flatMap(({ uv }) => [uv[0], 1 - uv[1]]),
            ),
          ],
        ),
      ],
      mesh,
    )
    const skin = add('Deformer', name, 'Skin', [record('Version', [1])], geometry)
    JOINTS.forEach((joint, index) => {
      const own = [...corners.keys()].filter((i) => corners[i].joint === index)
      const bind = array('TransformLink', new Matrix4().makeTranslation(...centimetres(restOf(joint.name))).elements)
      const weights = own.length
        ? [
            array('Indexes', own),
            array(
              'Weights',
              own.map(() => 1),
            ),
          ]
        : []
      link(bones[index], add('Deformer', joint.name, 'Cluster', [...weights, bind], skin))
    })
    const shapes = add('Deformer', name, 'BlendShape', [record('Version', [1])], geometry)
    const channel = add('Deformer', 'Swell', 'BlendShapeChannel', [array('FullWeights', [100])], shapes)
    add('Geometry', 'Swell', 'Shape', [array('Indexes', [0]), array('Vertices', [5, 0, 0])], channel)
    animate(channel, 'DeformPercent', 'DeformPercent', { DeformPercent: [0, 100] })
  }

  const settings = properties(
    ['UpAxis', 'int', 'Integer', '', zUp ? 2 : 1],
    ['AmbientColor', 'ColorRGB', 'Color', '', 0.4, 0.4, 0.4],
  )
  const records = [
    record('FBXHeaderExtension', [], [record('FBXVersion', [7400])]),
    record('GlobalSettings', [], [settings]),
    record('Objects', [], objects),
    record('Connections', [], links),
  ]
  if (!binary) return Buffer.from(['; FBX 7.4.0 project file', ...records.flatMap((it) => fbxText(it)), ''].join('\n'))
  const header = Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), raw(Uint32Array, 7400)])
  return Buffer.concat([header, fbxBinary(records, header.length), Buffer.alloc(168)])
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
