import { Vector3 } from 'three/webgpu'
import { Limbs } from '../../animator/limbs.js'
import { SIDES } from '../../rig/humanoid.js'
import { isWithin, type Joint } from '../../rig/joint.js'
import type { PoseWriter } from './bakeMotion.js'
import type { Mannequin } from './mannequin.js'
import { INFLUENCES, skinnedAlong, type Surface } from './tier.js'

/** In heights: a foot's vertices that rest below this are its sole. At most so many of them are followed. */
const SOLE = { below: 0.05, most: 120 } as const
/** In heights: how far a foot clears the ground in the middle of its swing, and how far into it one may be left. */
const CLEARANCE = 0.014
const SLACK = 0.002

/** Keeps the soles of a mesh out of the ground. Clips know only the joints, and a long shoe dips as it swings. */
export class Footing {
  readonly #soles: number[][]
  readonly #limbs: Limbs
  readonly #goal = new Vector3()

  constructor(
    mannequin: Mannequin,
    joints: readonly Joint[],
    private readonly body: Surface,
    private readonly writePose: PoseWriter,
  ) {
    const { bones } = mannequin.rig
    this.#limbs = new Limbs(mannequin.pose.puppet)
    this.#soles = SIDES.map((side) => {
      const tops = [bones[`${side}LowerLeg`]!, bones[`${side}Foot`]!]
      const inFoot = joints.map((joint) => tops.some((top) => isWithin(joint, top)))
      const sole: number[] = []
      for (let vertex = 0; vertex < body.vertexCount; vertex++)
        if (inFoot[body.bones[vertex * INFLUENCES]] && body.positions[vertex * 3 + 1] < SOLE.below) sole.push(vertex)
      return sole.filter((_, i) => i % Math.ceil(sole.length / SOLE.most) === 0)
    })
  }

  /** How high the lower sole is in a frame that has been written. With no soles, 0. */
  lift(matrices: Float32Array, at: number): number {
    const lift = Math.min(this.#liftOf(0, matrices, at), this.#liftOf(1, matrices, at))
    return lift === Infinity ? 0 : lift
  }

  /** Writes the mannequin's pose, with any foot that is too low drawn up. `swingOf` is 1 for one in mid-swing. */
  write(matrices: Float32Array, at: number, swingOf: (side: number) => number): void {
    this.writePose(matrices, at)
    let bent = false
    SIDES.forEach((side, i) => {
      const depth = CLEARANCE * swingOf(i) - this.#liftOf(i, matrices, at)
      if (depth < SLACK) return
      this.#limbs.position(`${side}Foot`, this.#goal).y += depth
      this.#limbs.reach(`${side}Foot`, this.#goal)
      bent = true
    })
    if (bent) this.writePose(matrices, at)
  }

  #liftOf(side: number, matrices: Float32Array, at: number): number {
    let lift = Infinity
    for (const vertex of this.#soles[side]) lift = Math.min(lift, skinnedAlong(this.body, vertex, 1, matrices, at))
    return lift
  }
}
