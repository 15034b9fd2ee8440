import { scramble } from '../base/random.js'
import type { Rig } from '../rig/rig.js'

export interface Fingerprint {
  /** Equal for rigs that can play each other's clips as they are. */
  bind: string
  /** Also covers what only changes a retargeted clip: the bone map, the pose of the nodes, and the shape of the feet. */
  whole: string
}

/** Numbers are rounded to this share of their scale, so that exports of one rig agree. */
const GRAIN = 1e-4

function hash(text: string): string {
  let [a, b] = [1, 2]
  for (let i = 0; i < text.length; i++) {
    a = Math.imul(a ^ text.charCodeAt(i), 0x01000193)
    b = Math.imul(b + text.charCodeAt(i), 0x5bd1e995) ^ (b >>> 15)
  }
  return `${scramble(a).toString(36)}-${scramble(b).toString(36)}`
}

const fingerprints = /* @__PURE__ */ new WeakMap<Rig, Fingerprint>()

function measure({ joints, names, bones, height, upright, meshed, model, flesh, front }: Rig): Fingerprint {
  const round = (elements: number[]): string =>
    elements
      .map((value, i) => Math.round(value / (GRAIN * (i < 12 ? Math.hypot(...elements.slice(0, 3)) : height))))
      .join()
  const bind = joints.map(
    ({ node, parent, rest }) => `${names.addressOf(node)} ${parent?.index} ${round(rest.elements)}`,
  )
  const sizes = [height, ...joints.map(({ rest }) => rest.getMaxScaleOnAxis())].map((size) => size.toPrecision(4))
  const rest = [
    joints.map((joint) => round(joint.posed.elements) + joint.weighted),
    Object.entries(bones).map(([bone, joint]) => bone + joint.index),
    round(upright.elements),
    bones.leftFoot && flesh.extent([bones.leftFoot], front),
    meshed,
    model.format === 'bvh',
  ]
  const bound = hash(JSON.stringify([bind, sizes]))
  return { bind: bound, whole: hash(bound + JSON.stringify(rest)) }
}

export function fingerprintOf(rig: Rig): Fingerprint {
  if (!fingerprints.has(rig)) fingerprints.set(rig, measure(rig))
  return fingerprints.get(rig)!
}
