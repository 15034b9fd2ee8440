import {
  BackSide,
  Color,
  DoubleSide,
  Matrix3,
  Matrix4,
  Vector2,
  Vector3,
  type BufferGeometry,
  type Material,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  type Texture,
} from 'three/webgpu'
import type { Work } from '../../base/work.js'
import { isSkin } from '../../rig/body.js'
import type { Joint } from '../../rig/joint.js'
import type { Mannequin } from './mannequin.js'
import { createSurface, Influences, INFLUENCES, smoothNormals, type Surface } from './tier.js'

/** What one material draws of one mesh, in the figure's frame. Its uvs are those of `map`, before any transform. */
export interface Piece {
  readonly surface: Surface
  readonly map: Texture | null
  readonly alphaMap: Texture | null
  /** The alpha below which there is a hole, or 0. */
  readonly cutoff: number
  readonly twoSided: boolean
}

type AnyMaterial = Material & Partial<Pick<MeshStandardMaterial, 'color' | 'map' | 'alphaMap' | 'flatShading'>>

/** A figure is opaque. Whatever is clearer than this is left out. */
const CLEAR = 0.5
const VERTICES_A_STEP = 256

/** A bone of a mesh: what takes a vertex to where that bone has it now, and the figure's bone that carries it. */
interface Binding {
  matrix: Matrix4
  bone: number
}

/** Empty for a mesh that is no part of the body, such as a floor or a second character. */
function bindingsOf(mesh: Mesh, mannequin: Mannequin, carriers: Uint8Array): (Binding | undefined)[] {
  const { jointOf } = mannequin.rig
  const jointAt = (node: Object3D | null): Joint | null => node && (jointOf.get(node) ?? jointAt(node.parent))
  if (isSkin(mesh) && mesh.geometry.attributes.skinIndex && mesh.geometry.attributes.skinWeight) {
    const { bones, boneInverses } = mesh.skeleton
    if (!bones.some((bone) => jointOf.get(bone)?.container === false)) return []
    return bones.map((bone, i) => {
      const [joint, twin] = [jointAt(bone ?? null), mannequin.twin(bone)]
      if (!joint || !twin) return undefined
      const matrix = twin.matrixWorld.clone().multiply(boneInverses[i]).multiply(mesh.bindMatrix)
      return { matrix, bone: carriers[joint.index] }
    })
  }
  const joint = jointAt(mesh)
  return joint && !joint.container ? [{ matrix: mannequin.twin(mesh)!.matrixWorld, bone: carriers[joint.index] }] : []
}

/** Reads a position or a normal, with the mesh's morphs as they are set. */
function morphed(mesh: Mesh, name: 'position' | 'normal'): (vertex: number, to: Vector3) => Vector3 {
  const { attributes, morphAttributes, morphTargetsRelative } = mesh.geometry
  const morphs = (morphAttributes[name] ?? [])
    .map((target, i) => ({ target, weight: mesh.morphTargetInfluences?.[i] ?? 0 }))
    .filter(({ weight }) => weight !== 0)
  const base = morphTargetsRelative ? 1 : morphs.reduce((left, { weight }) => left - weight, 1)
  const offset = new Vector3()
  return (vertex, to) => {
    to.fromBufferAttribute(attributes[name], vertex).multiplyScalar(base)
    for (const { target, weight } of morphs) to.addScaledVector(offset.fromBufferAttribute(target, vertex), weight)
    return to
  }
}

/** The vertices that a run of corners uses, and the corners as places in that list. */
function listCorners({ index, attributes, drawRange }: BufferGeometry, start: number, count: number, apart: boolean) {
  const total = attributes.position.count
  const from = Math.max(start, drawRange.start)
  const to = Math.min(start + count, drawRange.start + drawRange.count, index?.count ?? total)
  const indices = new Uint32Array(Math.max(Math.floor((to - from) / 3) * 3, 0))
  const places = new Int32Array(total).fill(-1)
  const vertices: number[] = []
  for (let i = 0; i < indices.length; i++) {
    const vertex = index ? index.getX(from + i) : from + i
    if (apart || !(places[vertex] >= 0)) indices[i] = places[vertex] = vertices.push(vertex) - 1
    else indices[i] = places[vertex]
  }
  return { vertices, indices }
}

