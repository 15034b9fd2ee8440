import type { Node } from '@gltf-transform/core'
import { Matrix4, Vector3 } from 'three/webgpu'
import { show } from '../../../systems/base/errors.js'
import { inverseBindsOf } from '../../gltf/inverseBinds.js'
import { listed } from '../common/names.js'
import { lineageOf, weightedJointsOf } from '../common/skins.js'
import type { DollSkeleton } from './skeleton.js'

/** Of the skeleton's size: joints that are all nearer than this to the doll's are the same bind. */
const SAME_BIND = 0.002
/** Between a typical bone of a part and the doll's, as a ratio of lengths and in radians. Past either it would not fit. */
const MOST_STRETCH = 2
const MOST_TURN = 0.5
/** Bones of its own that a part may have, unless it also has most of the doll's. */
const MOST_EXTRA = 8

/** How a skinned mesh of a part goes onto the doll's joints. */
export interface SkinFit {
  /** From its vertices to the frame of the doll's skin. */
  matrix: Matrix4
  /** For each joint of its own skin, the place of the doll's. */
  places: number[]
  inverses: Matrix4[]
  /** Weighted bones that the doll lacks, whose vertices follow the nearest one above. */
  folded: string[]
}

const originOf = (inverse: Matrix4): Vector3 => new Vector3().setFromMatrixPosition(inverse.clone().invert())
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]

function furthest(points: readonly Vector3[], distance: (point: Vector3) => number): number {
  const distances = points.map(distance)
  return distances.indexOf(Math.max(...distances))
}

/** The turn, scale and shift that lays each point on its partner, if there is one. */
function similarity(from: readonly Vector3[], to: readonly Vector3[]): Matrix4 | null {
  const a = furthest(to, (point) => point.distanceTo(to[0]))
  const b = furthest(to, (point) => point.distanceTo(to[a]))
  const span = to[b].clone().sub(to[a])
  const offLine = (point: Vector3): number => point.clone().sub(to[a]).cross(span).length() / span.lengthSq()
  const c = furthest(to, offLine)
  if (c < 0 || !(offLine(to[c]) > 10 * SAME_BIND)) return null
  const frameOf = (points: readonly Vector3[]): Matrix4 => {
    const x = points[b].clone().sub(points[a])
    const z = x.clone().cross(points[c].clone().sub(points[a])).setLength(x.length())
    return new Matrix4().makeBasis(x, z.clone().cross(x).setLength(x.length()), z).setPosition(points[a])
  }
  const matrix = frameOf(to).multiply(frameOf(from).invert())
  const near = (point: Vector3, i: number): boolean =>
    point.clone().applyMatrix4(matrix).distanceTo(to[i]) < SAME_BIND * span.length()
  return from.every(near) ? matrix : null
}

/**
 * A part that is bound as the doll is takes the doll's matrices, whatever its units and its bones' axes. One that is
 * bound to other proportions or in another pose keeps its own, and then its bones' axes and units must be the doll's.
 */
export function fitSkin(node: Node, doll: DollSkeleton, refuse: (problem: string) => Error): SkinFit {
  const [joints, own] = [node.getSkin()!.listJoints(), inverseBindsOf(node.getSkin()!)]
  const direct = joints.map((joint) => doll.placeOf(joint.getName()))
  const matchOf = (joint: Node | null): number | undefined =>
    (joint ? lineageOf(joint) : []).map((above) => joints.indexOf(above)).find((j) => direct[j] >= 0)
  const matches = joints.map(matchOf)
  const weighted = weightedJointsOf(node)
  const shared = [...joints.keys()].filter((j) => direct[j] >= 0)
  const lost = weighted.filter((j) => matches[j] === undefined)
  const folded = weighted.filter((j) => direct[j] < 0).map((j) => joints[j].getName())
  // Two rigs of different kinds may well share a `Hips` or a `root`.
  const strangers = folded.length > MOST_EXTRA && shared.length < doll.joints.length / 2
  if (lost.length > 0 || strangers)
    throw refuse(
      `has the mesh ${show(node.getName())} on bones that the doll lacks: ${listed(folded)}. Skin it to the doll's: ${listed(doll.joints.map((joint) => joint.getName()))}.`,
    )
  if (weighted.length === 0)
    throw refuse(`has no weights on its mesh ${show(node.getName())}. Skin it, or export it rigid.`)
  const places = matches.map((j) => (j === undefined ? 0 : direct[j]))
  const used = [...new Set(weighted.map((j) => matches[j]!))]

  // Exporters give placeholders to joints that move nothing, so those are left out if they do not agree.
  for (const some of [shared, used]) {
    const matrix = similarity(
      some.map((j) => originOf(own[j])),
      some.map((j) => originOf(doll.inverses[direct[j]])),
    )
    if (matrix) return { matrix, places, inverses: doll.inverses, folded }
  }

  const bones = shared.flatMap((j) => {
    const above = matchOf(joints[j].getParentNode())
    if (above === undefined) return []
    const mine = originOf(own[j]).applyMatrix4(own[above])
    const dolls = originOf(doll.inverses[direct[j]]).applyMatrix4(doll.inverses[direct[above]])
    return mine.length() * dolls.length() > 0
      ? { stretch: mine.length() / dolls.length(), turn: mine.angleTo(dolls) }
      : []
  })
  const [stretch, turn] = [median(bones.map((bone) => bone.stretch)), median(bones.map((bone) => bone.turn))]
  if (Math.max(stretch, 1 / stretch) > MOST_STRETCH || turn > MOST_TURN)
    throw refuse(
      `has the doll's names on another skeleton: its bones are ${Number(stretch.toPrecision(2))} times as long, and their axes ${Math.round((turn * 180) / Math.PI)}° away. Export it from the doll's own rig.`,
    )
  const matrix = doll.inverses[direct[used[0]]].clone().invert().multiply(own[used[0]])
  const inverses = [...doll.inverses]
  for (const j of used) inverses[direct[j]] = own[j].clone().multiply(matrix.clone().invert())
  return { matrix, places, inverses, folded }
}
