import { Check } from '../base/check.js'
import { BacklotError, show } from '../base/errors.js'
import type { Body } from './body.js'
import { HUMAN_BONES, type ByBone, type HumanBone } from './humanoid.js'
import type { Joint } from './joint.js'
import type { NodeNames } from './tracks.js'

/** Node names for some humanoid bones. `null` says that the rig has no such bone. */
export type BoneMap = ByBone<string | null>

const LISTED = 12

/** Some names for a message. */
export function listNames(names: readonly string[], limit = LISTED): string {
  const more = names.length > limit ? ` and ${names.length - limit} more` : ''
  return names.length > 0 ? names.slice(0, limit).map(show).join(', ') + more : 'none'
}

/** A joint's name or, if it has none, `#` and its place in the rig's joints. */
export const labelOf = (joint: Joint): string => joint.name || `#${joint.index}`

export function jointNamed(
  owner: string,
  what: string,
  name: unknown,
  body: { joints: readonly Joint[] },
  names: NodeNames,
): Joint {
  const node = typeof name === 'string' ? names.find(name) : undefined
  const joint = body.joints.find((candidate) => candidate.node === node || (!node && labelOf(candidate) === name))
  if (joint) return joint
  const known = body.joints.filter((candidate) => !candidate.container).map(labelOf)
  return new Check(owner).refuse(what, name, `The skeleton has no such bone. It has ${listNames(known)}.`)
}

/** Lays a user's map over the bones that were found. */
export function readBoneMap(owner: string, map: BoneMap, body: Body, names: NodeNames): ByBone<Joint | null> {
  const check = new Check(owner)
  if (typeof map !== 'object' || map === null || Array.isArray(map))
    check.refuse('bones', map, 'Give an object such as { hips: "pelvis" }.')
  const bones: ByBone<Joint | null> = {}
  for (const [bone, name] of Object.entries(map) as [HumanBone, unknown][]) {
    if (!HUMAN_BONES.includes(bone))
      check.refuse('a key of bones', bone, `Use VRM's names, such as ${listNames(HUMAN_BONES)}.`)
    if (name !== undefined && name !== '')
      bones[bone] = name === null ? null : jointNamed(owner, `bones.${bone}`, name, body, names)
  }
  return bones
}

export function refuseSharedJoints(owner: string, bones: ByBone<Joint>): void {
  const roles = new Map<Joint, string>()
  for (const [bone, joint] of Object.entries(bones)) {
    if (roles.has(joint))
      throw new BacklotError(owner, `${show(joint.name)} is both ${roles.get(joint)} and ${bone}. Name each in bones.`)
    roles.set(joint, bone)
  }
}
