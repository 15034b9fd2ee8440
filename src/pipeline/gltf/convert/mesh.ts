import type { Accessor, Document, Mesh as GltfMesh, Primitive } from '@gltf-transform/core'
import { MathUtils, Vector2, Vector3, type BufferGeometry, type Matrix3, type Mesh } from 'three/webgpu'
import { uvMatrixOf, type MaterialConverter } from './materials.js'

type Attribute = BufferGeometry['attributes'][string]

/** One attribute of the output, read a vertex at a time. */
interface Column {
  semantic: string
  /** For a morph target's attribute, which target. */
  target?: number
  read(vertex: number): number[]
}

const TYPES = ['SCALAR', 'SCALAR', 'VEC2', 'VEC3', 'VEC4'] as const

const itemOf = (attribute: Attribute, vertex: number): number[] =>
  Array.from({ length: attribute.itemSize }, (_, c) => attribute.getComponent(vertex, c) || 0)

/** Four joints and weights as glTF wants them: no joint twice, none without weight, and a sum of 1. */
function influences(
  { skinIndex, skinWeight }: BufferGeometry['attributes'],
  jointOf: readonly number[],
  vertex: number,
) {
  const weights = new Map<number, number>()
  itemOf(skinWeight, vertex).forEach((weight, c) => {
    const joint = jointOf[skinIndex.getComponent(vertex, c)] ?? 0
    if (weight > 0) weights.set(joint, weight + (weights.get(joint) ?? 0))
  })
  if (weights.size === 0) weights.set(0, 1)
  const sum = [...weights.values()].reduce((a, b) => a + b)
  const four = (values: number[]) => [...values, 0, 0, 0].slice(0, 4)
  return { joints: four([...weights.keys()]), weights: four([...weights.values()].map((weight) => weight / sum)) }
}

function columnsOf({ attributes, morphAttributes }: BufferGeometry, uvMatrix: Matrix3, jointOf?: readonly number[]) {
  const { position, normal, color } = attributes
  const columns: Column[] = [{ semantic: 'POSITION', read: (vertex) => itemOf(position, vertex) }]
  const unitNormal = (vertex: number): number[] => {
    const direction = new Vector3().fromArray(itemOf(normal, vertex))
    return direction.lengthSq() > 0 ? direction.normalize().toArray() : [0, 1, 0]
  }
  if (normal) columns.push({ semantic: 'NORMAL', read: unitNormal })
  if (color)
    columns.push({ semantic: 'COLOR_0', read: (vertex) => itemOf(color, vertex).map((c) => MathUtils.clamp(c, 0, 1)) })
  for (let set = 0, uv = attributes.uv; uv; uv = attributes[`uv${++set}`]) {
    const read = (vertex: number) => new Vector2().fromArray(itemOf(uv, vertex)).applyMatrix3(uvMatrix).toArray()
    columns.push({ semantic: `TEXCOORD_${set}`, read })
  }
  if (jointOf)
    columns.push(
      { semantic: 'JOINTS_0', read: (vertex) => influences(attributes, jointOf, vertex).joints },
      { semantic: 'WEIGHTS_0', read: (vertex) => influences(attributes, jointOf, vertex).weights },
    )
  morphAttributes.position?.forEach((moves, target) =>
    columns.push({ semantic: 'POSITION', target, read: (vertex) => itemOf(moves, vertex) }),
  )
  return columns
}

/** FBX repeats a vertex for each of its triangles. Equal ones are joined here. */
function primitiveOf(
  document: Document,
  columns: readonly Column[],
  corners: readonly number[],
  targets: string[],
): Primitive {
  const [known, values] = [new Map<string, number>(), columns.map((): number[] => [])]
  const indices = corners.map((vertex) => {
    const items = columns.map((column) => column.read(vertex))
    const key = items.join()
    if (!known.has(key)) items.forEach((item, i) => values[i].push(...item))
    return known.get(key) ?? known.set(key, known.size).size - 1
  })
  const index = known.size < 0xffff ? Uint16Array.from(indices) : Uint32Array.from(indices)
  const primitive = document.createPrimitive().setIndices(document.createAccessor().setArray(index))
  columns.forEach(({ semantic, target }, i) => {
    const accessor: Accessor = document
      .createAccessor()
      .setType(TYPES[values[i].length / known.size])
      .setArray(semantic === 'JOINTS_0' ? Uint16Array.from(values[i]) : Float32Array.from(values[i]))
    if (target === undefined) primitive.setAttribute(semantic, accessor)
    else primitive.addTarget(document.createPrimitiveTarget(targets[target]).setAttribute(semantic, accessor))
  })
  return primitive
}

/** One primitive for each material of a mesh as FBXLoader makes it: with no index, and morph targets as moves. */
export async function convertMesh(
  document: Document,
  { geometry, material, morphTargetInfluences, morphTargetDictionary = {} }: Mesh,
  materials: MaterialConverter,
  jointOf?: readonly number[],
): Promise<GltfMesh> {
  const mesh = document.createMesh().setWeights(morphTargetInfluences ?? [])
  const whole = [{ start: 0, count: geometry.attributes.position.count, materialIndex: 0 }]
  const groups = Array.isArray(material) && geometry.groups.length > 0 ? geometry.groups : whole
  const targets: string[] = []
  for (const [name, target] of Object.entries(morphTargetDictionary)) targets[target] = name
  for (const [index, each] of [material].flat().entries()) {
    const own = groups.filter(({ materialIndex }) => materialIndex === index)
    const corners = own.flatMap(({ start, count }) => Array.from({ length: count }, (_, i) => start + i))
    if (corners.length === 0) continue
    const primitive = primitiveOf(document, columnsOf(geometry, uvMatrixOf(each), jointOf), corners, targets)
    mesh.addPrimitive(primitive.setMaterial(await materials.convert(each, 'uv' in geometry.attributes)))
  }
  return mesh
}
