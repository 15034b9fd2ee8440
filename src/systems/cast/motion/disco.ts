import { Vector3 } from 'three/webgpu'
import { smoothstep, wrap } from '../../base/math.js'
import type { Side } from '../../rig/humanoid.js'
import { touching } from './arm.js'
import { BEAT, pulse } from './beat.js'
import { curve, cycle, keyed, mix, plus } from './curve.js'
import { onChest, onPelvis } from './frames.js'
import { gesture } from './gesture.js'
import { footOn } from './leg.js'
import { both, HANGING, OUTWARD, UPRIGHT, type Arm, type Motion, type Trunk } from './pose.js'
import { STANCE } from './stance.js'

/** Beats that the right hand leads, before the left does the same. */
const PHRASE = 8
const LEAD_IN = 2
const LAG = 0.07

const POINTING = { curl: 0.9, point: 1 }
const UP: Partial<Arm> = { ...POINTING, swing: 44, spread: 126, twist: -22, elbow: 10, roll: 45, cock: -12 }
const DOWN: Partial<Arm> = { ...POINTING, swing: 47, spread: -3, twist: 62, elbow: 26, roll: 30, cock: -14, hunch: 8 }
const FOLDED: Partial<Arm> = { ...POINTING, swing: 46, spread: 50, twist: 20, elbow: 88, roll: 35 }

/** Metres from the hips bone to the skin where a hand rests. */
const WAIST = { out: 0.178, up: 0.05, ahead: 0.02 }
/** Metres from the chest bone to the middle of the circle that the fists roll round, and its radius. */
const ROLL = { down: 0.02, ahead: 0.32, radius: 0.062 }

function onHip(trunk: Trunk, side: Side): Arm {
  return touching(
    trunk,
    side,
    { ...HANGING, shrug: 3, hunch: -2, curl: 0.3 },
    {
      at: onPelvis(trunk, side, new Vector3(WAIST.out, WAIST.up, -WAIST.ahead)),
      facing: new Vector3(-0.85, -0.7, 0.3),
      fingers: new Vector3(-0.1, -0.5, -1),
      elbow: new Vector3(1, 0, 0.8),
    },
  )
}

function rolling(trunk: Trunk, side: Side, beats: number): Arm {
  const turn = beats + (side === 'left' ? 0.5 : 0)
  const round = new Vector3(0, -cycle(turn), -cycle(turn, 0.75)).multiplyScalar(ROLL.radius)
  return touching(
    trunk,
    side,
    { ...HANGING, shrug: 2, hunch: 8, curl: 0.9 },
    {
      at: onChest(trunk, side, round.add(new Vector3(0.01, -ROLL.down, -ROLL.ahead))),
      facing: new Vector3(-0.2, -1, 0.4),
      fingers: new Vector3(-1, 0.1, -0.45),
      elbow: new Vector3(1, -0.7, 0),
    },
  )
}

/** A point to the sky and across the body with one hand on the hip, a roll of the fists, and the same to the left. */
export function disco(): Motion {
  const period = 2 * PHRASE
  const pointAt = gesture(
    [
      [-0.65, FOLDED],
      [0, UP],
      [0.5, FOLDED],
      [1, DOWN],
      [1.48, FOLDED],
      [2, UP],
      [2.5, FOLDED],
      [3, DOWN],
      [3.6, FOLDED],
    ],
    { lag: LAG },
  )
  const reach = { chestTilt: -8, chestTurn: 10, chestBow: -5, headTurn: 26, headBow: -18, headTilt: -5 }
  const dip = { chestTilt: 3, chestTurn: -17, chestBow: 11, headTurn: -12, headBow: 11, headTilt: 2 }
  const leadAt = keyed(
    UPRIGHT,
    [
      [-0.8, {}],
      [0.05, reach],
      [1.05, dip],
      [2.05, reach],
      [3.05, dip],
      [4.2, { chestTurn: -20, chestTilt: -7, chestBow: 8, headTurn: -8, headTilt: -6 }],
      [5, { chestTurn: -16, chestTilt: -5, chestBow: 7, headTurn: -4, headTilt: -7 }],
      [6.2, { chestTurn: 18, chestTilt: 6, chestBow: 2, headTurn: 8, headTilt: 7 }],
      [7.6, {}],
    ],
    { lags: { headBow: 0.08, headTilt: 0.1 } },
  )
  const posedAt = curve([
    [-1.1, 0],
    [-0.3, 1],
    [3.1, 1],
    [3.9, 0],
  ])
  return {
    duration: period * BEAT,
    rate: 60,
    poseAt(time) {
      const beats = time / BEAT
      // Beats since each hand began to lead, from a little before.
      const since = both((side) => wrap(beats + (side === 'left' ? PHRASE : 0) + LEAD_IN, period) - LEAD_IN)
      const hip = (lag: number): number => cycle(beats / 2, lag / 2)
      const swaying: Trunk = {
        ...UPRIGHT,
        x: 0.055 * hip(0),
        y: -0.014 - 0.022 * pulse(beats),
        pelvisBow: 3,
        pelvisTurn: -5 * hip(0.1),
        pelvisTilt: -8 * hip(0),
        headBow: 3 * pulse(beats - 0.15),
      }
      const trunk = plus(plus(swaying, leadAt(since.right)), mirrored(leadAt(since.left)))
      return {
        trunk,
        arms: both((side) => {
          const pointing = posedAt(since[side])
          const share = posedAt(since.left) + posedAt(since.right)
          if (share === 0) return rolling(trunk, side, beats)
          const posed = pointing > 0 ? pointAt(since[side]) : onHip(trunk, side)
          return share === 1 ? posed : mix(rolling(trunk, side, beats), posed, share)
        }),
        feet: both((side) =>
          footOn({ ...STANCE[side], pitch: -16 * smoothstep(-0.3, 1, -OUTWARD[side] * hip(0)), splay: -6 }),
        ),
      }
    },
  }
}

function mirrored(trunk: Trunk): Trunk {
  const { chestTurn, chestTilt, headTurn, headTilt } = trunk
  return { ...trunk, chestTurn: -chestTurn, chestTilt: -chestTilt, headTurn: -headTurn, headTilt: -headTilt }
}
