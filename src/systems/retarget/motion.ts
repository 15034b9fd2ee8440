import { Quaternion, Vector3 } from 'three/webgpu'
import { midpoint, type Joint } from '../rig/joint.js'
import type { Stance } from '../rig/stance.js'
import {
  add,
  constantPoint,
  constantRotation,
  expand,
  mix,
  multiply,
  rotate,
  type Points,
  type Rotations,
} from './curves.js'
import type { Link } from './links.js'
import type { Study } from './study.js'
import type { Take } from './take.js'

/** A source joint's turn, swung so that its bone points at where the next joint really is. */
function aimedTurn(take: Take, from: Joint, aim: Joint): Rotations {
  const { stance, frames } = take
  const turns = take.turn(from)
  const rest = stance.at(aim).clone().sub(stance.at(from))
  const [expected, actual] = [rotate(turns, constantPoint(rest)), add(take.position(aim), take.position(from), -1)]
  const miss = add(expected, actual, -1)
  const tolerance = rest.length() * 1e-3
  if (!miss.some((distance) => Math.abs(distance) > tolerance)) return turns

  const [a, b, swing] = [new Vector3(), new Vector3(), new Quaternion()]
  const [froms, tos, swings] = [expand(expected, 3, frames), expand(actual, 3, frames), new Float32Array(frames * 4)]
  for (let frame = 0; frame < frames; frame++)
    swing
      .setFromUnitVectors(a.fromArray(froms, frame * 3).normalize(), b.fromArray(tos, frame * 3).normalize())
      .toArray(swings, frame * 4)
  return multiply(swings, turns)
}

/** The target's body through a clip, in its upright frame: each driven joint's turn from rest, and where its roots are. */
export class Motion {
  readonly turns = new Map<Joint, Rotations>()
  readonly anchors = new Map<Joint, Joint | null>()
  /** Where the joints with no anchor are, with every frame spelled out. */
  readonly roots = new Map<Joint, Points>()
  /** The target's lengths over the source's. */
  readonly scale: number

  constructor(
    readonly study: Study,
    readonly stance: Stance,
    links: readonly Link[],
  ) {
    const { take } = study
    this.scale = stance.leg / take.stance.leg
    for (const { joint, from, to, share, aim, align, anchor } of links) {
      const turn = aim ? aimedTurn(take, from, aim) : to ? mix(take.turn(from), take.turn(to), share!) : take.turn(from)
      this.turns.set(joint, align.w === 1 ? turn : multiply(turn, constantRotation(align)))
      this.anchors.set(joint, anchor)
      if (anchor) continue
      const human = joint === stance.rig.bones.hips && take.stance.rig.humanoid
      this.roots.set(joint, expand(human ? this.#placeHips(joint) : this.#placeRoot(joint, from), 3, take.frames))
    }
  }

  position(joint: Joint): Points {
    const anchor = this.anchors.get(joint)
    return anchor
      ? this.carried(anchor, this.stance.at(joint).clone().sub(this.stance.at(anchor)))
      : this.roots.get(joint)!
  }

  /** A point that is fixed to a joint, at an offset from it at rest. */
  carried(joint: Joint, offset: Vector3): Points {
    return add(this.position(joint), rotate(this.turns.get(joint)!, constantPoint(offset)))
  }

  /** Has a joint move as if it were fixed to another, with a further turn of its own if one is given. */
  attach(joint: Joint, anchor: Joint, turn?: Rotations): void {
    const carried = this.turns.get(anchor)!
    this.turns.set(joint, turn ? multiply(carried, turn) : carried)
    this.anchors.set(joint, anchor)
  }

  /** Moves the whole body. */
  shift(offsets: Points, weight = 1): void {
    for (const [joint, path] of this.roots) this.roots.set(joint, add(path, offsets, weight))
  }

  /** Turns the whole body about the origin. */
  turn(rotation: Quaternion): void {
    const by = constantRotation(rotation)
    for (const [joint, turn] of this.turns) this.turns.set(joint, multiply(by, turn))
    for (const [joint, path] of this.roots) this.roots.set(joint, rotate(by, path))
  }

  /** Rigs put their hips' joint anywhere, so it is the point between the thighs that travels, measured from the ankles. */
  #placeHips(hips: Joint): Points {
    const { stance, study, scale } = this
    const ankleHeight = ({ rig }: Stance): number =>
      midpoint(rig.bones.leftFoot!, rig.bones.rightFoot!).applyMatrix4(rig.upright).y
    const rise = ankleHeight(stance) - ankleHeight(study.take.stance) * scale
    const { bones, upright } = stance.rig
    const offset = stance
      .at(hips)
      .clone()
      .sub(midpoint(bones.leftUpperLeg!, bones.rightUpperLeg!).applyMatrix4(upright))
    const pelvis = add(Float32Array.of(0, rise, 0), study.pelvis, scale)
    return add(pelvis, rotate(this.turns.get(hips)!, constantPoint(offset)))
  }

  #placeRoot(joint: Joint, from: Joint): Points {
    const { take } = this.study
    const offset = this.stance.at(joint).clone().addScaledVector(take.stance.at(from), -this.scale)
    return add(constantPoint(offset), take.position(from), this.scale)
  }
}
