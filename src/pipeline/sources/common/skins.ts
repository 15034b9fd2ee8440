import { PropertyType, type Document, type Node, type Primitive, type Skin } from '@gltf-transform/core'
import { prune } from '@gltf-transform/functions'
import { Matrix4 } from 'three/webgpu'
import { floatsOf } from '../../gltf/arrays.js'
import { meshNodesOf } from './geometry.js'

/** Of a matrix's largest element: what 32-bit floats and a few inversions leave between equal ones. */
const ROUNDING = 2e-5

export function areAlike({ elements: a }: Matrix4, { elements: b }: Matrix4): boolean {
  const size = Math.max(...a.slice(0, 15).map(Math.abs))
  return a.every((value, i) => Math.abs(value - b[i]) <= ROUNDING * size)
}

/** The skin with the most joints, of those on a mesh if any is. */
export function mainSkinOf(document: Document): Skin | undefined {
  const worn = meshNodesOf(document).flatMap((node) => node.getSkin() ?? [])
  const skins = worn.length > 0 ? worn : document.getRoot().listSkins()
  return skins.toSorted((a, b) => b.listJoints().length - a.listJoints().length)[0]
}

/** Each set of four joints and weights. */
export function influencesOf(primitive: Primitive): { joints: Float32Array; weights: Float32Array }[] {
  const sets = []
  for (let set = 0; primitive.getAttribute(`JOINTS_${set}`) && primitive.getAttribute(`WEIGHTS_${set}`); set++)
    sets.push({
      joints: floatsOf(primitive.getAttribute(`JOINTS_${set}`)!),
      weights: floatsOf(primitive.getAttribute(`WEIGHTS_${set}`)!),
    })
  return sets
}

/** The places in its skin of the joints that move a node's mesh, in order. */
export function weightedJointsOf(node: Node): number[] {
  const weighted = new Set<number>()
  for (const { joints, weights } of node.getMesh()!.listPrimitives().flatMap(influencesOf))
    weights.forEach((weight, i) => weight > 0 && weighted.add(joints[i]))
  return [...weighted].toSorted((a, b) => a - b)
}

/** A node and those above it, nearest first. */
export function lineageOf(node: Node): Node[] {
  const lineage = []
  for (let each: Node | null = node; each; each = each.getParentNode()) lineage.push(each)
  return lineage
}

/** Drops the meshes, materials, textures and data that nothing uses any longer. Nodes and skins stay. */
export async function dropUnused(document: Document): Promise<void> {
  const { MESH, PRIMITIVE, PRIMITIVE_TARGET, MATERIAL, TEXTURE, ACCESSOR } = PropertyType
  const propertyTypes = [MESH, PRIMITIVE, PRIMITIVE_TARGET, MATERIAL, TEXTURE, ACCESSOR]
  await document.transform(prune({ propertyTypes, keepAttributes: true, keepSolidTextures: true, keepLeaves: true }))
}
