import { Quaternion, Vector3 } from 'three/webgpu'
import { locatePoint, type Point } from '../base/objectRef.js'
import { HUMAN_BONES, type ByBone } from '../rig/humanoid.js'
import { Aim } from './aim.js'
import { Gaze } from './gaze.js'
import { LIMBS, type LimbEnd, type Limbs } from './limbs.js'

interface Reach {
  end: LimbEnd
  aim: Aim
  pole: Point | null
}

/** What is laid on a humanoid after its clips: offsets, then the gaze, then hands and feet. */
export class Touches {
  readonly gaze = new Gaze()
  /** Rotations about the figure's own axes. */
  readonly offsets: ByBone<Quaternion> = {}
  readonly reaches: Reach[] = (Object.keys(LIMBS) as LimbEnd[]).map((end) => ({ end, aim: new Aim(), pole: null }))
  readonly #goal = new Vector3()
  readonly #pole = new Vector3()
  readonly #turn = new Quaternion()

  /** Whether any follows a point, which may move. */
  get following(): boolean {
    return this.gaze.aim.active || this.reaches.some(({ aim }) => aim.active)
  }

  /** @param mirrored Whether the figure is drawn through a reflection. */
  apply(limbs: Limbs, seconds: number, mirrored: boolean): void {
    for (const bone of HUMAN_BONES) {
      const offset = this.offsets[bone]
      if (!offset || !limbs.has(bone)) continue
      const sine = this.#goal.copy(offset).length() * (mirrored ? -1 : 1)
      const { x, y, z } = limbs.direction(bone, offset, this.#goal).multiplyScalar(sine)
      limbs.turn(bone, this.#turn.set(x, y, z, offset.w))
    }
    this.gaze.apply(limbs, seconds)
    for (const { end, aim, pole } of this.reaches) {
      aim.update(seconds)
      if (aim.weight === 0) continue
      const steered = pole !== null && locatePoint(pole, this.#pole)
      if (steered) this.#pole.lerp(limbs.position(LIMBS[end][1], this.#goal), 1 - aim.weight)
      limbs.reach(end, limbs.position(end, this.#goal).lerp(aim.point, aim.weight), steered ? this.#pole : null)
    }
  }
}
