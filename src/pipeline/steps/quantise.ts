import type { Accessor, Document, Mesh, Node, Primitive } from '@gltf-transform/core'
import { KHRMeshQuantization } from '@gltf-transform/extensions'
import { floatsOf, likeAccessor } from '../gltf/arrays.js'
import { inverseBindsOf } from '../gltf/inverseBinds.js'
import type { Limb } from './reach.js'
import { gridOf } from './resample.js'

const FULL = 65_535

/** How many times its size at rest any clip makes any node. */
function growthOf(document: Document): number {
  const growths = new Map<Node, number>()
  for (const channel of document
    .getRoot()
    .listAnimations()
    .flatMap((animation) => animation.listChannels())) {
    const node = channel.getTargetNode()
    if (channel.getTargetPath() !== 'scale' || !node) continue
    const most = floatsOf(channel.getSampler()!.getOutput()!).reduce((a, b) => Math.max(a, Math.abs(b)), 0)
    growths.set(node, Math.max(growths.get(node) ?? 1, most / (Math.max(...node.getScale().map(Math.abs)) || 1)))
  }
  const along = (node: Node | null): number => (node ? (growths.get(node) ?? 1) * along(node.getParentNode()) : 1)
  return [...growths.keys()].reduce((most, node) => Math.max(most, along(node)), 1)
}

/** The scene's units in one of each mesh's, where they are most. */
function scalesOf(limbs: readonly Limb[]): Map<Mesh, number> {
  const ofNode = new Map(limbs.map(({ node, scale }) => [node, scale]))
  const scales = new Map<Mesh, number>()
  for (const { node, scale } of limbs) {
    const [mesh, skin] = [node.getMesh(), node.getSkin()]
    if (!mesh) continue
    const joints = skin?.listJoints() ?? []
    const all = skin
      ? inverseBindsOf(skin).map((bind, i) => bind.getMaxScaleOnAxis() * (ofNode.get(joints[i]) ?? 1))
      : [scale]
    scales.set(mesh, Math.max(scales.get(mesh) ?? 0, ...all))
  }
  return scales
}

/** The largest takes what rounding leaves over, and a weight that rounds to nothing loses its joint. */
function shortenWeights(document: Document, primitive: Primitive): void {
  const [oldJoints, oldWeights] = [primitive.getAttribute('JOINTS_0'), primitive.getAttribute('WEIGHTS_0')]
  if (!oldJoints || !oldWeights || primitive.getAttribute('WEIGHTS_1')) return
  const [joints, floats] = [oldJoints.getArray()!.slice(), floatsOf(oldWeights)]
  const weights = new Uint16Array(floats.length)
  for (let at = 0; at < floats.length; at += 4) {
    let [sum, largest] = [0, at]
    for (let i = at; i < at + 4; i++) {
      sum += weights[i] = Math.round(floats[i] * FULL)
      if (floats[i] > floats[largest]) largest = i
      if (weights[i] === 0) joints[i] = 0
    }
    weights[largest] += FULL - sum
  }
  primitive.setAttribute('JOINTS_0', likeAccessor(document, oldJoints, joints))
  primitive.setAttribute('WEIGHTS_0', likeAccessor(document, oldWeights, weights, true))
}

/**
 * Shortens vertex data, which moves no vertex by more than `tolerance`. Positions stay floats, on a grid: integers
 * would need a scale in the skin's matrices, from which the runtime reads the rest pose.
 */
export function quantise(document: Document, limbs: readonly Limb[], tolerance: number): void {
  const fine = tolerance / growthOf(document)
  const span = Math.max(...limbs.map(({ reach }) => reach))
  const done = new Set<Primitive>()
  for (const [mesh, scale] of [...scalesOf(limbs)].sort((a, b) => b[1] - a[1]))
    for (const primitive of mesh.listPrimitives()) {
      if (done.has(primitive)) continue
      done.add(primitive)
      const grid = gridOf(fine / 2 / scale)
      for (const semantic of primitive.listSemantics()) {
        const old: Accessor = primitive.getAttribute(semantic)!
        const values = old.getArray()
        if (!(values instanceof Float32Array)) continue
        if (semantic === 'POSITION' && grid > 0 && grid < Infinity)
          primitive.setAttribute(
            semantic,
            likeAccessor(
              document,
              old,
              values.map((x) => Math.round(x / grid) * grid + 0),
            ),
          )
        else if (semantic === 'NORMAL' || semantic === 'TANGENT') {
          primitive.setAttribute(
            semantic,
            likeAccessor(document, old, new Int8Array(values.map((x) => Math.round(x * 127))), true),
          )
          document.createExtension(KHRMeshQuantization).setRequired(true)
        } else if (/^(TEXCOORD|COLOR)_/.test(semantic) && values.every((x) => x >= 0 && x <= 1))
          primitive.setAttribute(
            semantic,
            likeAccessor(document, old, new Uint16Array(values.map((x) => Math.round(x * FULL))), true),
          )
      }
      // Rounding shifts at most this share of a vertex between joints, which may put it a whole body apart.
      if ((1.5 / FULL) * span < fine / 2) shortenWeights(document, primitive)
    }
}
