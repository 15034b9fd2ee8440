import { Quaternion, Vector3 } from 'three/webgpu'
import { clamp, smoothstep } from '../base/math.js'
import type { Ground } from '../ground/ground.js'
import type { Limbs } from './limbs.js'

const FEET = ['leftFoot', 'rightFoot'] as const
const UP = /* @__PURE__ */ new Vector3(0, 1, 0)
/** In heights of the figure: the most that a foot goes up or down to meet the ground, and the least worth doing. */
const MOST = 0.25
const LEAST = 3e-4
/** In heights: over which a rising foot stops following the slope, and a figure off the ground stops feeling for it. */
const LIFTED = [0.09, 0.2] as const
const ALOFT = [0.03, 0.12] as const

/** Fits a pose that was made for a level floor to the ground under each foot. It starts from the clip in every frame. */
export class Foothold {
  readonly #goals = [new Vector3(), new Vector3()]
  readonly #rises = [0, 0]
  readonly #vector = new Vector3()
  readonly #tilt = new Quaternion()
  readonly #part = new Quaternion()

  /** @param base The point that the figure stands on, and `height` its height, in world space. */
  apply(limbs: Limbs, ground: Ground, base: Vector3, height: number, weight: number): void {
    const goals = this.#goals
    const rises = this.#rises
    const level = ground.heightAt(base.x, base.z)
    const contact = weight * smoothstep(ALOFT[1], ALOFT[0], Math.abs(base.y - level) / height)
    if (!(contact > 0)) return
    for (let i = 0; i < 2; i++) {
      const { x, z } = limbs.position(FEET[i], goals[i])
      rises[i] = contact * clamp(ground.heightAt(x, z) - level || 0, -MOST * height, MOST * height)
    }
    if (Math.max(Math.abs(rises[0]), Math.abs(rises[1])) < LEAST * height) return

    limbs.move('hips', this.#vector.set(0, Math.min(rises[0], rises[1]), 0))
    for (let i = 0; i < 2; i++) {
      const goal = goals[i]
      const low = smoothstep(LIFTED[1], LIFTED[0], (goal.y - base.y) / height)
      goal.y += rises[i]
      limbs.reach(FEET[i], goal)
      this.#tilt.setFromUnitVectors(UP, ground.normalAt(goal.x, goal.z, this.#vector))
      limbs.turn(FEET[i], this.#part.identity().slerp(this.#tilt, low * contact))
    }
  }
}
