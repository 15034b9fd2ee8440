import { Primitive, type Accessor, type Document, type Mesh, type Node } from '@gltf-transform/core'
import { Matrix4, Triangle, Vector3 } from 'three/webgpu'
import { show } from '../../../systems/base/errors.js'
import { addAccessor, floatsOf } from '../../gltf/arrays.js'
import { addIndices, bake, copyOf, triangleCornersOf, flipWinding } from '../common/geometry.js'
import { meshNodesOf, worldOf } from '../common/geometry.js'
import { shown } from '../common/names.js'
import { place, type Piece } from './basis.js'
import { CornerMapper } from './cornerMapper.js'
import { LIMITS, type SourceRig } from './format.js'
import type { OpenMesh } from './openMesh.js'
import { SourceVertices } from './sourceVertices.js'

/** The share of faces that must disagree with their normals. */
const INSIDE_OUT = 0.9

type Paths = { mesh: string; rig: string }

function piecesOf(document: Document, path: string, warn: (problem: string) => void): Piece[] {
  let triangles = 0
  const pieces = meshNodesOf(document).flatMap((node) =>
    node
      .getMesh()!
      .listPrimitives()
      .flatMap((primitive) => {
        const corners = triangleCornersOf(primitive)
        if (corners.length === 0) warn(`${shown(path)} has points or lines, which are left out.`)
        if (corners.length === 0) return []
        if ((triangles += corners.length / 3) > LIMITS.triangles)
          throw new Error(`${shown(path)} is over the limit of ${LIMITS.triangles} triangles. Simplify it.`)
        const positions = floatsOf(primitive.getAttribute('POSITION')!)
        return { node, primitive, world: worldOf(node), positions, corners, used: Uint32Array.from(new Set(corners)) }
      }),
  )
  if (pieces.length === 0) throw new Error(`${shown(path)} has no faces. Give the mesh that the sidecar is for.`)
  return pieces
}

function picked<Values extends Float32Array | Uint16Array>(
  Values: new (length: number) => Values,
  values: ArrayLike<number>,
  size: number,
  items: readonly number[],
): Values {
  const some = new Values(items.length * size)
  for (let i = 0; i < some.length; i++) some[i] = values[items[Math.floor(i / size)] * size + (i % size)]
  return some
}

/** One vertex for each pair of a vertex of the mesh and one of the source, on the source's position exactly. */
function skinned(document: Document, piece: Piece, corners: Uint32Array, mapped: Int32Array, source: SourceVertices) {
  const [known, vertices, sources] = [new Map<number, number>(), [] as number[], [] as number[]]
  const indices = corners.map((vertex, i) => {
    const key = vertex * source.count + mapped[i]
    if (!known.has(key)) {
      known.set(key, vertices.push(vertex) - 1)
      sources.push(mapped[i])
    }
    return known.get(key)!
  })
  const primitive = copyOf(piece.primitive).setMode(Primitive.Mode.TRIANGLES)
  const pick = (from: Accessor): Accessor =>
    addAccessor(document, from.getType(), picked(Float32Array, floatsOf(from), from.getElementSize(), vertices))
  for (const owner of [primitive, ...primitive.listTargets()])
    for (const semantic of owner.listSemantics())
      owner.setAttribute(semantic, /^(JOINTS|WEIGHTS)_/.test(semantic) ? null : pick(owner.getAttribute(semantic)!))
  primitive
    .setAttribute('JOINTS_0', addAccessor(document, 'VEC4', picked(Uint16Array, source.joints, 4, sources)))
    .setAttribute('WEIGHTS_0', addAccessor(document, 'VEC4', picked(Float32Array, source.weights, 4, sources)))
  return { primitive, indices, positions: picked(Float32Array, source.positions, 3, sources) }
}

function gapsOf(source: SourceVertices, mapped: readonly Int32Array[], paths: Paths): string | undefined {
  const reached = new Uint8Array(source.count)
  for (const vertices of mapped) for (const vertex of vertices) reached[source.siteOf[vertex]] = 1
  const drawn = new Set(source.triangles)
  const missed = [...source.siteOf.keys()].filter(
    (vertex) =>
      !reached[source.siteOf[vertex]] && (drawn.has(vertex) || !source.meshes[source.meshOf[vertex]].triangles),
  )
  if (missed.length === 0) return undefined
  const mesh = source.meshOf[missed[0]]
  return `${shown(paths.mesh)} has no face on ${missed.length} of the ${source.count} vertices in ${shown(paths.rig)}, such as some of ${show(source.meshes[mesh].name ?? mesh)}. It may be cut short, or lack a part.`
}

