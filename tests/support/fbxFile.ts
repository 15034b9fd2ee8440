import { Matrix4 } from 'three/webgpu'
import { boxes, jointIndex, JOINTS, restOf, WALK } from './modelFiles.js'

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
