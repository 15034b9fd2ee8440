import { Euler, Matrix4, Quaternion, Vector3, type Object3D, type Plane, type Vector3Like } from 'three/webgpu'
import type { Figure } from '../../actor/figure.js'
import { Limbs } from '../../animator/limbs.js'
import { clamp } from '../../base/math.js'
import { FINGERS, fingerBones, thumbBones, type HumanBone, type Side } from '../../rig/humanoid.js'
import type { Transform } from '../../rig/joint.js'
import { stanceOf } from '../../rig/stance.js'
import { Physique } from './physique.js'

const sideOf = (side: Side) =>
  ({
    sign: side === 'right' ? 1 : -1,
    arm: [`${side}UpperArm`, `${side}LowerArm`, `${side}Hand`],
    leg: [`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`],
    fingers: FINGERS.map((finger) => fingerBones(side, finger)),
    thumb: thumbBones(side),
  }) as const
const BONES = { left: /* @__PURE__ */ sideOf('left'), right: /* @__PURE__ */ sideOf('right') }
const ORIGIN = { x: 0, y: 0, z: 0 } as const
const SPINE = ['spine', 'chest', 'upperChest'] as const
/** Radians at each joint of a finger in a fist, and of a thumb that closes on it. */
const FIST = [1.35, 1.55, 0.9] as const
const THUMB = { under: 0.75, bend: 0.45 } as const
/** The share of a hand's twist that its forearm takes, and of a head's turn that its neck takes. */
const FOREARM = 0.55
const NECK = 0.45
/** The cosine of the nearest that an elbow swings to pointing straight out of a plane. */
const MOST_SWING = 0.85
/** In lengths of the foot to its ball: how far the heel is behind the ankle. */
const HEEL = 0.45

/**
 * Poses any humanoid, from rest in each frame. Work from the hips outward. All is in the player's space: metres from
 * the mark, Y up, facing −Z, with the right hand at +X. Pitch leans forward, yaw turns left and roll tips to the left.
 */
export class Poser {
  readonly body: Physique
  readonly #limbs: Limbs
  readonly #rests: (Transform & { node: Object3D })[]
  readonly #spine: HumanBone[]
  readonly #fromWorld: Matrix4
  readonly #heading = new Quaternion()
  /** Each hand's rotation from a T-pose. */
  readonly #hands = { left: new Quaternion(), right: new Quaternion() }
  /** What `#fold` finds: the directions of a limb's two segments, and the axis of its hinge. */
  readonly #upper = new Vector3()
  readonly #lower = new Vector3()
  readonly #hinge = new Vector3()
  readonly #goal = new Vector3()
  readonly #a = new Vector3()
  readonly #b = new Vector3()
  readonly #c = new Vector3()
  readonly #wanted = new Quaternion()
  readonly #part = new Quaternion()
  readonly #now = new Quaternion()
  readonly #turn = new Quaternion()
  readonly #angles = new Euler(0, 0, 0, 'YXZ')
  readonly #matrix = new Matrix4()