/** Whether nearly all faces wind against their own normals, as they do when an exporter flips the one and not the other. */
function isInsideOut(pieces: readonly Piece[]): boolean {
  const [triangle, facing, normal] = [new Triangle(), new Vector3(), new Vector3()]
  let [against, along] = [0, 0]
  for (const { primitive, positions, corners } of pieces) {
    const normals = primitive.getAttribute('NORMAL') && floatsOf(primitive.getAttribute('NORMAL')!)
    for (let i = 0; normals && i < corners.length; i += 3) {
      triangle.a.fromArray(positions, corners[i] * 3)
      triangle.b.fromArray(positions, corners[i + 1] * 3)
      triangle.c.fromArray(positions, corners[i + 2] * 3)
      if (triangle.getNormal(facing).dot(normal.fromArray(normals, corners[i] * 3)) < 0) against++
      else along++
    }
  }
  return against > INSIDE_OUT * (against + along)
}

/** Gives each node's mesh again with the sidecar's weights, in the right-handed frame of its skeleton. */
export function skinMesh(
  { document, listing }: OpenMesh,
  rig: SourceRig,
  paths: Paths,
  warn: (problem: string) => void,
): Map<Node, Mesh> {
  const pieces = piecesOf(document, paths.mesh, warn)
  const source = new SourceVertices(rig.meshes, paths.rig)
  const { matrices, nearest } = place(pieces, source, paths, warn)
  const inOrder =
    listing?.count === source.count &&
    source.triangles.length === 0 &&
    pieces.every(({ primitive, used }, p) =>
      used.every((at) => source.siteOf[listing.ordinals.get(primitive)![at]] === source.siteOf[nearest[p][at]]),
    )

  const left = rig.handedness === 'left'
  const reflection = new Matrix4().makeScale(1, 1, left ? -1 : 1)
  const [mapper, meshes] = [new CornerMapper(source), new Map<Node, Mesh>()]
  const mapped = pieces.map((piece, p) => {
    const [{ node }, mesh] = [piece, piece.node.getMesh()!]
    const corners = matrices[p].determinant() < 0 ? flipWinding(piece.corners) : piece.corners
    const ordinals = inOrder ? listing.ordinals.get(piece.primitive) : undefined
    const sources = mapper.map(corners, nearest[p], { names: [node.getName(), mesh.getName()], ordinals })
    const { primitive, indices, positions } = skinned(document, piece, corners, sources, source)
    bake(document, primitive, reflection.clone().multiply(matrices[p]))
    primitive.getAttribute('POSITION')!.setArray(left ? positions.map((x, i) => (i % 3 === 2 ? 0 - x : x)) : positions)
    primitive.setIndices(addIndices(document, left ? flipWinding(indices) : indices, positions.length / 3))
    if (!meshes.has(node))
      meshes.set(node, document.createMesh(mesh.getName()).setWeights(mesh.getWeights()).setExtras(mesh.getExtras()))
    meshes.get(node)!.addPrimitive(primitive)
    return sources
  })

  if (mapper.guesses > 0) {
    const at = Array.from(source.positions.subarray(mapper.guessed * 3, mapper.guessed * 3 + 3), (x) => +x.toFixed(4))
    warn(
      `${shown(paths.rig)} has vertices that share a position and differ in weights, such as at ${show(at)}. At ${mapper.guesses} corners nothing told them apart, so those take the weights most like their neighbours'. Give the meshes' "triangles", as the mesh has them.`,
    )
  }
  const gaps = gapsOf(source, mapped, paths)
  if (gaps) warn(gaps)
  if (isInsideOut(pieces))
    warn(
      `${shown(paths.mesh)} has faces that wind against their normals, so it may be inside out. Write both as the engine has them.`,
    )
  return meshes
}
