import { Quaternion, Vector3 } from 'three/webgpu'
import { DEGREE, smoothstep } from '../../base/math.js'
import type { Side } from '../../rig/humanoid.js'
import { SOLE } from '../skeleton.js'
import { about, boneFrame, onPelvis, restOf, restOffset, triangle } from './frames.js'
import { type Foot, type Trunk } from './pose.js'

function measureLeg() {
  const [thigh, shin] = [restOffset('rightUpperLeg', 'rightLowerLeg'), restOffset('rightLowerLeg', 'rightFoot')]
  return {
    socket: restOffset('hips', 'rightUpperLeg'),
    thigh: thigh.length(),
    shin: shin.length(),
    thighToFrame: boneFrame(thigh).invert(),
    shinToFrame: boneFrame(shin).invert(),
    ankle: restOf('rightFoot'),
    ball: restOf('rightToes'),
  }
}

export const LEG = /* @__PURE__ */ measureLeg()

/** Degrees. A knee eases toward straight from here, where plain IK would snap. */
const SOFT_KNEE = 5
/** Metres that the ball of the foot rises before the toes stop lying level. */
const TOE_RELEASE = 0.12

export interface Footing {
  /** Where the ball of the foot is when the sole is flat, and how far the whole foot is off the floor. */
  x: number
  z: number
  lift: number
  /** Positive rocks back on the heel; negative rises on the ball. */
  pitch: number
  /** Swivels on the ball. */
  yaw: number
  splay: number
}

/** A foot whose point of contact stays still however it rocks. */
export function footOn({ x, z, lift, pitch, yaw, splay }: Footing): Foot {
  const pivot = pitch > 0 ? new Vector3(LEG.ball.x, 0, SOLE.heel) : LEG.ball
  const ankle = LEG.ankle.clone().sub(pivot).applyQuaternion(about('x', pitch)).add(pivot)
  ankle.sub(new Vector3(LEG.ball.x, 0, LEG.ball.z)).applyQuaternion(about('y', -yaw))
  const bend = Math.max(0, -pitch) * (1 - smoothstep(0, TOE_RELEASE, lift))
  return { x: x + ankle.x, y: lift + ankle.y, z: z + ankle.z, pitch, bend, yaw, splay }
}

export const socketOf = (trunk: Trunk, side: Side): Vector3 => onPelvis(trunk, side, LEG.socket)

/** Metres from hip to ankle with the knee bent so. */
const legReach = (knee: number): number =>
  Math.sqrt(LEG.thigh ** 2 + LEG.shin ** 2 + 2 * LEG.thigh * LEG.shin * Math.cos(knee * DEGREE))

/** The trunk's `y` at which a leg reaches its foot with the knee bent so. */
export function heightFor(trunk: Trunk, side: Side, foot: Foot, knee: number): number {
  const socket = socketOf(trunk, side)
  const drop = Math.sqrt(legReach(knee) ** 2 - (foot.x - socket.x) ** 2 - (foot.z - socket.z) ** 2)
  return trunk.y + foot.y + drop - socket.y
}

function softened(reach: number): number {
  const from = legReach(SOFT_KNEE)
  const room = legReach(SOFT_KNEE / 2) - from
  return reach < from ? reach : from + room * Math.tanh((reach - from) / room)
}

/** Rotations in the figure's frame that take −Y along the thigh and the shin, with X on the knee's hinge. */
export function legFrames(trunk: Trunk, side: Side, foot: Foot): [thigh: Quaternion, shin: Quaternion] {
  const toAnkle = new Vector3(foot.x, foot.y, foot.z).sub(socketOf(trunk, side))
  const line = boneFrame(toAnkle, new Vector3(1, 0, 0).applyQuaternion(about('y', -foot.yaw - foot.splay)))
  const [atHip, atAnkle] = triangle(LEG.thigh, LEG.shin, softened(toAnkle.length()))
  return [line.clone().multiply(about('x', atHip)), line.multiply(about('x', -atAnkle))]
}

/** How the upper leg, lower leg, foot and toes are turned from rest, in the figure's frame. */
export function solveLeg(trunk: Trunk, side: Side, foot: Foot): Quaternion[] {
  const [thigh, shin] = legFrames(trunk, side, foot)
  const pitched = (pitch: number): Quaternion => about('y', -foot.yaw).multiply(about('x', pitch))
  return [
    thigh.multiply(LEG.thighToFrame),
    shin.multiply(LEG.shinToFrame),
    pitched(foot.pitch),
    pitched(foot.pitch + foot.bend),
  ]
}