  /** @param toWorld From the player's space. It only moves and turns. */
  constructor(
    readonly figure: Figure,
    toWorld: Matrix4,
    height: number,
  ) {
    const { rig, puppet } = figure
    this.#limbs = new Limbs(puppet)
    this.#rests = rig.joints.map((joint) => ({ node: puppet.twin(joint.node), ...stanceOf(rig).localRest(joint) }))
    this.#spine = SPINE.filter((bone) => this.#limbs.has(bone))
    this.#fromWorld = toWorld.clone().invert()
    this.#heading.setFromRotationMatrix(toWorld)
    this.reset()
    this.body = new Physique(figure, this.#fromWorld, height)
  }

  /** The highest bone of the trunk below the neck, which carries the shoulders. */
  get chest(): HumanBone {
    return this.#spine.at(-1) ?? 'hips'
  }

  /** The bone that carries the belly. */
  get waist(): HumanBone {
    return this.#spine[0] ?? 'hips'
  }

  reset(): void {
    for (let i = 0; i < this.#rests.length; i++) {
      const { node, position, quaternion, scale } = this.#rests[i]
      // `copy` has met vectors of every shape, and boxes what it reads.
      node.position.set(position.x, position.y, position.z)
      node.scale.set(scale.x, scale.y, scale.z)
      if (!node.quaternion.equals(quaternion)) node.quaternion.copy(quaternion)
    }
    this.figure.object.updateWorldMatrix(true, true)
  }

  /** Where a bone's joint is now. */
  joint(bone: HumanBone, target: Vector3): Vector3 {
    return this.#limbs.position(bone, target).applyMatrix4(this.#fromWorld)
  }

  /** A bone's rotation from a T-pose. For the trunk and the head, that is from rest. */
  rotation(bone: HumanBone, target: Quaternion): Quaternion {
    const { bones, axes } = this.figure.puppet
    const frame = this.#matrix.multiplyMatrices(this.#fromWorld, bones[bone]!.matrixWorld).multiply(axes[bone]!)
    return target.setFromRotationMatrix(frame.extractRotation(frame)).normalize()
  }

  /** Where a bone of the trunk, or the head, has carried a point that was measured at rest. */
  carry(bone: HumanBone, rest: Vector3Like, target: Vector3): Vector3 {
    target.subVectors(rest, this.body.joints[bone]!).applyQuaternion(this.rotation(bone, this.#now))
    return target.add(this.joint(bone, this.#c))
  }

  /** The same as a matrix, from rest to now. */
  motion(bone: HumanBone, target: Matrix4): Matrix4 {
    const origin = this.carry(bone, ORIGIN, this.#a)
    return target.makeRotationFromQuaternion(this.rotation(bone, this.#now)).setPosition(origin)
  }

  /** Puts the point between the hip joints somewhere, and turns the whole body about it. */
  hips(point: Vector3Like, pitch = 0, yaw = 0, roll = 0): void {
    this.#orient('hips', this.#euler(pitch, yaw, roll))
    const between = this.joint('leftUpperLeg', this.#a).lerp(this.joint('rightUpperLeg', this.#b), 0.5)
    this.#limbs.move('hips', between.subVectors(point, between).applyQuaternion(this.#heading))
  }

  /** Bends the spine until the chest has this attitude. A rig with no spine keeps that of its hips. */
  spine(pitch: number, yaw = 0, roll = 0): void {
    const spine = this.#spine
    for (let i = 0; i < spine.length; i++) this.#toward(spine[i], this.#euler(pitch, yaw, roll), 1 / (spine.length - i))
  }

  /** Turns neck and head until the head has this attitude. */
  head(pitch: number, yaw = 0, roll = 0): void {
    if (this.#limbs.has('neck')) this.#toward('neck', this.#euler(pitch, yaw, roll), NECK)
    this.#orient('head', this.#euler(pitch, yaw, roll))
  }

  /**
   * Puts the middle of a palm on a point, or as near as the arm goes.
   * @param fingers The way from the wrist to the knuckles.
   * @param facing The way that the palm faces. It is made square to `fingers`.
   * @param elbow The way that the elbow points: a direction, not a place.
   * @param clear The elbow swings round as far as it must, or can, to be in front of this.
   */
  palm(
    side: Side,
    point: Vector3Like,
    fingers: Vector3Like,
    facing: Vector3Like,
    elbow: Vector3Like,
    clear?: Plane,
  ): void {
    const { sign, arm } = BONES[side]
    const { along, out } = this.body.palm
    const hand = this.#basis(
      this.#a.copy(fingers).multiplyScalar(sign),
      this.#b.copy(facing).negate(),
      this.#hands[side],
    )
    const wrist = this.#goal.set(-sign * along, out, 0).applyQuaternion(hand)
    this.#fold(arm, wrist.add(point), elbow, clear)
    const up = this.#hinge.multiplyScalar(sign)
    this.#orient(arm[0], this.#basis(this.#upper.multiplyScalar(sign), up, this.#wanted))
    const forearm = this.#basis(this.#lower.multiplyScalar(sign), up, this.#wanted)
    const { x, w } = this.#part.copy(forearm).invert().multiply(hand)
    const twist = w === 0 ? Math.PI : 2 * Math.atan(x / w)
    this.#orient(arm[1], forearm.multiply(this.#part.setFromAxisAngle(this.#a.set(1, 0, 0), FOREARM * twist)))
    this.#orient(arm[2], hand)
  }

  /** Where the middle of a palm is now. */
  palmAt(side: Side, target: Vector3): Vector3 {
    const { sign, arm } = BONES[side]
    const { along, out } = this.body.palm
    target.set(sign * along, -out, 0).applyQuaternion(this.rotation(arm[2], this.#now))
    return target.add(this.joint(arm[2], this.#c))
  }

  /** Curls whichever fingers the rig has, from 0 for flat to 1 for a fist. Call it after `palm`. */
  curl(side: Side, fingers: number, thumb = fingers, index = fingers): void {
    const bones = BONES[side]
    const hand = this.#hands[side]
    for (let finger = 0; finger < bones.fingers.length; finger++) {
      for (let i = 0, angle = 0; i < FIST.length; i++) {
        const bone = bones.fingers[finger][i]
        angle += FIST[i] * (finger === 0 ? index : fingers)
        if (this.#limbs.has(bone)) this.#orient(bone, this.#euler(0, 0, -bones.sign * angle).premultiply(hand))
      }
    }
    for (let i = 0; i < bones.thumb.length; i++) {
      if (!this.#limbs.has(bones.thumb[i])) continue
      const under = this.#part.copy(this.#euler(THUMB.under * thumb, 0, 0)).premultiply(hand)
      this.#orient(bones.thumb[i], this.#euler(0, -bones.sign * THUMB.bend * thumb * i, 0).premultiply(under))
    }
  }

  /**
   * Plants a foot, with the knee over its toes.
   * @param point On the floor, under the ankle of the foot when it is flat.
   * @param tilt Radians that the toes rise about the heel. Below 0 the heel rises about the ball.
   */
  foot(side: Side, point: Vector3Like, yaw = 0, tilt = 0): void {
    const { leg } = BONES[side]
    const { ball, ankle } = this.body
    const pivot = tilt > 0 ? HEEL * ball : -ball
    const goal = this.#goal.set(0, ankle.y, -pivot).applyQuaternion(this.#euler(-tilt, yaw, 0))
    goal.add(this.#a.set(Math.sin(yaw), 0, Math.cos(yaw)).multiplyScalar(pivot)).add(point)
    // A little up, so that it still decides for a leg that points straight ahead.
    this.#fold(leg, goal, this.#c.set(-Math.sin(yaw), 0.2, -Math.cos(yaw)))
    const across = this.#hinge.negate()
    this.#orient(leg[0], this.#basis(across, this.#upper.negate(), this.#wanted))
    this.#orient(leg[1], this.#basis(across, this.#lower.negate(), this.#wanted))
    this.#orient(leg[2], this.#euler(-tilt, yaw, 0))
  }

  #euler(pitch: number, yaw: number, roll: number): Quaternion {
    return this.#wanted.setFromEuler(this.#angles.set(-pitch, yaw, roll))
  }

  /** The rotation that takes X along `x`, and Y as near to `y` as it can. */
  #basis(x: Vector3, y: Vector3, target: Quaternion): Quaternion {
    const z = this.#c.crossVectors(x, y).normalize()
    const along = this.#a.copy(x).normalize()
    return target.setFromRotationMatrix(this.#matrix.makeBasis(along, this.#b.crossVectors(z, along), z))
  }

  /** Solves a limb by its joints alone, so that it hinges the same way whatever the rig's rest pose. */
  #fold(limb: readonly [HumanBone, HumanBone, HumanBone], goal: Vector3, pole: Vector3Like, clear?: Plane): void {
    const { joints } = this.body
    const above = joints[limb[0]]!.distanceTo(joints[limb[1]]!)
    const below = joints[limb[1]]!.distanceTo(joints[limb[2]]!)
    const line = goal.sub(this.joint(limb[0], this.#a))
    const distance = clamp(line.length(), Math.abs(above - below) + 0.01 * above, above + below)
    const hinge = this.#hinge.crossVectors(pole, line.normalize()).normalize()
    const along = (above * above - below * below + distance * distance) / (2 * distance)
    const middle = this.#upper.crossVectors(line, hinge)
    const out = Math.sqrt(Math.max(above * above - along * along, 0))
    if (clear) {
      const toward = this.#b.copy(clear.normal).addScaledVector(line, -line.dot(clear.normal))
      const behind = -clear.distanceToPoint(this.#a.addScaledVector(line, along))
      const cosine = Math.min(behind / (out * toward.length()), MOST_SWING)
      if (middle.dot(toward.normalize()) < cosine) {
        const aside = this.#a.crossVectors(line, toward)
        const sine = Math.sign(middle.dot(aside)) * Math.sqrt(1 - cosine * cosine)
        hinge.crossVectors(middle.copy(toward).multiplyScalar(cosine).addScaledVector(aside, sine), line)
      }
    }
    middle.multiplyScalar(out).addScaledVector(line, along)
    this.#lower.copy(line).multiplyScalar(distance).sub(middle).normalize()
    middle.normalize()
  }

  #toward(bone: HumanBone, rotation: Quaternion, share: number): void {
    this.#orient(bone, this.rotation(bone, this.#part).slerp(rotation, share))
  }

  #orient(bone: HumanBone, rotation: Quaternion): void {
    const turn = this.#turn.copy(rotation).multiply(this.rotation(bone, this.#now).invert())
    this.#limbs.turn(bone, turn.premultiply(this.#heading).multiply(this.#now.copy(this.#heading).invert()))
  }
}
