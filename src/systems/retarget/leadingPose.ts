import { Vector3 } from 'three/webgpu'
import { SIDES } from '../rig/humanoid.js'
import { add, pointAt } from './curves.js'
import type { Take } from './take.js'

/** Radians: how far from one straight line a T's arms may be, and how far they must jump out of it. */
const STRAIGHT = 0.45
const JUMP = 0.3
/** The jump must be this many times the move that follows it. */
const ABRUPT = 4

/** Whether a take starts with one frame of a T-pose or of the bare rest pose, as motion capture often does. */
export function hasLeadingPose(take: Take): boolean {
  const { bones, humanoid } = take.stance.rig
  if (!humanoid || take.frames < 3) return false
  const arms = SIDES.map((side) =>
    add(take.position(bones[`${side}Hand`]!), take.position(bones[`${side}UpperArm`]!), -1),
  )
  const at = (arm: number, frame: number): Vector3 => pointAt(arms[arm], frame, new Vector3())
  const moved = (frame: number): number => Math.max(...[0, 1].map((arm) => at(arm, frame).angleTo(at(arm, frame + 1))))
  const atRest = SIDES.every((side) => Math.abs(take.turn(bones[`${side}UpperArm`]!)[3]) > 0.999)
  return (atRest || at(0, 0).angleTo(at(1, 0)) > Math.PI - STRAIGHT) && moved(0) > Math.max(JUMP, ABRUPT * moved(1))
}
