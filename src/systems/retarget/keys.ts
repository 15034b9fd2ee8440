import { QuaternionKeyframeTrack, VectorKeyframeTrack, type KeyframeTrack } from 'three/webgpu'
import type { Joint, Transform } from '../rig/joint.js'
import { flipOf, type Stance } from '../rig/stance.js'
import {
  add,
  constantPoint,
  constantRotation,
  isSteady,
  multiply,
  rotate,
  tidy,
  type Points,
  type Rotations,
} from './curves.js'
import type { Motion } from './motion.js'
import type { Channel } from './take.js'

/** What is fixed about writing one of a target's joints. */
export interface Slot {
  joint: Joint
  address: string
  rest: Transform
  /** The channels in which its node is not at rest, and which every clip must therefore set. */
  posed: Channel[]
  /** The rest rotations either side of its turn: its parent's, and its own. */
  before: Rotations
  after: Rotations
}

const AT_REST = 1e-4

export function slotsOf(stance: Stance): Slot[] {
  return stance.rig.joints
    .filter((joint) => !joint.container)
    .map((joint) => {
      const [rest, { local, parent }] = [stance.localRest(joint), joint]
      const strays = {
        position: (rest.position.distanceTo(local.position) * Math.abs(stance.of(parent).scale)) / stance.leg,
        quaternion: Math.min(
          ...[1, -1].map((sign) =>
            Math.hypot(...rest.quaternion.toArray().map((value, i) => value - sign * local.quaternion.toArray()[i])),
          ),
        ),
        scale: rest.scale.distanceTo(local.scale) / rest.scale.length(),
      }
      return {
        joint,
        rest,
        address: stance.rig.names.addressOf(joint.node),
        posed: (Object.keys(strays) as Channel[]).filter((channel) => strays[channel] > AT_REST),
        before: constantRotation(stance.of(parent).rotation),
        after: constantRotation(flipOf(local).invert().premultiply(stance.of(joint).rotation)),
      }
    })
}

export function createTrack(name: string, times: Float32Array, values: Float32Array, size: 3 | 4): KeyframeTrack {
  const Track = size === 4 ? QuaternionKeyframeTrack : VectorKeyframeTrack
  const tolerance = size === 4 ? 2e-6 : 1e-6 * Math.hypot(values[0], values[1], values[2])
  // Tracks share no times, since three's `scale`, `shift` and `trim` work in place.
  return isSteady(values, size, tolerance)
    ? new Track(name, new Float32Array(1), values.slice(0, size))
    : new Track(name, times.slice(), values.slice())
}

function drivenAncestor({ turns }: Motion, joint: Joint): Joint | null {
  let above = joint.parent
  while (above && !turns.has(above)) above = above.parent
  return above
}

function localPosition(motion: Motion, { joint, before }: Slot, above: Joint | null): Points {
  const { stance } = motion
  const parent = stance.of(joint.parent)
  const position = motion.position(joint)
  const atRest = above
    ? add(
        rotate(motion.turns.get(above)!, add(position, motion.position(above), -1), 1, true),
        constantPoint(stance.at(above)),
      )
    : position
  return rotate(before, add(atRest, constantPoint(parent.position), -1), 1 / parent.scale, true)
}

/** Twist bones in the chain turn about the line that the next joint is on, so they do not move it. */
function hangsFromAnchor(motion: Motion, joint: Joint, above: Joint | null, twists: ReadonlySet<Joint>): boolean {
  while (above && twists.has(above)) above = drivenAncestor(motion, above)
  return above !== null && above === motion.anchors.get(joint)
}

/**
 * Writes a motion as tracks. A joint's key is `parentBind⁻¹ · parentTurn⁻¹ · turn · bind`, where joints that are not
 * driven rest on the nearest one above that is. One that the file does not hang from its anchor gets positions too.
 */
export function writeTracks(motion: Motion, slots: readonly Slot[], twists: ReadonlySet<Joint>): KeyframeTrack[] {
  const { times } = motion.study.take
  const tracks: KeyframeTrack[] = []
  for (const slot of slots) {
    const { joint, address, rest, posed } = slot
    const keys: Partial<Record<Channel, Float32Array>> = {}
    const turn = motion.turns.get(joint)
    if (turn) {
      const above = drivenAncestor(motion, joint)
      const relative = above ? multiply(motion.turns.get(above)!, turn, true) : turn
      keys.quaternion = tidy(multiply(multiply(slot.before, relative, true), slot.after))
      if (!hangsFromAnchor(motion, joint, above, twists)) keys.position = localPosition(motion, slot, above)
    }
    for (const channel of posed) keys[channel] ??= Float32Array.from(rest[channel].toArray())
    for (const channel in keys)
      tracks.push(
        createTrack(`${address}.${channel}`, times, keys[channel as Channel]!, channel === 'quaternion' ? 4 : 3),
      )
  }
  return tracks
}
