import { AnimationClip, Quaternion, Vector3 } from 'three/webgpu'
import { ancestorsOf, isWithin, mainJoint } from '../rig/joint.js'
import { add, rotate, type Points } from './curves.js'
import { createTrack } from './keys.js'
import type { Study } from './study.js'

export const ROOT_MOTIONS = ['keep', 'remove', 'extract'] as const

export type RootMotion = (typeof ROOT_MOTIONS)[number]

/** Where a clip that is to play in place must be moved by in each frame, and then turned by. */
export interface Centring {
  offsets: Points | null
  heading: Quaternion
}

/** Leg lengths from the origin beyond which a clip was recorded somewhere else. */
const ASTRAY = 0.6

/** Takes out a clip's travel. Motion capture also starts anywhere on its floor, facing any way. */
export function centringOf({ take, pelvis, travel, velocity }: Study): Centring {
  const { rig, leg } = take.stance
  const heading = new Quaternion()
  const captured = rig.model.format === 'bvh' && rig.humanoid
  if (captured) {
    const fronts = rotate(take.turn(rig.bones.hips!), Float32Array.of(0, 0, -1))
    const front = new Vector3()
    for (let i = 0; i < fronts.length; i += 3) front.add({ x: fronts[i], y: 0, z: fronts[i + 2] })
    const ahead = travel && front.angleTo(velocity) < 0.4 ? velocity : front
    heading.setFromAxisAngle(new Vector3(0, 1, 0), Math.atan2(ahead.x, -ahead.z))
  }
  const start = Float32Array.of(pelvis[0], 0, pelvis[2])
  if (rig.humanoid && (captured || (travel && Math.hypot(start[0], start[2]) > ASTRAY * leg)))
    return { heading, offsets: travel ? add(start, travel) : start }
  return { heading, offsets: travel }
}

/** A clip on its own rig with its travel taken out of the top joint's position, and every other track as it was. */
export function withoutTravel({ take }: Study, offsets: Points): AnimationClip {
  const { clip, stance, times } = take
  const { bones, joints, names } = stance.rig
  const main = bones.hips ?? mainJoint(joints)
  const tops = joints.filter((joint) => !joint.container && joint.parent?.container !== false)
  const carriesAll = [main, ...ancestorsOf(main)].find((joint) =>
    Object.values(bones).every((bone) => isWithin(bone, joint)),
  )
  const moved = carriesAll ? [carriesAll] : tops
  const replaced = new Set(moved.map((joint) => take.tracks[joint.index].position))
  const tracks = moved.map((joint) => {
    const back = rotate(take.rotation(joint.parent), offsets, 1 / take.scale(joint.parent), true)
    return createTrack(`${names.addressOf(joint.node)}.position`, times, add(take.localPosition(joint), back, -1), 3)
  })
  return new AnimationClip(clip.name, clip.duration, [
    ...clip.tracks.filter((track) => !replaced.has(track)),
    ...tracks,
  ])
}
