import { Material, type Document, type Primitive, type Property, type TextureInfo } from '@gltf-transform/core'
import { clamp } from '../../systems/base/math.js'
import { show } from '../../systems/base/errors.js'
import {
  addAccessor,
  cornersOf,
  floatsOf,
  likeAccessor,
  primitivesOf,
  setCorners,
  vertexCount,
} from '../gltf/arrays.js'
import { count } from '../terminal.js'
import { Tally, type Reporting } from './report.js'
import { addTangents } from './tangents.js'

const REPAIRS = {
  direction: (n: number) => `Made ${count(n, 'normal or tangent', 'normals or tangents')} of unit length.`,
  colour: (n: number) => `Brought the vertex colours of ${count(n, 'primitive')} within 0 to 1.`,
  uv: (n: number) => `Gave ${count(n, 'textured primitive')} the texture coordinates that were missing.`,
  tangents: (n: number) => `Made tangents for ${count(n, 'primitive')} with a normal map.`,
  factor: (n: number) => `Brought the factors of ${count(n, 'material')} within 0 to 1.`,
}

type Faults = Tally<keyof typeof REPAIRS>

/** How far from 1 a direction's length may be before it is mended, and before that is news. */
const LENGTH = { mended: 1e-4, told: 0.02 } as const

const unit = (value: number): number => clamp(value || 0, 0, 1)

function mendDirections(document: Document, primitive: Primitive, semantic: string, tally: Faults): void {
  const old = primitive.getAttribute(semantic)
  if (!old) return
  const size = old.getElementSize()
  let array = floatsOf(old)
  for (let i = 0; i < array.length; i += size) {
    const length = Math.sqrt(array[i] ** 2 + array[i + 1] ** 2 + array[i + 2] ** 2)
    if (Math.abs(length - 1) <= LENGTH.mended && (size === 3 || Math.abs(array[i + 3]) === 1)) continue
    if (array === old.getArray()) array = array.slice()
    const lost = !(length > 0 && length < Infinity)
    for (let c = 0; c < 3; c++) array[i + c] = lost ? Number(c === (size === 3 ? 1 : 0)) : array[i + c] / length
    if (size === 4) array[i + 3] = array[i + 3] < 0 ? -1 : 1
    if (!(Math.abs(length - 1) <= LENGTH.told)) tally.add('direction')
  }
  if (array !== old.getArray()) primitive.setAttribute(semantic, likeAccessor(document, old, array))
}

/** A material's textures by slot, with those of its extensions. */
function texturesOf(document: Document, holder: Property): [slot: string, info: TextureInfo][] {
  const edges = document.getGraph().listChildEdges(holder)
  return edges.flatMap((edge): [string, TextureInfo][] => {
    if (edge.getName() === 'extensions' && holder instanceof Material) return texturesOf(document, edge.getChild())
    const info = edges.find((other) => other.getName() === `${edge.getName()}Info`)
    return info ? [[edge.getName(), info.getChild() as TextureInfo]] : []
  })
}

function mendIndices(document: Document, primitive: Primitive): void {
  const [corners, vertices] = [cornersOf(primitive), vertexCount(primitive)]
  const stray = corners.find((corner) => corner >= vertices)
  if (stray !== undefined)
    throw new Error(`A mesh of ${count(vertices, 'vertex', 'vertices')} has the index ${stray}. Export it again.`)
  const whole = primitive.getMode() === 4 ? corners.length - (corners.length % 3) : corners.length
  const fits = primitive.getIndices()?.getComponentSize() === (vertices <= 0xffff ? 2 : 4)
  if (whole < corners.length || (primitive.getIndices() && !fits))
    setCorners(document, primitive, corners.subarray(0, whole))
}

async function mendPrimitive(document: Document, primitive: Primitive, tally: Faults): Promise<void> {
  const vertices = vertexCount(primitive)
  for (const semantic of primitive.listSemantics()) {
    const old = primitive.getAttribute(semantic)!
    if (old.getCount() !== vertices)
      throw new Error(`A mesh has ${vertices} positions, and ${old.getCount()} of ${show(semantic)}. Export it again.`)
    if (!semantic.startsWith('COLOR_') || floatsOf(old).every((x) => x >= 0 && x <= 1)) continue
    primitive.setAttribute(semantic, likeAccessor(document, old, floatsOf(old).map(unit)))
    tally.add('colour')
  }
  const lost = floatsOf(primitive.getAttribute('POSITION')!).findIndex((x) => !Number.isFinite(x))
  if (lost >= 0)
    throw new Error(`Vertex ${Math.floor(lost / 3)} of a mesh has a position that is not a number. Export it again.`)
  mendIndices(document, primitive)
  if (!primitive.getAttribute('NORMAL')) primitive.setAttribute('TANGENT', null)
  for (const semantic of ['NORMAL', 'TANGENT']) mendDirections(document, primitive, semantic, tally)

  const material = primitive.getMaterial()
  const textures = material ? texturesOf(document, material) : []
  const sets = Math.min(Math.max(-1, ...textures.map(([, info]) => info.getTexCoord())), 7)
  for (let set = 0; set <= sets; set++) {
    if (primitive.getAttribute(`TEXCOORD_${set}`)) continue
    // A renderer reads zeros where there are none.
    primitive.setAttribute(`TEXCOORD_${set}`, addAccessor(document, 'VEC2', new Float32Array(vertices * 2)))
    tally.add('uv')
  }
  const bumps = textures.find(([slot]) => /normalTexture|anisotropyTexture/i.test(slot))
  if (!bumps || primitive.getAttribute('TANGENT') || primitive.getMode() !== 4) return
  await addTangents(document, primitive, bumps[1].getTexCoord())
  tally.add('tangents')
}

function mendMaterial(material: Material, tally: Faults): void {
  const [base, glow] = [material.getBaseColorFactor(), material.getEmissiveFactor()]
  const [metal, rough, shade] = [
    material.getMetallicFactor(),
    material.getRoughnessFactor(),
    material.getOcclusionStrength(),
  ]
  if ([...base, ...glow, metal, rough, shade].every((x) => x === unit(x))) return
  material
    .setBaseColorFactor(base.map(unit) as typeof base)
    .setEmissiveFactor(glow.map(unit) as typeof glow)
    .setMetallicFactor(unit(metal))
    .setRoughnessFactor(unit(rough))
    .setOcclusionStrength(unit(shade))
  tally.add('factor')
}

/** Puts right what exporters get wrong in meshes and materials. */
export async function repairMeshes(document: Document, { onRepair }: Reporting): Promise<void> {
  const tally = new Tally(REPAIRS)
  for (const primitive of primitivesOf(document)) await mendPrimitive(document, primitive, tally)
  for (const material of document.getRoot().listMaterials()) mendMaterial(material, tally)
  for (const mesh of document.getRoot().listMeshes())
    if (mesh.getWeights().length !== mesh.listPrimitives()[0].listTargets().length) mesh.setWeights([])
  tally.tell(onRepair)
}
