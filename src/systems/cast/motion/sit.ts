import { Vector3 } from 'three/webgpu'
import { lerp, smoothstep } from '../../base/math.js'
import type { Side } from '../../rig/humanoid.js'
import { touching } from './arm.js'
import { curve, cycle, keyed, mix, plus, type Curve } from './curve.js'
import { restOf } from './frames.js'
import { idleStance } from './idle.js'
import { LEG, legFrames, socketOf } from './leg.js'
import { both, HANGING, UPRIGHT, type Arm, type Foot, type Motion, type Pose, type Trunk } from './pose.js'
import { plantedFeet } from './stance.js'

/** Metres: the seat's top, how far behind the standing spot the hips come down on it, and where its front may begin. */
export const SEAT = { height: 0.45, offset: 0.38, edge: 0.16 } as const

/** Metres from the hip joints down to the seat, and from the thigh bone up to its skin. */
const SEAT_DEPTH = 0.08
const THIGH_DEPTH = 0.078
/** How far from hip to knee each palm lies. */
const LAP = { left: 0.7, right: 0.76 }
/** How much of that is left when standing, where the arm reaches no further. */
const STANDING_LAP = 0.28
/** Degrees that the knees draw together, which a skirt needs. */
const KNEES_IN = 9
const SIT_DURATION = 8

const seated = (): Trunk => ({
  ...UPRIGHT,
  y: SEAT.height + SEAT_DEPTH - restOf('rightUpperLeg').y,
  z: SEAT.offset,
  pelvisBow: -7,
  chestBow: 9,
  headBow: 2,
})

/** From 0 standing to 1 near the seat. */
const sunk = (trunk: Trunk): number => smoothstep(-0.015, -0.27, trunk.y)

function onThigh(trunk: Trunk, side: Side, foot: Foot, arm: Arm): Arm {
  const [thigh] = legFrames(trunk, side, foot)
  const along = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z).applyQuaternion(thigh)
  const lap = LAP[side] * lerp(STANDING_LAP, 1, sunk(trunk))
  return touching(trunk, side, arm, {
    at: along(0.018, -lap * LEG.thigh, -THIGH_DEPTH).add(socketOf(trunk, side)),
    facing: along(-0.25, 0.02, 1),
    fingers: along(-0.32, -1, 0),
    elbow: new Vector3(1, -0.1, 0.9),
  })
}

/** `resting` takes the hands from `free` to the thighs. */
function sitting(trunk: Trunk, resting: (side: Side) => number, free: (side: Side) => Arm, breath = 0): Pose {
  const planted = plantedFeet()
  const feet = both((side) => plus(planted[side], { splay: -KNEES_IN * sunk(trunk) }))
  const laid = { ...HANGING, shrug: -6 + 2 * breath, hunch: 6, curl: 0.18 }
  return {
    trunk,
    feet,
    arms: both((side) => mix(free(side), onThigh(trunk, side, feet[side], laid), resting(side))),
  }
}

export function sit(): Motion {
  const offsetsAt = keyed(
    UPRIGHT,
    [
      [0, {}],
      [1.2, { headTurn: -1 }],
      [1.9, { headTurn: -17, headTilt: -2, headBow: -1, chestTurn: -3, chestTilt: -1 }],
      [3.5, { headTurn: -14, headTilt: -3, chestTurn: -3.5, chestTilt: -1.5 }],
      [4.2, { headTurn: 1, headBow: 7, chestBow: 2 }],
      [5, { headTurn: 11, headBow: 2, headTilt: 3, chestTurn: 2, chestTilt: 1.2, chestBow: 1 }],
      [6.5, { headTurn: 9, headTilt: 2, chestTurn: 2, chestTilt: 1 }],
      [7.3, {}],
    ],
    { period: SIT_DURATION, lags: { chestTurn: 0.25, chestTilt: 0.3 } },
  )
  return {
    duration: SIT_DURATION,
    rate: 30,
    poseAt(time) {
      const breath = (1 - cycle((2 * time) / SIT_DURATION)) / 2
      const trunk = plus(plus(seated(), offsetsAt(time)), { chestBow: -2 * breath, headBow: -0.7 * breath })
      return sitting(
        trunk,
        () => 1,
        () => HANGING,
        breath,
      )
    },
  }
}

/** The left hand moves this many seconds after the right. */
const HAND_LAG = 0.06

function changing(duration: number, trunkAt: (time: number) => Trunk, restingAt: Curve): Motion {
  const { arms, trunk: upright } = idleStance()
  return {
    duration,
    rate: 30,
    poseAt(time) {
      const trunk = trunkAt(time)
      const bow = trunk.chestBow - upright.chestBow
      return sitting(
        trunk,
        (side) => restingAt(side === 'left' ? time - HAND_LAG : time),
        (side) => plus(arms[side], { swing: 0.6 * bow, elbow: 0.7 * bow, spread: 0.15 * bow }),
      )
    },
  }
}

/** The chest goes forward as the hips go back, which keeps the weight over the feet until the seat takes it. */
export function sitDown(): Motion {
  const [up, down] = [idleStance().trunk, seated()]
  const trunkAt = keyed(
    down,
    [
      [0, up],
      [0.25, plus(up, { x: -0.006, y: -0.012, z: 0.025, pelvisBow: 5, chestBow: 8, headBow: 10 })],
      [0.62, { y: -0.17, z: 0.19, pelvisBow: 27, chestBow: 40, headBow: 22 }],
      [1, { y: down.y + 0.012, z: down.z - 0.03, pelvisBow: 20, chestBow: 39, headBow: 14 }],
      [1.13, { y: down.y - 0.006, z: down.z - 0.012, pelvisBow: 11, chestBow: 30, headBow: 12 }],
      [1.55, { pelvisBow: -8, chestBow: 6, headBow: -1 }],
      [1.9, {}],
    ],
    { lags: { chestBow: 0.03, headBow: 0.09 } },
  )
  return changing(2, trunkAt, (time) => smoothstep(0.2, 0.85, time))
}

export function standUp(): Motion {
  const [up, down] = [idleStance().trunk, seated()]
  const trunkAt = keyed(
    down,
    [
      [0, {}],
      [0.12, { chestBow: 8, headBow: 0 }],
      [0.52, { z: down.z - 0.04, pelvisBow: 24, chestBow: 44, headBow: 18 }],
      [0.8, { y: -0.25, z: 0.2, pelvisBow: 33, chestBow: 46, headBow: 16 }],
      [1.2, { y: -0.035, z: 0.03, pelvisBow: 9, chestBow: 12, headBow: 3 }],
      [1.5, plus(up, { x: -0.008, z: -0.008, chestBow: -2, headBow: -2 })],
      [1.8, up],
    ],
    { lags: { chestBow: 0.03, headBow: 0.09 } },
  )
  return changing(
    1.9,
    trunkAt,
    curve([
      [0.8, 1],
      [1.35, 0],
    ]),
  )
}
