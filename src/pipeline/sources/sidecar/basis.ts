import type { Node, Primitive } from '@gltf-transform/core'
import { Box3, Matrix4, Vector3 } from 'three/webgpu'
import { show } from '../../../systems/base/errors.js'
import { shown } from '../common/names.js'
import { TOLERANCE } from './format.js'
import type { SourceVertices } from './sourceVertices.js'

/** One primitive of the static mesh, at one node. */
export interface Piece {
  node: Node
  primitive: Primitive
  world: Matrix4
  positions: Float32Array
  corners: Uint32Array
  /** The vertices that its triangles use. */
  used: Uint32Array
}

export interface Placement {
  /** For each piece, from its vertices to the sidecar's frame. */
  matrices: Matrix4[]
  /** For each piece's vertex, the nearest in the sidecar. */
  nearest: Int32Array[]
}

/** Vertices that each basis is first tried on. */
const SAMPLE = 128

/**
 * What tools make of `[x, y, z]`, likeliest first, since a symmetric mesh fits several: nothing, Z up to Y up as
 * Blender does, the reverse, and a change of hand. Then come all other changes of axes, turns before mirrors.
 */
const LIKELY = ['x y z', 'x z -y', 'x -z y', 'x y -z']
const TRUSTED = 2

function matrixOf(basis: string): Matrix4 {
  const matrix = new Matrix4().makeScale(0, 0, 0)
  basis.split(' ').forEach((axis, to) => (matrix.elements[to * 4 + 'xyz'.indexOf(axis.at(-1)!)] = axis[1] ? -1 : 1))
  return matrix
}

function allBases(): string[] {
  const all = ['xyz', 'xzy', 'yxz', 'yzx', 'zxy', 'zyx'].flatMap((order) =>
    Array.from({ length: 8 }, (_, signs) =>
      [...order].map((axis, i) => ((signs >> i) & 1 ? '-' : '') + axis).join(' '),
    ),
  )
  return [...new Set([...LIKELY, ...all.toSorted((a, b) => matrixOf(b).determinant() - matrixOf(a).determinant())])]
}

/** A quarter turn kept as a 32-bit quaternion is off by 1e-7, which is past the tolerance at 1000 units. */
function squared(matrix: Matrix4): Matrix4 {
  const snap = (value: number): number => (Math.abs(value - Math.round(value)) < 1e-6 ? Math.round(value) : value)
  return new Matrix4().fromArray(matrix.elements.map((value, i) => (i < 12 ? snap(value) : value)))
}

const spelled = (basis: string): string => `[${basis.replaceAll(' ', ', ')}]`

function sizeOf(parts: readonly { positions: Float32Array; world?: Matrix4 }[]): number {
  const boxes = parts.map(({ positions, world = new Matrix4() }) =>
    new Box3().setFromArray(positions).applyMatrix4(world),
  )
  return boxes
    .reduce((all, box) => all.union(box))
    .getSize(new Vector3())
    .length()
}

/** Finds the basis under which every vertex of the mesh lies on one of the sidecar's, or refuses the mesh. */
export function place(
  pieces: readonly Piece[],
  source: SourceVertices,
  paths: { mesh: string; rig: string },
  warn: (problem: string) => void,
): Placement {
  const point = new Vector3()
  const find = (piece: Piece, vertex: number, matrix: Matrix4): number => {
    const { x, y, z } = point.fromArray(piece.positions, vertex * 3).applyMatrix4(matrix)
    return source.nearest(x, y, z)
  }
  const total = pieces.reduce((sum, { used }) => sum + used.length, 0)
  const stride = Math.ceil(total / SAMPLE)
  let counted = 0
  const sample = pieces.flatMap(({ used }, p) =>
    Array.from(
      used.filter(() => counted++ % stride === 0),
      (at) => [p, at],
    ),
  )

  // A tool may put its change of units or origin on the nodes, and leave the vertices as they were.
  const frames = [pieces.map(({ world }) => squared(world))]
  if (frames[0].some((frame) => !frame.equals(new Matrix4()))) frames.push(pieces.map(() => new Matrix4()))
  const trials = allBases().flatMap((basis, rank) =>
    frames.map((frame) => {
      const undo = matrixOf(basis)
      const matrixAt = (p: number): Matrix4 => undo.clone().multiply(frame[p])
      const hits = sample.filter(([p, vertex]) => find(pieces[p], vertex, matrixAt(p)) >= 0).length
      return { basis, rank, frame, matrixAt, hits }
    }),
  )
  // Nodes count for more than an unlikely basis does.
  const order = ({ rank, frame }: (typeof trials)[number]): number =>
    2 * Number(rank >= TRUSTED) + frames.indexOf(frame)
  const ranked = trials.toSorted((a, b) => b.hits - a.hits || order(a) - order(b))
  const hopeful = ranked.filter(({ hits }, i) => i === 0 || hits === sample.length)

  let best = { lost: Infinity, example: '', basis: '' }
  for (const { basis, rank, matrixAt } of hopeful) {
    const matrices = pieces.map((_, p) => matrixAt(p))
    let [lost, example] = [0, '']
    const nearest = pieces.map((piece, p) => {
      const found = new Int32Array(piece.positions.length / 3)
      for (const vertex of piece.used) {
        if ((found[vertex] = find(piece, vertex, matrices[p])) >= 0 || lost++ > 0) continue
        const at = Array.from(piece.positions.subarray(vertex * 3, vertex * 3 + 3), (x) => Number(x.toPrecision(7)))
        example = `${show(at)} in ${show(piece.node.getName())}`
      }
      return found
    })
    if (lost < best.lost) best = { lost, example, basis }
    if (lost > 0) continue
    const rival = hopeful.find((other) => other.basis !== basis)
    if (rank >= TRUSTED && rival)
      warn(
        `${shown(paths.mesh)} is taken to have the axes ${spelled(basis)}, but is symmetric and fits ${spelled(rival.basis)} too. If its texture is mirrored, export it on the axes of the sidecar.`,
      )
    return { matrices, nearest }
  }

  const ratio = sizeOf(pieces) / sizeOf([source])
  const scaled = best.lost > total / 2 && Math.abs(Math.log(ratio)) > 0.05
  const fix = scaled
    ? `The mesh is ${Number(ratio.toPrecision(3))} times the size: export both in one unit.`
    : 'Export both from the same bind pose, with 6 decimals and no smoothing, simplifying or quantising.'
  throw new Error(
    `${shown(paths.mesh)} has ${best.lost} of ${total} vertices with no source within ${TOLERANCE} in ${shown(paths.rig)}, such as ${best.example}. The axes that fit best are ${spelled(best.basis)}. ${fix}`,
  )
}
