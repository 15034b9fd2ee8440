import { Box3, Vector3, type Matrix4 } from 'three/webgpu'
import type { Figure } from '../../actor/figure.js'
import { clamp, lerp } from '../../base/math.js'
import { castRig } from '../../cast/castRig.js'
import { MOUTH_LEVEL } from '../../cast/figure/face.js'
import { CAST_HEIGHT } from '../../cast/skeleton.js'
import type { ByBone } from '../../rig/humanoid.js'
import { stanceOf } from '../../rig/stance.js'
import { Surface } from './surface.js'

/** The share of the way from chin to crown at which a model's mouth is taken to be. */
const MOUTH = 0.2
/** In heights: the least and the most that a hand is believed to measure, and the same for half its thickness. */
const HAND = { length: [0.07, 0.14], half: [0.007, 0.03] } as const
/** The share of a hand's length at which the middle of its palm lies. */
const PALM = 0.42
/** The share of a forearm from the elbow at which it is measured, and in heights the bounds on its radius. */
const SLEEVE = { at: 0.35, least: 0.018, most: 0.05 } as const
const FRONT = { x: 0, y: 0, z: -1 } as const

/** A player's measurements, in metres. Points are at rest in the player's space: on the mark, Y up, facing −Z. */
export class Physique {
  /** Where each of its bones is. Hips, head and the three of each limb are always there. */
  readonly joints: ByBone<Vector3> = {}
  readonly surface: Surface
  /** Shoulder to wrist, and hip to ankle, with their halves. */
  readonly arm: number
  readonly upperArm: number
  readonly forearm: number
  readonly leg: number
  readonly thigh: number
  readonly shin: number
  /** The radius of a forearm in its sleeve. */
  readonly sleeve: number
  /** Wrist to fingertip. */
  readonly hand: number
  /** From the wrist to the middle of the palm's skin: along the fingers, and the way that the palm faces. */
  readonly palm: { along: number; out: number }
  /** The joints of the right side, where limbs begin and end. Mirror X for the left. */
  readonly shoulder: Vector3
  readonly hip: Vector3
  readonly ankle: Vector3
  /** From the ankle forward to the ball of the foot. */
  readonly ball: number
  /** From the ankle forward to the tip of the shoe. */
  readonly toe: number
  /** On the lips. */
  readonly mouth: Vector3
  /** Half the width of the head, with its hair or hat. */
  readonly headHalf: number
  /** Whether the hands have fingers that bend. */
  readonly fingers: boolean

  /** The figure must be at rest. `fromWorld` takes world space to the player's. */
  constructor(
    figure: Figure,
    fromWorld: Matrix4,
    readonly height: number,
  ) {
    const { bones, axes, rig } = figure.puppet
    const joints = this.joints as Record<string, Vector3>
    for (const [bone, node] of Object.entries(bones))
      joints[bone] = new Vector3().setFromMatrixPosition(node.matrixWorld).applyMatrix4(fromWorld)
    const surface = (this.surface = new Surface(figure, fromWorld))
    this.shoulder = joints.rightUpperArm
    this.hip = joints.rightUpperLeg
    this.ankle = joints.rightFoot
    this.upperArm = this.shoulder.distanceTo(joints.rightLowerArm)
    this.forearm = joints.rightLowerArm.distanceTo(joints.rightHand)
    this.arm = this.upperArm + this.forearm
    this.thigh = this.hip.distanceTo(joints.rightLowerLeg)
    this.shin = joints.rightLowerLeg.distanceTo(this.ankle)
    this.leg = this.thigh + this.shin
    this.ball = Math.max(-stanceOf(rig).balls.right!.z * figure.object.scale.x, 0)
    const shoe = surface.corners.trunk.filter(({ y }) => y < this.ankle.y)
    this.toe = shoe.reduce((most, { z }) => Math.max(most, this.ankle.z - z), this.ball)

    const toPlayer = fromWorld.clone().multiply(bones.rightHand!.matrixWorld).multiply(axes.rightHand!)
    const [along, out] = [new Vector3(1, 0, 0), new Vector3(0, -1, 0)].map((axis) => axis.transformDirection(toPlayer))
    const wrist = joints.rightHand.dot(along)
    const tip = surface.corners.rightHand.reduce((most, corner) => Math.max(most, corner.dot(along) - wrist), 0)
    this.hand = clamp(tip, HAND.length[0] * height, HAND.length[1] * height)
    const half = surface.exit('rightHand', along.multiplyScalar(PALM * this.hand).add(joints.rightHand), out)
    this.palm = { along: PALM * this.hand, out: clamp(half, HAND.half[0] * height, HAND.half[1] * height) }

    const forearm = joints.rightLowerArm.clone().lerp(joints.rightHand, SLEEVE.at)
    const ways = [out, out.clone().negate(), FRONT]
    const sleeve = Math.max(...ways.map((way) => surface.exit('rightLowerArm', forearm, way)))
    this.sleeve = clamp(sleeve, SLEEVE.least * height, SLEEVE.most * height)

    this.fingers = 'rightMiddleProximal' in joints || 'rightIndexProximal' in joints
    this.headHalf = surface.corners.head.reduce((most, { x }) => Math.max(most, Math.abs(x)), 0)
    const head = new Box3().setFromPoints(surface.corners.head.filter(({ z }) => z < joints.head.z))
    const level = head.isEmpty() ? joints.head.y : lerp(head.min.y, head.max.y, MOUTH)
    this.mouth = joints.head.clone().setY(rig === castRig() ? (MOUTH_LEVEL / CAST_HEIGHT) * height : level)
    this.mouth.z -= surface.exit('head', this.mouth, FRONT)
  }
}
