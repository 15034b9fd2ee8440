import { Matrix4, Quaternion, Vector3 } from 'three/webgpu'
import { legLengthOf } from './frame.js'
import { SIDES, type ByBone, type Side } from './humanoid.js'
import { descendantsOf, type Joint, type Transform } from './joint.js'
import { scaleOf } from './matrix.js'
import type { Rig } from './rig.js'
import { turnsToTPose } from './tPose.js'

/**
 * A transform with an even scale. A mirror is kept as a negative scale on all three axes, which commutes with every
 * rotation, so that mirrored bones need no other care.
 */
export interface Placement {
  position: Vector3
  rotation: Quaternion
  scale: number
}

function placementOf(matrix: Matrix4): Placement {
  const sign = matrix.determinant() < 0 ? -1 : 1
  const placement = { position: new Vector3(), rotation: new Quaternion(), scale: sign * scaleOf(matrix) }
  matrix.clone().scale(new Vector3().setScalar(sign)).decompose(placement.position, placement.rotation, new Vector3())
  placement.rotation.normalize()
  return placement
}

/** The half turn that is left of a node's scale once any mirror has been taken as a negative even scale. */
export function flipOf({ scale }: Pick<Transform, 'scale'>): Quaternion {
  return placementOf(new Matrix4().makeScale(Math.sign(scale.x) || 1, Math.sign(scale.y) || 1, Math.sign(scale.z) || 1))
    .rotation
}

/** Of a foot's length from the ankle to its tip, where the ball is taken to be when there is no joint there. */
const BALL = 0.8
/** A leg's length on a person of this height, in metres. */
const PERSON = { height: 1.75, leg: 0.84 } as const

/** A rig at rest in its upright frame: Y up, the front along −Z, the feet on 0, in the file's units. */
export class Stance {
  /** The model's own frame. */
  readonly root: Placement
  readonly joints: Placement[]
  /** For each humanoid bone, the rotation from its rest to a T-pose that is the same for every rig. */
  readonly toTPose: ByBone<Quaternion>
  /** Hip to knee to ankle. For a creature, half its height. */
  readonly leg: number
  /** What a metre on a person is on this body, for thresholds. */
  readonly metre: number
  /** From each ankle to the ball of its foot. */
  readonly balls: Partial<Record<Side, Vector3>> = {}

  constructor(readonly rig: Rig) {
    this.root = placementOf(rig.upright)
    this.joints = rig.joints.map((joint) => placementOf(joint.rest.clone().premultiply(rig.upright)))
    this.leg = rig.humanoid ? legLengthOf(rig.bones) : rig.height / 2
    this.metre = Math.sqrt((this.leg / PERSON.leg) * (rig.height / PERSON.height))
    this.toTPose = rig.humanoid ? turnsToTPose(rig, (joint) => this.at(joint)) : {}
    if (rig.humanoid) for (const side of SIDES) this.balls[side] = this.#findBall(side)
  }

  at(joint: Joint): Vector3 {
    return this.joints[joint.index].position
  }

  of(joint: Joint | null): Placement {
    return joint ? this.joints[joint.index] : this.root
  }

  /** A joint's rest in its parent's frame, as its node would hold it. */
  localRest(joint: Joint): Transform {
    const matrix = joint.parent ? joint.parent.rest.clone().invert().multiply(joint.rest) : joint.rest
    const { position, rotation } = placementOf(matrix)
    const { x, y, z } = joint.local.scale
    const scale = new Vector3().setFromMatrixScale(matrix)
    scale.set(Math.abs(scale.x) * Math.sign(x || 1), scale.y * Math.sign(y || 1), scale.z * Math.sign(z || 1))
    return { position, scale, quaternion: rotation.multiply(flipOf(joint.local).invert()) }
  }

  #findBall(side: Side): Vector3 {
    const { bones, flesh, front } = this.rig
    const [foot, toes] = [bones[`${side}Foot`]!, bones[`${side}Toes`]]
    if (toes) return this.at(toes).clone().sub(this.at(foot))
    const tip = flesh.extent([foot, ...descendantsOf(foot)], front)?.[1]
    const ahead = tip === undefined ? 0.15 * this.leg : BALL * (tip - foot.position.dot(front))
    return new Vector3(0, -this.at(foot).y, -ahead)
  }
}

const stances = /* @__PURE__ */ new WeakMap<Rig, Stance>()

export function stanceOf(rig: Rig): Stance {
  if (!stances.has(rig)) stances.set(rig, new Stance(rig))
  return stances.get(rig)!
}
