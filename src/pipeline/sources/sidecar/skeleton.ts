import type { Accessor, Document, Node, Skin, vec3, vec4 } from '@gltf-transform/core'
import { show } from '../../../systems/base/errors.js'
import { addAccessor } from '../../gltf/arrays.js'
import { addMatrices, worldOf } from '../common/geometry.js'
import { shown } from '../common/names.js'
import { PATHS, timesOf, WIDTHS, type SidecarBone, type SidecarClip } from './format.js'

/** Unit quaternions, each on the side of the one before it, and the first on the side of `start`. */
function steadied(values: ArrayLike<number>, start: ArrayLike<number>): Float32Array<ArrayBuffer> {
  const steady = Float32Array.from(values)
  for (let i = 0, before = start; i < steady.length; i += 4) {
    const key = steady.subarray(i, i + 4)
    const side = key[0] * before[0] + key[1] * before[1] + key[2] * before[2] + key[3] * before[3] < 0 ? -1 : 1
    const scale = side / Math.hypot(key[0], key[1], key[2], key[3])
    for (let c = 0; c < 4; c++) key[c] *= scale
    before = key
  }
  return steady
}

/** Every bone is a joint, in the sidecar's order. `top` is the node that they all hang from. */
export function addSkeleton(
  document: Document,
  bones: readonly SidecarBone[],
  path: string,
): { skin: Skin; top: Node } {
  const nodes = bones.map(({ name, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }) =>
    document
      .createNode(name)
      .setTranslation([...translation] as vec3)
      .setRotation([...steadied(rotation, [0, 0, 0, 1])] as vec4)
      .setScale([...scale] as vec3),
  )
  bones.forEach(({ parent }, i) => nodes[parent ?? -1]?.addChild(nodes[i]))
  const roots = nodes.filter((node) => !node.getParentNode())
  const top = roots.length === 1 ? roots[0] : roots.reduce((all, root) => all.addChild(root), document.createNode())

  const inverses = bones.map(({ name, inverseBind }, i) => {
    const matrix = worldOf(nodes[i])
    const { elements } = inverseBind ? matrix.fromArray(inverseBind) : matrix.invert()
    const fault = (problem: string) => new Error(`${shown(path)}: the bone ${show(name)} ${problem}`)
    if (matrix.determinant() === 0 || !elements.every((value) => Number.isFinite(Math.fround(value))))
      throw fault('has a bind that cannot be inverted. Check its inverseBind, and the scales of it and its parents.')
    if (Math.hypot(elements[3], elements[7], elements[11], elements[15] - 1) > 1e-3)
      throw fault(
        'has an inverseBind whose last row is not 0, 0, 0, 1. Write it in columns: the translation comes last.',
      )
    return matrix
  })
  const skin = document.createSkin().setInverseBindMatrices(addMatrices(document, inverses))
  return { skin: nodes.reduce((all, node) => all.addJoint(node), skin), top }
}

export function addClip(document: Document, clip: SidecarClip, joints: readonly Node[]): void {
  const animation = document.createAnimation(clip.name)
  if ((clip.motionId ?? null) !== null) animation.setExtras({ motionId: clip.motionId })
  const inputs = new Map<number, Accessor>()
  const add = (node: Node, path: (typeof PATHS)[number], given: ArrayLike<number>): void => {
    let values = path === 'rotation' ? steadied(given, node.getRotation()) : Float32Array.from(given)
    // A held value is keyed at both ends, since a clip is as long as its keys.
    const held = values.length === WIDTHS[path] && clip.frames > 1
    if (held) values = Float32Array.of(...values, ...values)
    const keys = values.length / WIDTHS[path]
    if (!inputs.has(keys)) {
      const times = held ? Float32Array.of(0, Math.max(clip.duration, 1e-3)) : timesOf(clip)
      inputs.set(keys, addAccessor(document, 'SCALAR', times))
    }
    const output = addAccessor(document, `VEC${WIDTHS[path]}`, values)
    const sampler = document.createAnimationSampler().setInput(inputs.get(keys)!).setOutput(output)
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler)
    animation.addSampler(sampler).addChannel(channel)
  }
  for (const track of clip.tracks) for (const path of PATHS) if (track[path]) add(joints[track.bone], path, track[path])
  // glTF has no empty clip.
  if (inputs.size === 0) add(joints[0], 'translation', joints[0].getTranslation())
}
