import { Matrix4, Quaternion, Vector3, type Object3D, type Vector3Like } from 'three/webgpu'
import { parentAmong, type HumanBone } from '../rig/humanoid.js'
import { ancestorsOf, type Joint } from '../rig/joint.js'
import { TwoBoneSolver } from '../rig/twoBone.js'
import type { Puppet } from './puppet.js'

const FRONT = { x: 0, y: 0, z: -1 } as const
const BACK = { x: 0, y: 0, z: 1 } as const

export const LIMBS = {
  leftHand: ['leftUpperArm', 'leftLowerArm', BACK],
  rightHand: ['rightUpperArm', 'rightLowerArm', BACK],
  leftFoot: ['leftUpperLeg', 'leftLowerLeg', FRONT],
  rightFoot: ['rightUpperLeg', 'rightLowerLeg', FRONT],
} as const satisfies Record<LimbEnd, unknown>

/** The end of a limb that can reach for something. */
export type LimbEnd = 'leftHand' | 'rightHand' | 'leftFoot' | 'rightFoot'

/** A bone that the file does not hang from the one it belongs to, such as a foot that is an IK target. */
interface Loose {
  node: Object3D
  anchor: Object3D
  hold: Matrix4
}

/** Far cheaper than working out every world matrix below a node again. */
function shift({ matrixWorld: { elements }, children }: Object3D, offset: Vector3): void {
  elements[12] += offset.x
  elements[13] += offset.y
  elements[14] += offset.z
  for (let i = 0; i < children.length; i++) shift(children[i], offset)
}

/**
 * Restates a rotation in the frame of a matrix, and says whether it turns at all. The adjugate is the inverse times the
 * determinant, so in a mirrored frame it runs the other way, as it should. It is written out, since calls box numbers.
 */
function intoFrame(rotation: Quaternion, { elements: m }: Matrix4): boolean {
  const { x, y, z } = rotation
  const u = x * (m[5] * m[10] - m[6] * m[9]) + y * (m[6] * m[8] - m[4] * m[10]) + z * (m[4] * m[9] - m[5] * m[8])
  const v = x * (m[9] * m[2] - m[10] * m[1]) + y * (m[10] * m[0] - m[8] * m[2]) + z * (m[8] * m[1] - m[9] * m[0])
  const w = x * (m[1] * m[6] - m[2] * m[5]) + y * (m[2] * m[4] - m[0] * m[6]) + z * (m[0] * m[5] - m[1] * m[4])
  const sine = Math.sqrt(x * x + y * y + z * z)
  const length = Math.sqrt(u * u + v * v + w * w)
  if (!(sine > 1e-9 && length > 0)) return false
  rotation.set((u * sine) / length, (v * sine) / length, (w * sine) / length, rotation.w)
  return true
}

/** Moves a humanoid's bones in world space, once the clips have posed it. World matrices stay up to date. */
export class Limbs {
  readonly #loose: Loose[] = []
  readonly #solver = new TwoBoneSolver()
  readonly #matrix = new Matrix4()
  readonly #axis = new Vector3()
  readonly #local = new Quaternion()
  readonly #rest = new Quaternion()

  constructor(private readonly puppet: Puppet) {
    const { bones } = puppet.rig
    const mapped = new Set(Object.values(bones))
    for (const [bone, joint] of Object.entries(bones) as [HumanBone, Joint][]) {
      const parent = parentAmong(bone, bones)
      if (parent && ancestorsOf(joint).find((above) => mapped.has(above)) !== bones[parent])
        this.#loose.push({ node: puppet.bones[bone]!, anchor: puppet.bones[parent]!, hold: new Matrix4() })
    }
  }

  has(bone: HumanBone): boolean {
    return bone in this.puppet.bones
  }

  position(bone: HumanBone, target: Vector3): Vector3 {
    return target.setFromMatrixPosition(this.puppet.bones[bone]!.matrixWorld)
  }

  /** Where one of the figure's own axes, as it lay in a T-pose, has been carried to by a bone. */
  direction(bone: HumanBone, axis: Vector3Like, target: Vector3): Vector3 {
    const { axes, bones } = this.puppet
    return target.copy(axis).transformDirection(axes[bone]!).transformDirection(bones[bone]!.matrixWorld)
  }

  turn(bone: HumanBone, rotation: Quaternion): void {
    const node = this.puppet.bones[bone]!
    const local = this.#local.copy(rotation)
    if (!intoFrame(local, node.parent!.matrixWorld)) return
    node.quaternion.copy(local.multiply(node.quaternion).normalize())
    this.#carry(node)
  }

  move(bone: HumanBone, offset: Vector3): void {
    const node = this.puppet.bones[bone]!
    const toParent = this.#matrix.copy(node.parent!.matrixWorld).invert()
    node.position.copy(this.position(bone, this.#axis).add(offset).applyMatrix4(toParent))
    if (this.#loose.length > 0) this.#carry(node)
    else shift(node, offset)
  }

  /** Bends a limb to a goal, with its elbow or knee toward `pole` if there is one. A foot keeps its slant. */
  reach(end: LimbEnd, goal: Vector3, pole: Vector3 | null = null): void {
    const limb = LIMBS[end]
    const solver = this.#solver
    this.position(limb[0], solver.root)
    this.position(limb[1], solver.middle)
    this.position(end, solver.end)
    solver.goal.copy(goal)
    if (pole) solver.hint.subVectors(pole, solver.root).normalize()
    else this.direction(limb[0], limb[2], solver.hint)
    solver.solve(pole !== null)
    this.turn(limb[0], solver.upper)
    this.turn(limb[1], this.#rest.copy(solver.upper).invert().premultiply(solver.lower))
    if (limb[2] === FRONT) this.turn(end, solver.lower.invert())
  }

  /** Brings world matrices up to date below a node that has changed, and takes loose bones along with their anchors. */
  #carry(node: Object3D): void {
    for (const { node: loose, anchor, hold } of this.#loose)
      hold.copy(anchor.matrixWorld).invert().multiply(loose.matrixWorld)
    node.updateWorldMatrix(false, true)
    for (const { node: loose, anchor, hold } of this.#loose) {
      if (loose === node) continue
      const local = this.#matrix.copy(loose.parent!.matrixWorld).invert().multiply(anchor.matrixWorld).multiply(hold)
      loose.position.setFromMatrixPosition(local)
      local.scale(this.#axis.set(1 / loose.scale.x, 1 / loose.scale.y, 1 / loose.scale.z))
      loose.quaternion.setFromRotationMatrix(local).normalize()
      loose.updateWorldMatrix(false, true)
    }
  }
}
