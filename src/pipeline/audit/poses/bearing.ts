import { Vector3 } from 'three/webgpu'
import type { Meaning } from '../../../systems/retarget/meaning.js'
import { SIDES } from '../../../systems/rig/humanoid.js'
import { mainJoint, midpoint, span, type Joint } from '../../../systems/rig/joint.js'
import { carry } from './affine.js'
import type { Figure } from './figure.js'
import { inDegrees, LIMITS } from './limits.js'
import type { Verdicts } from './verdicts.js'

/** A knee or an elbow. Its directions are those of the bind pose. */
interface Hinge {
  kind: 'knee' | 'elbow'
  upper: number
  lower: number
  along: Vector3
  beyond: Vector3
  /** The way that it folds, square to the upper bone. */
  fold: Vector3
  /** Radians: how far it has folded in this clip, and gone the other way, and when it did that most. */
  right: number
  wrong: number
  time: number
}

const UPRIGHT: readonly unknown[] = ['stand', 'walk', 'run', 'jump', 'dance', 'attack', 'cast', 'wound']
/** A body in these must stand. It may fight or dance on the floor. */
const GAITS: readonly unknown[] = ['stand', 'walk', 'run']
/** A knee that is modelled bent forward by more than this, in radians, is a bird's. */
const BIRD = 0.3
/** A hinge is reversed if it bends this many times as far against its fold as with it. */
const LOPSIDED = 2

const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()]

function hingesOf(figure: Figure): Hinge[] {
  const { bones, front, humanoid } = figure.rig
  const hinge = (kind: Hinge['kind'], upper: Joint, lower: Joint, end: Joint): Hinge[] => {
    const [along, beyond] = [span(upper, lower).normalize(), span(lower, end).normalize()]
    const fold = front.clone().projectOnPlane(along).normalize()
    if (kind === 'knee') fold.negate()
    if (beyond.dot(fold) < -Math.sin(BIRD)) return []
    const nodes = { upper: figure.indexOf(upper), lower: figure.indexOf(lower) }
    return [{ kind, ...nodes, along, beyond, fold, right: 0, wrong: 0, time: 0 }]
  }
  return (humanoid ? SIDES : []).flatMap((side) => [
    ...hinge('knee', bones[`${side}UpperLeg`]!, bones[`${side}LowerLeg`]!, bones[`${side}Foot`]!),
    ...hinge('elbow', bones[`${side}UpperArm`]!, bones[`${side}LowerArm`]!, bones[`${side}Hand`]!),
  ])
}

/** Follows a clip for what a wrong axis does to it: a body on its side, and limbs that bend the wrong way. */
export class Bearing {
  readonly #hinges: Hinge[]
  readonly #main: number
  readonly #soles: Vector3 | undefined
  /** Radians: the nearest that the body has come to upright. */
  #lean = Math.PI

  constructor(private readonly figure: Figure) {
    const { bones, joints, humanoid } = figure.rig
    this.#hinges = hingesOf(figure)
    this.#main = figure.indexOf(bones.hips ?? mainJoint(joints))
    this.#soles = humanoid ? midpoint(bones.leftFoot!, bones.rightFoot!) : undefined
  }

  /** Takes note of the figure's present pose. */
  follow(time: number): void {
    const { moves } = this.figure
    this.#lean = Math.min(this.#lean, this.#tilt())
    for (const hinge of this.#hinges) {
      carry(moves, hinge.upper, hinge.fold, a, 0).normalize()
      const bend = Math.asin(
        Math.max(-1, Math.min(1, carry(moves, hinge.lower, hinge.beyond, b, 0).normalize().dot(a))),
      )
      hinge.right = Math.max(hinge.right, bend)
      if (-bend > hinge.wrong) Object.assign(hinge, { wrong: -bend, time })
    }
  }

  /** Judges the poses that it has followed, and forgets them. */
  conclude(verdicts: Verdicts, meaning: Meaning | null): void {
    if (this.#lean > LIMITS.lying && UPRIGHT.includes(meaning)) {
      const message = `It means "${meaning}", but the body is never less than ${inDegrees(this.#lean)} from upright. Give the clip the model's up axis.`
      verdicts.add('axis', GAITS.includes(meaning), this.#lean / LIMITS.lying, message, 0)
    }
    for (const kind of ['knee', 'elbow'] as const) {
      const reversed = this.#hinges.filter(
        (hinge) => hinge.kind === kind && hinge.wrong > Math.max(LIMITS[kind], LOPSIDED * hinge.right),
      )
      for (const { lower, wrong, time } of reversed) {
        const message = `The ${kind} ${this.figure.nameOf(lower)} bends ${inDegrees(wrong)} the wrong way. Check the source's handedness: a reflection in Z makes a quaternion (-x, -y, z, w).`
        verdicts.add('axis', kind === 'knee' || reversed.length > 1, wrong / LIMITS[kind], message, time)
      }
    }
    this.#lean = Math.PI
    for (const hinge of this.#hinges) hinge.right = hinge.wrong = 0
  }

  /** The hips of a humanoid may tip as far as they like while its head is over its feet. */
  #tilt(): number {
    const { figure } = this
    const { bones, up } = figure.rig
    const tipped = carry(figure.moves, this.#main, up, a, 0).angleTo(up)
    if (!this.#soles) return tipped
    const place = (joint: Joint, out: Vector3): Vector3 =>
      carry(figure.moves, figure.indexOf(joint), joint.position, out)
    place(bones.leftFoot!, b).lerp(place(bones.rightFoot!, c), 0.5)
    return Math.min(tipped, place(bones.head!, a).sub(b).angleTo(up))
  }
}
