import { Quaternion, Vector3, type Euler } from 'three/webgpu'
import { locatePoint, type Point } from '../base/objectRef.js'
import { HUMAN_BONES, type HumanBone } from '../rig/humanoid.js'
import { Aim } from './aim.js'
import { Gaze } from './gaze.js'
import { LIMBS, type LimbEnd, type Limbs } from './limbs.js'

interface Reach {
  end: LimbEnd
  aim: Aim
  pole: Point | null
}

const isEasing = ({ aim }: Reach): boolean => aim.easing

/** What is laid on a humanoid after its clips: offsets, then the gaze, then hands and feet. */
export class Touches {
  readonly gaze = new Gaze()
  /** Rotations about the figure's own axes, parents first. */
  #offsets: { bone: HumanBone; rotation: Quaternion }[] = []
  readonly reaches: Reach[] = (Object.keys(LIMBS) as LimbEnd[]).map((end) => ({ end, aim: new Aim(), pole: null }))
  readonly #goal = new Vector3()
  readonly #pole = new Vector3()
  readonly #turn = new Quaternion()

  /** Whether any has yet to settle. Whatever moves a target asks for its own frame. */
  get moving(): boolean {
    return this.gaze.moving || this.reaches.some(isEasing)
  }

  offset(bone: HumanBone, angles: Euler | null): void {
    const others = this.#offsets.filter((offset) => offset.bone !== bone)
    if (angles) others.push({ bone, rotation: new Quaternion().setFromEuler(angles) })
    this.#offsets = others.sort((a, b) => HUMAN_BONES.indexOf(a.bone) - HUMAN_BONES.indexOf(b.bone))
  }

  /**
   * @param mirrored Whether the figure is drawn through a reflection.
   * @param vigour 0 for the dead, who do not look round.
   */
  apply(limbs: Limbs, seconds: number, mirrored: boolean, vigour: number): void {
    for (const { bone, rotation: offset } of this.#offsets) {
      if (!limbs.has(bone)) continue
      const sine = this.#goal.copy(offset).length() * (mirrored ? -1 : 1)
      const { x, y, z } = limbs.direction(bone, offset, this.#goal).multiplyScalar(sine)
      limbs.turn(bone, this.#turn.set(x, y, z, offset.w))
    }
    this.gaze.apply(limbs, seconds, vigour)
    for (const { end, aim, pole } of this.reaches) {
      aim.update(seconds)
      if (aim.weight === 0) continue
      const steered = pole !== null && locatePoint(pole, this.#pole)
      if (steered) this.#pole.lerp(limbs.position(LIMBS[end][1], this.#goal), 1 - aim.weight)
      limbs.reach(end, limbs.position(end, this.#goal).lerp(aim.point, aim.weight), steered ? this.#pole : null)
    }
  }
}
