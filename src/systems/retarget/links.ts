import { Quaternion } from 'three/webgpu'
import { BacklotError } from '../base/errors.js'
import { clamp } from '../base/math.js'
import { jointNamed, listNames } from '../rig/boneMap.js'
import { HUMAN_BONES, parentAmong, type HumanBone } from '../rig/humanoid.js'
import { isBelow, isWithin, mainJoint, type Joint } from '../rig/joint.js'
import type { Rig } from '../rig/rig.js'
import type { Stance } from '../rig/stance.js'

/** The source's bone for some of the target's, both by node name. */
export type NameMap = Readonly<Record<string, string>>

/** How one joint of the target follows the source. */
export interface Link {
  joint: Joint
  /** It turns as `from` does, or as a `share` of the way from that to `to`. */
  from: Joint
  to?: Joint
  share?: number
  /** For a limb, the source's next joint, which an IK target or a stretch may have moved off the bone's line. */
  aim?: Joint
  /** From the target's rest to the source's. */
  align: Quaternion
  /** The joint that it hangs from in the body, whatever the file's hierarchy says. `null` if it travels. */
  anchor: Joint | null
}

const AIMS: Readonly<Record<string, string>> = {
  UpperArm: 'LowerArm',
  LowerArm: 'Hand',
  UpperLeg: 'LowerLeg',
  LowerLeg: 'Foot',
}
/** The fingers to copy, in order, where the source lacks one. */
const STAND_INS: Readonly<Record<string, string[]>> = {
  Index: ['Middle'],
  Middle: ['Index'],
  Ring: ['Middle', 'Index'],
  Little: ['Ring', 'Middle', 'Index'],
}

/** How far along a chain each joint's bone has its middle, from 0 at the first to 1 at the last. */
function spread(stance: Stance, chain: readonly Joint[], end: Joint): number[] {
  let length = 0
  const middles = chain.map((joint, i) => {
    const bone = stance.at(joint).distanceTo(stance.at(chain[i + 1] ?? end))
    length += bone
    return length - bone / 2
  })
  return middles.map((middle) => (middle - middles[0]) / (middles.at(-1)! - middles[0] || 1))
}

/** Lays one chain's bend along another of any length. Both start at a joint that is already linked. */
function linkChain(source: Stance, from: Joint[], target: Stance, onto: Joint[]): Link[] {
  const [places, wanted] = [spread(source, from, source.rig.bones.head!), spread(target, onto, target.rig.bones.head!)]
  return onto.slice(1).map((joint, k) => {
    const link = { joint, align: new Quaternion(), anchor: onto[k] }
    if (from.length === onto.length || from.length === 1)
      return { ...link, from: from[Math.min(k + 1, from.length - 1)] }
    const i = clamp(
      places.findLastIndex((place) => place <= wanted[k + 1]),
      0,
      from.length - 2,
    )
    const share = clamp((wanted[k + 1] - places[i]) / (places[i + 1] - places[i]) || 0, 0, 1)
    return share === 1 ? { ...link, from: from[i + 1] } : { ...link, from: from[i], to: from[i + 1], share }
  })
}

function sourceBoneFor(bone: HumanBone, { bones }: Rig, target: Rig): HumanBone | undefined {
  const finger = Object.keys(STAND_INS).find((name) => bone.includes(name))
  const others = finger ? STAND_INS[finger].map((other) => bone.replace(finger, other) as HumanBone) : []
  // A lone finger is a mitten, whatever it is called.
  const mitten = finger === 'Index' && !target.bones[bone.replace(/Index.*/, 'MiddleProximal') as HumanBone]
  return (mitten ? [...others, bone] : [bone, ...others]).find((candidate) => bones[candidate])
}

function linkHumanoids(source: Stance, target: Stance): Link[] {
  const [trunk, ontoTrunk] = [source, target].map(({ rig }) => [rig.bones.hips!, ...rig.spine])
  const [neck, ontoNeck] = [source, target].map(({ rig }) => [
    rig.spine.at(-1) ?? rig.bones.hips!,
    ...rig.neck,
    rig.bones.head!,
  ])
  const links: Link[] = [
    { joint: ontoTrunk[0], from: trunk[0], align: new Quaternion(), anchor: null },
    ...linkChain(source, trunk, target, ontoTrunk),
    ...linkChain(source, neck, target, ontoNeck),
  ]
  const linked = { ...target.rig.bones, upperChest: ontoNeck[0] }
  for (const bone of HUMAN_BONES.filter((name) => /^(left|right)/.test(name) && linked[name])) {
    const match = sourceBoneFor(bone, source.rig, target.rig)
    if (!match) {
      delete linked[bone]
      continue
    }
    const [side, part] = bone.split(/(?<=^left|^right)/)
    const [from, onto] = [source.toTPose[match], target.toTPose[bone]]
    links.push({
      joint: linked[bone]!,
      from: source.rig.bones[match]!,
      aim: source.rig.bones[(side + AIMS[part]) as HumanBone],
      align: from && onto ? from.clone().invert().multiply(onto) : new Quaternion(),
      anchor: linked[parentAmong(bone, linked)!]!,
    })
  }
  return links
}

function equalNames({ names, jointOf }: Rig, target: Rig): Map<Joint, Joint> {
  const main = mainJoint(target.joints)
  const pairs = new Map<Joint, Joint>()
  for (const joint of target.joints) {
    const match = joint.name && !joint.container && !isBelow(main, joint) && jointOf.get(names.find(joint.name)!)
    if (match && target.names.find(joint.name) === joint.node) pairs.set(joint, match)
  }
  return pairs
}

/** Pairs the target's joints with the source's: by anatomy between humanoids, else by name. Anchors come first. */
export function linkRigs(source: Stance, target: Stance, map: NameMap = {}): Link[] {
  const [from, onto] = [source.rig, target.rig]
  const byAnatomy = from.humanoid && onto.humanoid
  const links = byAnatomy ? linkHumanoids(source, target) : []
  const pairs = byAnatomy ? new Map<Joint, Joint>() : equalNames(from, onto)
  for (const [name, match] of Object.entries(map))
    pairs.set(
      jointNamed(onto.model.name, 'a key of names', name, onto, onto.names),
      jointNamed(from.model.name, `names.${name}`, match, from, from.names),
    )

  for (const [joint, match] of [...pairs].sort(([a], [b]) => a.index - b.index)) {
    const existing = links.findIndex((link) => link.joint === joint)
    const anchor =
      links
        .map((link) => link.joint)
        .sort((a, b) => b.index - a.index)
        .find((above) => isWithin(joint, above)) ?? null
    if (existing < 0) links.push({ joint, from: match, align: new Quaternion(), anchor })
    else if (links[existing].from !== match)
      links[existing] = { joint, from: match, align: new Quaternion(), anchor: links[existing].anchor }
  }
  if (links.length > 0) return links
  const creature = from.humanoid ? onto : from
  throw new BacklotError(
    'retarget',
    `clips of ${from.model.name} cannot play on ${onto.model.name}: ${creature.model.name} is not a humanoid, and no bones have the same name. ` +
      `Pair them in a map of names (names, or --bone-names). The target has ${listNames(onto.joints.filter((joint) => !joint.container).map((joint) => joint.name))}.`,
  )
}
