import type { Side } from '../../rig/humanoid.js'
import { BEAT, pulse } from './beat.js'
import { curve, cycle, keyed, plus, type PoseKey } from './curve.js'
import { gesture } from './gesture.js'
import { footOn, type Footing } from './leg.js'
import { both, UPRIGHT, type Arm, type Motion } from './pose.js'
import { STANCE } from './stance.js'

const BAR = 4
const BEATS = 2 * BAR
/** Metres to the right that each foot travels. */
const STEP = { left: 0.27, right: 0.2 }
/** Beats. */
const LAG = 0.12

/** The right foot steps out on beat 1 and the left touches beside it on 2; then they come home on 3 and 4. */
function footwork(side: Side): (beats: number) => Footing {
  const home = STANCE[side].x
  const [touching, stepping, beat] = side === 'right' ? [home, home + STEP.right, 1] : [home - STEP.left, home, 3]
  const between = (touching + stepping) / 2
  const keys: PoseKey<Footing>[] = [
    [beat - 1, { x: touching, pitch: -24, splay: -14 }],
    [beat - 0.72, { x: touching, pitch: -30, splay: -12 }],
    [beat - 0.4, { x: between, lift: 0.035, pitch: -20 }],
    [beat - 0.08, { x: stepping, pitch: -8 }],
    [beat + 0.12, { x: stepping }],
    [beat + 1.95, { x: stepping }],
    [beat + 2.28, { x: stepping, pitch: -20 }],
    [beat + 2.64, { x: between, lift: 0.035, pitch: -32 }],
  ]
  return keyed({ ...STANCE[side], splay: -3 }, keys, { period: BAR })
}

const LOW: Partial<Arm> = { swing: -4, spread: 20, twist: 10, elbow: 74, roll: 10, curl: 0.6 }
const OUT: Partial<Arm> = { swing: -6, spread: 32, twist: -22, elbow: 108, roll: -10, flex: -12, curl: 0.85 }
const ACROSS: Partial<Arm> = { swing: 30, spread: 14, twist: 34, elbow: 104, roll: -10, flex: 10, curl: 0.85 }
const HIGH_OUT: Partial<Arm> = { ...OUT, swing: 34, spread: 62, twist: -42, elbow: 104, roll: 25 }
const HIGH_ACROSS: Partial<Arm> = { ...ACROSS, swing: 50, spread: 14, twist: 24, elbow: 100, roll: -5 }

/** Both arms scoop down through each step and up to the side of the touch, higher in the second bar. */
const scoops = (ends: readonly Partial<Arm>[]): PoseKey<Arm>[] =>
  ends.flatMap((end, i) => [
    [2 * i - LAG / 2, end],
    [2 * i + 1 - LAG / 2, LOW],
  ])

export function stepTouch(): Motion {
  const footAt = both(footwork)
  const options = { period: BEATS, lag: LAG }
  const armAt = {
    left: gesture(scoops([OUT, ACROSS, HIGH_OUT, HIGH_ACROSS]), options),
    right: gesture(scoops([ACROSS, OUT, HIGH_ACROSS, HIGH_OUT]), options),
  }
  const acrossAt = curve(
    [
      [0.05, -0.07],
      [2.05, 0.245],
    ],
    BAR,
  )
  return {
    duration: BEATS * BEAT,
    rate: 60,
    poseAt(time) {
      const beats = time / BEAT
      const right = (lag: number): number => cycle((beats - lag) / BAR, 0.5)
      return {
        trunk: {
          ...UPRIGHT,
          x: acrossAt(beats),
          y: -0.012 - 0.028 * pulse(beats - 0.08) - 0.014 * (1 - right(0) ** 2),
          z: -0.005,
          pelvisBow: 3 + 3 * pulse(beats - 0.08),
          pelvisTurn: 9 * right(0),
          pelvisTilt: -5 * right(0),
          chestBow: 1 + 4 * pulse(beats - 0.16) + 5 * (1 - right(0.1) ** 2),
          chestTurn: 18 * right(0.1),
          chestTilt: 6 * right(-0.3),
          headBow: -3 + 7 * pulse(beats - 0.24),
          headTurn: 14 * right(-0.3),
          headTilt: 6 * right(0.2),
        },
        feet: both((side) => footOn(footAt[side](beats))),
        arms: both((side) => plus(armAt[side](beats), { shrug: 4 - 5 * pulse(beats - 0.2) })),
      }
    },
  }
}
