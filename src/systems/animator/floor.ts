import { Vector3 } from 'three/webgpu'
import { SIDES } from '../rig/humanoid.js'
import type { Rig } from '../rig/rig.js'
import { stanceOf } from '../rig/stance.js'
import type { Limbs } from './limbs.js'

export interface Mixture {
  /** How much of the pose is a blend of gaits. */
  share: number
  /** From 0 to 1: how much the left and the right foot are swinging. */
  lifts: [number, number]
  /** In the model's units: how much of a jump's own rise is to be taken out. */
  sink: number
}

/** In heights: the least by which a swinging foot clears the floor. Half a walk would only shuffle. */
const CLEARANCE = 0.014

/** Keeps feet out of the floor. Two poses that each stand on it blend, joint by joint, into one that may not. */
export class Floor {
  readonly #feet
  readonly #point = new Vector3()

  constructor(private readonly rig: Rig) {
    this.#feet = SIDES.map((side, index) => ({
      index,
      foot: `${side}Foot` as const,
      // Heights over the floor at rest, in the model's units.
      treads: ([`${side}Foot`, `${side}Toes`] as const)
        .filter((bone) => rig.bones[bone])
        .map((bone) => ({ bone, height: stanceOf(rig).at(rig.bones[bone]!).y })),
    }))
  }

  /** @param base The point that the figure stands on, `up` its up, and `unit` the model's unit, in world space. */
  apply(limbs: Limbs, base: Vector3, up: Vector3, unit: number, { share, lifts }: Mixture): void {
    const point = this.#point
    for (const { index, foot, treads } of this.#feet) {
      const clearance = (CLEARANCE * this.rig.height * lifts[index]) / share
      let depth = 0
      for (const { bone, height } of treads)
        depth = Math.max(depth, (height + clearance) * unit - limbs.position(bone, point).sub(base).dot(up))
      if (depth > 0) limbs.reach(foot, limbs.position(foot, point).addScaledVector(up, depth * share))
    }
  }
}
