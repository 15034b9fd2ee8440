import { Document, type Mesh, type Primitive } from '@gltf-transform/core'
import { Color, MathUtils, SRGBColorSpace, Vector3 } from 'three/webgpu'
import type { Workshop } from '../../../build/workshop.js'
import { addAccessor } from '../../../gltf/arrays.js'
import { SILENT } from '../../../gltf/io.js'
import { addIndices } from '../../common/geometry.js'
import { shown } from '../../common/names.js'
import type { OpenMesh } from '../openMesh.js'
import { ObjMaterials } from './objMaterials.js'
import { parseObj, type Obj, type ObjPart } from './parseObj.js'

/** A triangle's normal, as long as twice its area. */
function facingOf({ positions }: Obj, { corners }: ObjPart, triangle: number): Vector3 {
  const [a, b, c] = [0, 3, 6].map((at) => new Vector3().fromArray(positions, corners[triangle * 9 + at] * 3))
  return b.sub(a).cross(c.sub(a))
}

/** By position, the sum of the smoothed faces round it. */
function smoothNormalsOf(obj: Obj): Map<number, Vector3> {
  const sums = new Map<number, Vector3>()
  for (const part of obj.parts)
    part.smooth.forEach((smooth, triangle) => {
      if (!smooth || [2, 5, 8].every((at) => part.corners[triangle * 9 + at] >= 0)) return
      const facing = facingOf(obj, part, triangle)
      for (const at of [0, 3, 6].map((step) => part.corners[triangle * 9 + step]))
        sums.set(at, (sums.get(at) ?? new Vector3()).add(facing))
    })
  return sums
}

async function primitiveOf(
  document: Document,
  obj: Obj,
  part: ObjPart,
  materials: ObjMaterials,
  smoothNormals: ReadonlyMap<number, Vector3>,
): Promise<{ primitive: Primitive; ordinals: number[] }> {
  const { corners, smooth } = part
  const [hasColors, hasUvs, given] = [0, 1, 2].map((c) =>
    corners.some((index, i) => i % 3 === c && (c === 0 ? obj.colors.has(index) : index >= 0)),
  )
  // With no normals at all, glTF shades flat.
  const hasNormals = given || smooth.includes(true)
  const [ordinals, indices, positions, uvs, normals, colors] = Array.from({ length: 6 }, (): number[] => [])
  const known = new Map<string, number>()
  for (let i = 0; i < corners.length; i += 3) {
    const [at, uv, normal, triangle] = [corners[i], corners[i + 1], corners[i + 2], Math.floor(i / 9)]
    const flat = hasNormals && normal < 0 && !smooth[triangle]
    const key = `${at} ${uv} ${flat ? `f${triangle}` : normal}`
    if (!known.has(key)) {
      known.set(key, ordinals.push(at) - 1)
      positions.push(...obj.positions.slice(at * 3, at * 3 + 3))
      if (hasUvs) uvs.push(...materials.placeUv(part.material, obj.uvs[uv * 2] ?? 0, obj.uvs[uv * 2 + 1] ?? 0))
      if (normal >= 0) normals.push(...obj.normals.slice(normal * 3, normal * 3 + 3))
      else if (hasNormals)
        normals.push(...(flat ? facingOf(obj, part, triangle) : smoothNormals.get(at)!).clone().normalize())
      if (hasColors) {
        const [r, g, b] = (obj.colors.get(at) ?? [1, 1, 1]).map((value) => MathUtils.clamp(value, 0, 1))
        colors.push(...new Color().setRGB(r, g, b, SRGBColorSpace))
      }
    }
    indices.push(known.get(key)!)
  }
  const primitive = document
    .createPrimitive()
    .setIndices(addIndices(document, indices, known.size))
    .setMaterial(await materials.materialOf(part.material, hasUvs))
  for (const [semantic, values] of Object.entries({
    POSITION: positions,
    NORMAL: normals,
    TEXCOORD_0: uvs,
    COLOR_0: colors,
  }))
    if (values.length > 0)
      primitive.setAttribute(
        semantic,
        addAccessor(document, values === uvs ? 'VEC2' : 'VEC3', Float32Array.from(values)),
      )
  return { primitive, ordinals }
}

/** One node for each group, and one primitive for each of its materials. */
export async function openObj(bytes: Uint8Array, path: string, workshop: Workshop): Promise<OpenMesh> {
  const obj = parseObj(bytes, path)
  if (obj.skipped) workshop.warn(`${shown(path)} has points, lines or curves, which are left out.`)
  const document = new Document().setLogger(SILENT)
  const scene = document.createScene()
  const materials = new ObjMaterials(document, path, workshop)
  for (const library of obj.libraries) await materials.addLibrary(library)

  const [meshes, ordinals] = [new Map<string, Mesh>(), new Map<Primitive, number[]>()]
  const smoothNormals = smoothNormalsOf(obj)
  for (const part of obj.parts) {
    if (!meshes.has(part.group)) {
      meshes.set(part.group, document.createMesh(part.group))
      scene.addChild(document.createNode(part.group).setMesh(meshes.get(part.group)!))
    }
    const made = await primitiveOf(document, obj, part, materials, smoothNormals)
    meshes.get(part.group)!.addPrimitive(made.primitive)
    ordinals.set(made.primitive, made.ordinals)
  }
  return { document, listing: { count: obj.positions.length / 3, ordinals } }
}