function* readPiece(
  mesh: Mesh,
  material: AnyMaterial,
  { start, count }: { start: number; count: number },
  bindings: readonly (Binding | undefined)[],
): Work<Piece> {
  const { attributes } = mesh.geometry
  const { map = null, alphaMap = null, color = new Color() } = material
  const faceted = Boolean(material.flatShading) || !attributes.normal
  const { vertices, indices } = listCorners(mesh.geometry, start, count, faceted)
  const surface = createSurface(vertices.length, indices)
  const skinned = isSkin(mesh) && attributes.skinIndex && attributes.skinWeight
  const uvs = attributes[`uv${(map ?? alphaMap)?.channel || ''}`]
  const tints = material.vertexColors ? attributes.color : undefined
  const [positionAt, normalAt] = [morphed(mesh, 'position'), morphed(mesh, 'normal')]
  const [matrix, turn, point, uv, tint] = [new Matrix4(), new Matrix3(), new Vector3(), new Vector2(), new Color()]
  const influences = new Influences()
  let handedness = 0
  for (let i = 0; i < vertices.length; i++) {
    const vertex = vertices[i]
    let total = 0
    matrix.elements.fill(0)
    for (let k = 0; k < (skinned ? INFLUENCES : 1); k++) {
      const binding = bindings[skinned ? attributes.skinIndex.getComponent(vertex, k) : 0]
      const weight = skinned ? attributes.skinWeight.getComponent(vertex, k) : 1
      if (!binding || !(weight > 0)) continue
      for (let e = 0; e < 16; e++) matrix.elements[e] += binding.matrix.elements[e] * weight
      influences.add(binding.bone, weight)
      total += weight
    }
    influences.write(surface, i)
    // With no weight at all the position is NaN, and its triangles are dropped.
    positionAt(vertex, point)
      .applyMatrix4(matrix)
      .toArray(surface.positions, i * 3)
    if (total > 0) handedness += Math.sign(turn.setFromMatrix4(matrix).determinant())
    if (!faceted)
      normalAt(vertex, point)
        .applyNormalMatrix(turn.invert().transpose())
        .toArray(surface.normals, i * 3)
    ;(tints ? tint.fromBufferAttribute(tints, vertex).multiply(color) : color).toArray(surface.colors, i * 3)
    if (uvs) uv.set(uvs.getX(vertex) || 0, uvs.getY(vertex) || 0).toArray(surface.uvs, i * 2)
    if (i % VERTICES_A_STEP === 0) yield
  }
  if (handedness < 0 !== (material.side === BackSide)) indices.reverse()
  const isSound = (corner: number): boolean => {
    const at = indices[corner] * 3
    return Number.isFinite(surface.positions[at] + surface.positions[at + 1] + surface.positions[at + 2])
  }
  const sound = indices.filter((_, i) => isSound(i - (i % 3)) && isSound(i - (i % 3) + 1) && isSound(i - (i % 3) + 2))
  if (faceted) smoothNormals(surface, sound)
  const cutoff = material.alphaTest || (material.transparent ? CLEAR : 0)
  return { surface: { ...surface, indices: sound }, map, alphaMap, cutoff, twoSided: material.side === DoubleSide }
}

/** Everything of a model that shows and that moves with its skeleton, as the mannequin is posed now. */
export function* readPieces(mannequin: Mannequin, carriers: Uint8Array): Work<Piece[]> {
  const meshes: Mesh[] = []
  // Whether the root shows is its owner's to say: a model may be kept hidden as a pattern.
  for (const child of mannequin.rig.model.scene.children)
    child.traverseVisible((node) => (node as Mesh).isMesh && meshes.push(node as Mesh))
  const pieces: Piece[] = []
  for (const mesh of meshes.filter(({ geometry }) => geometry.attributes.position)) {
    const bindings = bindingsOf(mesh, mannequin, carriers)
    if (bindings.length === 0) continue
    const whole = [{ start: 0, count: Infinity, materialIndex: 0 }]
    for (const group of Array.isArray(mesh.material) ? mesh.geometry.groups : whole) {
      const material: Material | undefined = [mesh.material].flat()[group.materialIndex ?? 0]
      if (!material?.visible || !material.colorWrite || (material.transparent && material.opacity < CLEAR)) continue
      pieces.push(yield* readPiece(mesh, material, group, bindings))
    }
  }
  return pieces.filter(({ surface }) => surface.indices.length > 0)
}
