import type { KeyframeTrack, Mesh } from 'three/webgpu'
import { labelOf } from '../rig/boneMap.js'
import type { Joint } from '../rig/joint.js'
import { hintOf } from '../rig/names.js'
import type { Rig } from '../rig/rig.js'
import type { Link } from './links.js'
import type { Take } from './take.js'

export interface DroppedTrack {
  track: string
  /** A `bone` is one that the target lacks, and a `prop` a control, socket or object. `unbound` names nothing in the source. */
  reason: 'position' | 'scale' | 'bone' | 'prop' | 'morph' | 'unbound'
}

/** What did not carry over. Bones go by their node names. */
export interface RetargetReport {
  /** The source's bones that drive nothing, and the target's that stay at rest. */
  unmappedSource: string[]
  unmappedTarget: string[]
  /** The tracks that move something and were left out. */
  dropped: DroppedTrack[]
  /** Whether the first frame was a T-pose. The result holds the second frame in its place. */
  leadingTPose: boolean
}

export function unmappedIn({ joints }: Rig, used: ReadonlySet<Joint | undefined>): string[] {
  const isMarker = (joint: Joint): boolean =>
    !joint.weighted && joint.children.length === 0 && hintOf(joint.name).part === 'end'
  return joints.filter((joint) => !joint.container && !used.has(joint) && !isMarker(joint)).map(labelOf)
}

/** Whether the target has a mesh of the same name with the same morph targets. */
export function morphCarries(track: KeyframeTrack, source: Rig, target: Rig): boolean {
  const [from, onto] = [source, target].map(({ names }) => names.resolve(track.name))
  const morphs = [from, onto].map((found) =>
    Object.keys((found?.node as Mesh | undefined)?.morphTargetDictionary ?? {}).join(),
  )
  return Boolean(onto?.property.startsWith('morph') && morphs[1] && (!from || morphs[0] === morphs[1]))
}

export function droppedTracks(take: Take, links: readonly Link[], kept: readonly KeyframeTrack[]): DroppedTrack[] {
  const { joints, names } = take.stance.rig
  const [turning, travelling] = [new Set<Joint>(), new Set<Joint>()]
  for (const { from, to, anchor } of links) {
    for (let joint: Joint | null = to ?? from; joint && !turning.has(joint); joint = joint.parent) turning.add(joint)
    if (!anchor) for (let joint: Joint | null = from; joint; joint = joint.parent) travelling.add(joint)
  }
  const dropped: DroppedTrack[] = []
  for (const joint of joints) {
    const { position, quaternion, scale } = take.tracks[joint.index]
    const kind = joint.fleshed ? 'bone' : 'prop'
    if (position && take.moves(position) && !travelling.has(joint))
      dropped.push({ track: position.name, reason: turning.has(joint) ? 'position' : kind })
    if (quaternion && take.moves(quaternion) && !turning.has(joint))
      dropped.push({ track: quaternion.name, reason: kind })
    if (scale && take.moves(scale)) dropped.push({ track: scale.name, reason: 'scale' })
  }
  for (const { name } of take.others.filter((track) => !kept.includes(track))) {
    const property = names.resolve(name)?.property
    dropped.push({ track: name, reason: !property ? 'unbound' : property.startsWith('morph') ? 'morph' : 'prop' })
  }
  return dropped
}
