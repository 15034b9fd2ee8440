import type { KeyframeTrack, Mesh } from 'three/webgpu'
import type { Joint } from '../rig/joint.js'
import type { Rig } from '../rig/rig.js'
import type { Link } from './links.js'
import type { Take } from './take.js'

export interface DroppedTrack {
  track: string
  /** A `prop` is a node that is no bone of the target's. `unbound` names nothing in the source. */
  reason: 'position' | 'scale' | 'prop' | 'morph' | 'unbound'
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
  return joints.filter((joint) => !joint.container && !used.has(joint)).map((joint) => joint.name || `#${joint.index}`)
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
    if (position && take.moves(position) && !travelling.has(joint))
      dropped.push({ track: position.name, reason: turning.has(joint) ? 'position' : 'prop' })
    if (quaternion && take.moves(quaternion) && !turning.has(joint))
      dropped.push({ track: quaternion.name, reason: 'prop' })
    if (scale && take.moves(scale)) dropped.push({ track: scale.name, reason: 'scale' })
  }
  for (const { name } of take.others.filter((track) => !kept.includes(track))) {
    const property = names.resolve(name)?.property
    dropped.push({ track: name, reason: !property ? 'unbound' : property.startsWith('morph') ? 'morph' : 'prop' })
  }
  return dropped
}
