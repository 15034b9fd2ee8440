import { Matrix4, Vector3 } from 'three/webgpu'
import type { Work } from '../../base/work.js'
import { createCastMotion, RUN_SPEED, WALK_SPEED } from '../../cast/clips.js'
import { hipsOf } from '../../cast/motion/frames.js'
import { idleStance } from '../../cast/motion/idle.js'
import { HANGING, UPRIGHT, type Motion, type Pose } from '../../cast/motion/pose.js'
import { solvedBones, solvePose } from '../../cast/motion/solve.js'
import { CAST_BONES, CAST_HEIGHT, restPositions } from '../../cast/skeleton.js'
import { parentAmong, type HumanBone } from '../../rig/humanoid.js'
import { FIGURE_CLIPS, type FigureClip } from '../poses.js'
import { bakeTakes, holdingPose, type Frame, type Take } from './bakeMotion.js'
import { writeMatrix } from './matrices.js'
import { MATRIX_FLOATS, type FigureMotion } from './model.js'

export const playsOnce = (name: string): boolean => name === 'sitDown' || name === 'standUp'

/** The neck's share in a turn of the head. */
export const NECK_SHARE = 0.45

const SPEEDS: Partial<Record<FigureClip, number>> = { walk: WALK_SPEED, run: RUN_SPEED }

/** The right fist before the shoulder, closed round an upright handle. */
export function holdingMotion(): Motion {
  const { arms, feet } = idleStance()
  const right = { ...HANGING, swing: 16, spread: 6, twist: 6, elbow: 104, roll: 0, cock: -22, curl: 0.95 }
  const pose = { trunk: { ...UPRIGHT, y: -0.01 }, feet, arms: { ...arms, right } }
  return { duration: 1, rate: 30, poseAt: () => pose }
}

/** The cast's skeleton at a height of 1. Its bones are `CAST_BONES`. */
class CastSkeleton {
  readonly frame: Frame
  readonly #joints
  readonly #skin = new Matrix4()
  readonly #unit = new Vector3(1, 1, 1)

  constructor() {
    const rest = restPositions()
    for (const position of Object.values(rest)) position.divideScalar(CAST_HEIGHT)
    const solved = solvedBones()
    this.#joints = CAST_BONES.map((bone) => {
      const parent = parentAmong(bone, rest)
      return {
        parent: parent ? CAST_BONES.indexOf(parent) : -1,
        offset: rest[bone]!.clone().sub(parent ? rest[parent]! : new Vector3()),
        unbind: new Matrix4().setPosition(rest[bone]!.clone().negate()),
        turn: solved.indexOf(bone),
        world: new Matrix4(),
      }
    })
    const index = (bone: HumanBone): number => CAST_BONES.indexOf(bone)
    const shares = Float32Array.from(CAST_BONES, (bone) => (bone === 'head' ? 1 : bone === 'neck' ? NECK_SHARE : 0))
    const palmward = new Vector3(-1, -1, 0).setLength(0.022 / CAST_HEIGHT)
    this.frame = {
      boneCount: CAST_BONES.length,
      head: { bone: index('head'), pivot: rest.head!.toArray(), shares },
      chest: index('chest'),
      hand: index('rightHand'),
      arm: Uint8Array.from(CAST_BONES, (bone) => Number(/^right(?!.*(Leg|Foot|Toes))/.test(bone))),
      fist: rest.rightMiddleProximal!.clone().lerp(rest.rightIndexProximal!, 0.5).add(palmward),
    }
  }

  write(pose: Pose, matrices: Float32Array, at: number): void {
    const turns = solvePose(pose)
    this.#joints.forEach(({ parent, offset, unbind, turn, world }, bone) => {
      world.compose(parent < 0 ? hipsOf(pose.trunk).divideScalar(CAST_HEIGHT) : offset, turns[turn], this.#unit)
      if (parent >= 0) world.premultiply(this.#joints[parent].world)
      writeMatrix(this.#skin.multiplyMatrices(world, unbind), matrices, at + bone * MATRIX_FLOATS)
    })
  }
}

export type UnboundedMotion = Omit<FigureMotion, 'bounds'>

/** The built-in clips on the built-in skeleton, straight from their poses. */
export function* castMotion(): Work<UnboundedMotion> {
  const skeleton = new CastSkeleton()
  const takes: Take[] = []
  for (const name of FIGURE_CLIPS) {
    const { duration, poseAt } = createCastMotion(name)
    takes.push({
      name,
      duration,
      loops: !playsOnce(name),
      distance: ((SPEEDS[name] ?? 0) * duration) / CAST_HEIGHT,
      write: (seconds, matrices, at) => skeleton.write(poseAt(seconds), matrices, at),
    })
    yield
  }
  const { frame } = skeleton
  const holding = holdingPose(frame, (matrices, at) => skeleton.write(holdingMotion().poseAt(0), matrices, at))
  return { ...(yield* bakeTakes(frame.boneCount, takes)), head: frame.head, holding }
}
