import { Matrix4, type AnimationClip, type Object3D } from 'three/webgpu'
import { morphCarries } from '../../systems/retarget/report.js'
import type { Joint } from '../../systems/rig/joint.js'
import type { Rig } from '../../systems/rig/rig.js'
import { channelsOf, type Channel } from './channels.js'

/** As a share of a matrix's scale, and of the skeleton's size. */
const ALIKE = 1e-3
const IDENTITY = /* @__PURE__ */ new Matrix4()

/** A rig that is another's skeleton again, with lengths `scale` times as long. */
export interface Likeness {
  source: Rig
  target: Rig
  scale: number
  twins: ReadonlyMap<Joint, Joint>
}

/** Null unless each of the source's bones has a namesake that hangs and rests as it does. */
export function likenessOf(source: Rig, target: Rig): Likeness | null {
  const twinOf = ({ name, index }: Joint): Joint | undefined => {
    const twin = name ? target.jointOf.get(target.names.find(name)!) : target.joints[index]
    return twin?.name === name ? twin : undefined
  }
  const bones = source.joints.filter((joint) => !joint.container)
  if (!bones.every(twinOf)) return null
  const sizeOf = (joints: Joint[]): number => Math.max(...joints.map(({ position }) => position.length()))
  const size = sizeOf(bones.map((joint) => twinOf(joint)!))
  const scale = size / sizeOf(bones) || 1
  const alike = (a = IDENTITY, b = IDENTITY): boolean =>
    a.elements.every((x, i) =>
      i >= 12 && i < 15
        ? Math.abs(x * scale - b.elements[i]) <= ALIKE * size
        : Math.abs(x - b.elements[i]) <= ALIKE * a.getMaxScaleOnAxis(),
    )
  const twins = new Map<Joint, Joint>()
  for (const joint of source.joints) {
    const twin = twinOf(joint)
    const hangs = !joint.parent || joint.parent.container || twins.get(joint.parent) === twin?.parent
    if (twin && hangs && alike(joint.rest, twin.rest) && alike(joint.parent?.rest, twin.parent?.rest))
      twins.set(joint, twin)
    else if (!joint.container) return null
  }
  return { source, target, scale, twins }
}

/** A clip's own keys for the same skeleton, stretch and props included. Null if it moves an armature that differs. */
export function copyClip(
  clip: AnimationClip,
  { source, target, scale, twins }: Likeness,
  indices: ReadonlyMap<Object3D, number>,
): Channel[] | null {
  const places = new Map<Object3D, number>()
  for (const track of clip.tracks) {
    const { node, property } = source.names.resolve(track.name) ?? {}
    const joint = node && source.jointOf.get(node)
    if (joint && !twins.has(joint)) return null
    const mesh =
      property?.startsWith('morph') && morphCarries(track, source, target)
        ? target.names.resolve(track.name)!.node
        : null
    const place = joint ? indices.get(twins.get(joint)!.node) : mesh && (indices.get(mesh) ?? indices.get(mesh.parent!))
    if (typeof place === 'number') places.set(node!, place)
  }
  return channelsOf(clip, source.model.scene, places).channels.map((channel) =>
    channel.path === 'translation' ? { ...channel, values: channel.values.map((x) => x * scale) } : channel,
  )
}
