import { Quaternion, Vector3 } from 'three/webgpu'
import { mainJoint } from '../../../systems/rig/joint.js'
import { carry, rotationIn } from './affine.js'
import type { Figure } from './figure.js'
import { inDegrees, inPercent, LIMITS } from './limits.js'
import type { Verdicts } from './verdicts.js'

/** From one frame to the next: radians that the trunk turns, and sizes that it moves and that a part moves about it. */
interface Step {
  time: number
  turn: number
  move: number
  swing: number
  swung: number
}

type Measure = 'turn' | 'move' | 'swing'

const [place, point] = [new Vector3(), new Vector3()]
const turn = new Quaternion()

/**
 * A fast move builds up and dies away. A jump has calm frames round it, though a single bad frame is two steps: one
 * out and one back.
 */
function isSudden(steps: readonly Step[], i: number, measure: Measure): boolean {
  const calm = (j: number): boolean => (steps[j]?.[measure] ?? 0) * LIMITS.sudden <= steps[i][measure]
  return (calm(i - 1) && (calm(i + 1) || calm(i + 2))) || (calm(i + 1) && calm(i - 2))
}

/** Follows a clip frame by frame, for jumps. */
export class Continuity {
  readonly #trunk: number
  readonly #centre: Vector3
  readonly #place = new Vector3()
  readonly #turn = new Quaternion()
  /** Each part's middle, in the frame of the trunk and in the scene's. */
  readonly #middles: Vector3[]
  readonly #places: Vector3[]
  #steps: Step[] | null = null

  constructor(private readonly figure: Figure) {
    const trunk = figure.rig.bones.hips ?? mainJoint(figure.rig.joints)
    this.#trunk = figure.indexOf(trunk)
    this.#centre = trunk.position
    this.#middles = figure.body.map(() => new Vector3())
    this.#places = figure.body.map(() => new Vector3())
  }

  /** Takes note of the figure's present pose. */
  follow(time: number): void {
    const { moves, body, size } = this.figure
    rotationIn(moves, this.#trunk, turn).invert()
    carry(moves, this.#trunk, this.#centre, place)
    const step = {
      time,
      turn: turn.angleTo(this.#turn),
      move: place.distanceTo(this.#place) / size,
      swing: 0,
      swung: 0,
    }
    for (let i = 0; i < body.length; i++) {
      const moved = carry(moves, body[i].node, body[i].centre, point).distanceTo(this.#places[i])
      this.#places[i].copy(point)
      // A planted foot does not swing when the hips turn over it.
      const swing = Math.min(moved, point.sub(place).applyQuaternion(turn).distanceTo(this.#middles[i])) / size
      if (swing > step.swing) [step.swing, step.swung] = [swing, body[i].node]
      this.#middles[i].copy(point)
    }
    this.#place.copy(place)
    this.#turn.copy(turn)
    if (this.#steps) this.#steps.push(step)
    else this.#steps = []
  }

  /**
   * Judges the frames that it has followed, and forgets them.
   * @param leadsWithPose Whether the clip starts with a T-pose frame, which the runtime leaves out.
   */
  conclude(verdicts: Verdicts, leadsWithPose: () => boolean): void {
    const steps = this.#steps ?? []
    this.#steps = null
    steps.forEach((step, i) => {
      const over = (measure: Measure, limit: number): boolean => step[measure] > limit && isSudden(steps, i, measure)
      const [flips, leaps, swings] = [
        over('turn', LIMITS.flip),
        over('move', LIMITS.leap),
        over('swing', LIMITS.twitch),
      ]
      if (!flips && !leaps && !swings) return
      if (i === 0 && leadsWithPose())
        return verdicts.add('jump', false, 0, 'It starts with one frame of a T-pose, which the runtime skips.', 0)
      if (flips) {
        const message = `The whole body turns ${inDegrees(step.turn)} in one frame. Check the root's rotation keys there.`
        verdicts.add('axis', true, step.turn / LIMITS.flip, message, step.time)
      }
      if (leaps) {
        const message = `The whole body moves ${inPercent(step.move)} of its size in one frame. Check the root's position keys there.`
        verdicts.add('jump', true, step.move / LIMITS.leap, message, step.time)
      }
      if (swings) {
        const message = `${this.figure.nameOf(step.swung)} moves ${inPercent(step.swing)} of the body's size in one frame. Check the keys of its limb there.`
        verdicts.add('jump', step.swing > LIMITS.fling, step.swing / LIMITS.fling, message, step.time)
      }
    })
  }
}
