import { Quaternion, Vector3 } from 'three/webgpu'
import { clamp, lerp } from '../base/math.js'
import { SIDES } from '../rig/humanoid.js'
import { TwoBoneSolver } from '../rig/twoBone.js'
import { BALL, OFF } from './contacts.js'
import { expand, upward, type Points } from './curves.js'
import { footOf, type Foot } from './footing.js'
import type { Motion } from './motion.js'
import type { Frames } from './series.js'

/** In leg lengths: the most that a foot is moved to hold it still. Past that, the source means it to slide. */
const MOST_SHIFT = 0.3
/** How much of what is left of its bend a knee may give up before the hips come down instead. */
const GIVE = 0.7
/** Seconds either side of a frame over which the hips come down. */
const DIP = 0.07

/** Along one horizontal axis, the offsets that hold the planted part of a foot still on the floor. */
function holdStill(
  { study, stance, scale }: Motion,
  { treads, contacts }: Foot,
  frames: Frames,
  axis: 0 | 2,
): Float32Array {
  const { times } = frames
  const belt = study.belt.getComponent(axis) * scale
  const offsets = new Float32Array(times.length)
  const planted = (frame: number): boolean => contacts[frame] !== OFF
  for (const [from, to] of frames.stretches(planted)) {
    const drift = [0]
    const endless = frames.loops && to - from + 1 === frames.count
    for (let i = from; i < to + Number(endless); i++) {
      const frame = frames.at(i)
      const { path } = treads[contacts[frame] === BALL || contacts[frame + 1] === BALL ? 1 : 0]
      drift.push(
        drift.at(-1)! + path[frame * 3 + 3 + axis] - path[frame * 3 + axis] - belt * (times[frame + 1] - times[frame]),
      )
    }
    // A foot that never lifts must end a loop where it began.
    const closed = endless ? drift.map((value, i) => value - (drift.at(-1)! * i) / frames.count) : drift
    const middle = (closed.reduce((a, b) => Math.min(a, b)) + closed.reduce((a, b) => Math.max(a, b))) / 2
    const most = MOST_SHIFT * stance.leg
    for (let i = from; i <= to; i++) offsets[frames.at(i)] = clamp(middle - closed[i - from], -most, most)
  }
  return frames.bridge(offsets, planted)
}

function ankleGoals(motion: Motion, foot: Foot, frames: Frames): Points {
  const { treads, lifts, wanted, nearness } = foot
  const [x, z] = [holdStill(motion, foot, frames, 0), holdStill(motion, foot, frames, 2)]
  const goals = treads[0].path.slice()
  for (let frame = 0; frame < lifts.length; frame++) {
    goals[frame * 3] += x[frame]
    // A long shoe must not scrape through the floor as it swings.
    goals[frame * 3 + 1] += Math.max(
      (wanted[frame] - lifts[frame]) * nearness[frame],
      wanted[frame] > 0 ? -lifts[frame] : -Infinity,
    )
    goals[frame * 3 + 2] += z[frame]
  }
  return goals
}

/** How far the hips must come down in each frame for a planted foot to be within reach. */
function shortfall(motion: Motion, { side, treads, contacts }: Foot, goals: Points, dips: Float32Array): void {
  const { stance } = motion
  const [thigh, knee, ankle] = (['UpperLeg', 'LowerLeg', 'Foot'] as const).map(
    (part) => stance.rig.bones[`${side}${part}`]!,
  )
  const length = stance.at(thigh).distanceTo(stance.at(knee)) + stance.at(knee).distanceTo(stance.at(ankle))
  const hips = motion.position(thigh)
  const [hip, point] = [new Vector3(), new Vector3()]
  for (let frame = 0; frame < dips.length; frame++) {
    if (contacts[frame] === OFF) continue
    const reach = lerp(
      hip.fromArray(hips, frame * 3).distanceTo(point.fromArray(treads[0].path, frame * 3)),
      length,
      GIVE,
    )
    const { x, y, z } = hip.sub(point.fromArray(goals, frame * 3))
    const height = Math.sqrt(Math.max(reach * reach - x * x - z * z, 0))
    // Lowering a body that lies or sits on the floor would bring it no nearer.
    if (y > 0.5 * length) dips[frame] = Math.max(dips[frame], y - height)
  }
}

function bendLeg(motion: Motion, { side, contacts }: Foot, goals: Points): void {
  const { bones } = motion.stance.rig
  const joints = [bones[`${side}UpperLeg`]!, bones[`${side}LowerLeg`]!, bones[`${side}Foot`]!]
  const [hips, knees, ankles] = joints.map((joint) => motion.position(joint))
  const frames = goals.length / 3
  const [thighs, shins] = joints.map((joint) => expand(motion.turns.get(joint)!, 4, frames))
  const [solver, turn] = [new TwoBoneSolver(), new Quaternion()]
  for (let frame = 0; frame < frames; frame++) {
    solver.root.fromArray(hips, frame * 3)
    solver.middle.fromArray(knees, frame * 3)
    solver.end.fromArray(ankles, frame * 3)
    solver.goal.fromArray(goals, frame * 3)
    // A foot in the air gives way rather than snap its knee straight.
    const length = solver.root.distanceTo(solver.middle) + solver.middle.distanceTo(solver.end)
    if (contacts[frame] === OFF)
      solver.goal
        .sub(solver.root)
        .clampLength(0, lerp(solver.root.distanceTo(solver.end), length, GIVE))
        .add(solver.root)
    solver.hint.set(0, 0, -1).applyQuaternion(turn.fromArray(thighs, frame * 4))
    solver.solve()
    turn.premultiply(solver.upper).toArray(thighs, frame * 4)
    turn
      .fromArray(shins, frame * 4)
      .premultiply(solver.lower)
      .toArray(shins, frame * 4)
  }
  motion.turns.set(joints[0], thighs).set(joints[1], shins)
}

/** Bends the legs so that each planted foot rests on the floor and stays where it came down. */
export function lockFeet(motion: Motion, frames: Frames): void {
  const feet = SIDES.map((side) => footOf(motion, side))
  const goals = feet.map((foot) => ankleGoals(motion, foot, frames))
  const dips = new Float32Array(frames.times.length)
  feet.forEach((foot, i) => shortfall(motion, foot, goals[i], dips))
  const reach = frames.span(DIP)
  motion.shift(upward(frames.filter(frames.filter(dips, reach, 'greatest'), reach, 'mean')), -1)
  feet.forEach((foot, i) => bendLeg(motion, foot, goals[i]))
}
