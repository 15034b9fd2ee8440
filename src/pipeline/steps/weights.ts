import type { Document, Primitive, Transform } from '@gltf-transform/core'
import { show } from '../../systems/base/errors.js'
import { addAccessor, floatsOf, vertexCount } from '../gltf/arrays.js'
import { count } from '../terminal.js'
import { Tally, type Reporting } from './report.js'

/** Weights are multiples of one over this, so that four floats add up to 1 in any order. */
const GRAIN = 2 ** 22
/** A sum that is off by less is only rounded, which is no news. */
const ROUNDING = 1e-3

const vertices = (n: number): string => count(n, 'vertex', 'vertices')
const REPAIRS = {
  many: (n: number) => `Kept the four largest weights of ${vertices(n)} that had more.`,
  sum: (n: number) => `Made the weights of ${vertices(n)} sum to 1.`,
  bad: (n: number) => `Dropped ${count(n, 'weight')} below 0 or not a number.`,
  twice: (n: number) => `Merged ${count(n, 'weight')} on a joint that the vertex already had.`,
  none: (n: number) => `Gave ${vertices(n)} with no weight the joints of the nearest that has some.`,
}

/** Pairs of vertices that may be compared in the search for the nearest. Past it, only some candidates are. */
const MOST_PAIRS = 5e7

function adoptOrphans(
  primitive: Primitive,
  orphans: readonly number[],
  joints: Uint16Array,
  weights: Float32Array,
): void {
  const positions = floatsOf(primitive.getAttribute('POSITION')!)
  const weighted = Array.from({ length: weights.length / 4 }, (_, i) => i).filter((i) => weights[i * 4] > 0)
  const stride = Math.ceil((orphans.length * weighted.length) / MOST_PAIRS)
  for (const orphan of orphans) {
    let [nearest, least] = [-1, Infinity]
    for (let i = 0; i < weighted.length; i += stride) {
      let distance = 0
      for (let c = 0; c < 3; c++) distance += (positions[weighted[i] * 3 + c] - positions[orphan * 3 + c]) ** 2
      if (distance < least) [nearest, least] = [weighted[i], distance]
    }
    // With none to follow it goes with the first joint, as three would have it.
    if (nearest < 0) weights[orphan * 4] = 1
    else for (const array of [joints, weights]) array.copyWithin(orphan * 4, nearest * 4, nearest * 4 + 4)
  }
}

function mend(
  document: Document,
  primitive: Primitive,
  bones: number,
  mesh: string,
  tally: Tally<keyof typeof REPAIRS>,
): void {
  const sets = []
  for (let n = 0; primitive.getAttribute(`JOINTS_${n}`) && primitive.getAttribute(`WEIGHTS_${n}`); n++)
    sets.push([primitive.getAttribute(`JOINTS_${n}`)!.getArray()!, floatsOf(primitive.getAttribute(`WEIGHTS_${n}`)!)])
  const total = vertexCount(primitive)
  const [joints, weights] = [new Uint16Array(total * 4), new Float32Array(total * 4)]
  const [own, shares] = [new Uint32Array(sets.length * 4), new Float64Array(sets.length * 4)]
  const [orphans, strays] = [[] as number[], [] as [vertex: number, joint: number][]]
  for (let vertex = 0; vertex < total; vertex++) {
    let [held, sum] = [0, 0]
    for (let slot = 0; slot < own.length; slot++) {
      const joint = sets[slot >> 2][0][vertex * 4 + (slot & 3)]
      let weight = sets[slot >> 2][1][vertex * 4 + (slot & 3)]
      if (weight === 0) continue
      if (!(weight > 0 && weight < Infinity)) {
        tally.add('bad')
        continue
      }
      if (!(joint >= 0 && joint < bones) && strays.at(-1)?.[0] !== vertex) strays.push([vertex, joint])
      sum += weight
      let at = 0
      while (at < held && own[at] !== joint) at++
      if (at < held) {
        weight += shares[at]
        tally.add('twice')
      } else held++
      for (; at > 0 && shares[at - 1] < weight; at--) [own[at], shares[at]] = [own[at - 1], shares[at - 1]]
      own[at] = joint
      shares[at] = weight
    }
    if (held === 0) orphans.push(vertex)
    else if (held > 4) tally.add('many')
    else if (Math.abs(sum - 1) > ROUNDING) tally.add('sum')
    if (held > 4) [held, sum] = [4, shares[0] + shares[1] + shares[2] + shares[3]]
    for (let slot = held - 1, left = GRAIN; slot >= 0; slot--) {
      const grains = slot > 0 ? Math.floor((shares[slot] / sum) * GRAIN) : left
      left -= grains
      weights[vertex * 4 + slot] = grains / GRAIN
      joints[vertex * 4 + slot] = grains > 0 ? own[slot] : 0
    }
  }
  if (strays.length > 0)
    throw new Error(
      `The mesh ${show(mesh)} has ${vertices(strays.length)} on joints outside its skeleton of ${bones}: vertex ${strays[0][0]} is on joint ${strays[0][1]}. Export it again with its whole skeleton.`,
    )
  if (orphans.length > 0) adoptOrphans(primitive, orphans, joints, weights)
  tally.add('none', orphans.length)
  for (const semantic of primitive.listSemantics())
    if (/^(JOINTS|WEIGHTS)_[1-9]/.test(semantic)) primitive.setAttribute(semantic, null)
  primitive
    .setAttribute('JOINTS_0', addAccessor(document, 'VEC4', bones <= 256 ? new Uint8Array(joints) : joints))
    .setAttribute('WEIGHTS_0', addAccessor(document, 'VEC4', weights))
}

/** Keeps each vertex's four largest weights, largest first, summing to exactly 1. A joint outside the skin is refused. */
export function limitWeights({ onRepair }: Reporting = {}): Transform {
  return (document) => {
    const tally = new Tally(REPAIRS)
    for (const node of document.getRoot().listNodes()) {
      const [mesh, skin] = [node.getMesh(), node.getSkin()]
      if (!mesh || !skin) continue
      for (const primitive of mesh.listPrimitives())
        mend(document, primitive, skin.listJoints().length, mesh.getName() || node.getName(), tally)
    }
    tally.tell(onRepair)
  }
}
