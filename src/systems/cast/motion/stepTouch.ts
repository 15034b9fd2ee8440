import { BEAT, pulse } from './beat.js'
import { curve, cycle, keyed, type PoseKey } from './curve.js'
import { footOn, type Footing } from './leg.js'
import { both, HANGING, OUTWARD, UPRIGHT, type Motion } from './pose.js'
import { STANCE } from './stance.js'
import type { Side } from '../../rig/humanoid.js'

const BEATS = 8
/** Metres sideways. */
const STEP = 0.22
/** Beats that a foot spends in the air. */
const FLIGHT = 0.7

/** The beat on which a foot lands, how many steps right of home, and whether it only taps. */
type Landing = readonly [beat: number, place: number, tap?: boolean]

const LANDINGS: Record<Side, readonly Landing[]> = {
  right: [
    [1, 1],
    [4, 0],
    [6, -1, true],
    [7, 0],
  ],
  left: [
    [2, 1, true],
    [3, 0],
    [5, -1],
    [8, 0],
  ],
}

function footwork(side: Side): (beats: number) => Footing {
  const home = STANCE[side]
  const placed = ([, place, tap]: Landing) => ({
    x: home.x + OUTWARD[side] * place * STEP - (tap ? 0.05 : 0),
    pitch: tap ? -24 : 0,
  })
  const keys = LANDINGS[side].flatMap((landing, i): PoseKey<Footing>[] => {
    const [from, to, beat] = [placed(LANDINGS[side].at(i - 1)!), placed(landing), landing[0]]
    return [
      [beat - FLIGHT, from],
      [beat - FLIGHT / 2, { x: (from.x + to.x) / 2, lift: 0.035, pitch: -26 }],
      [beat, to],
    ]
  })
  return keyed(home, keys, { period: BEATS })
}

/** Two steps to one side and two to the other, with the arms swinging across and a snap of the fingers. */
export function stepTouch(): Motion {
  const footAt = both(footwork)
  const placeAt = curve(
    [
      [0.4, 0.03],
      [1.1, 0.85],
      [2.05, 1.35],
      [3, 0.45],
      [3.7, -0.12],
      [4.4, -0.03],
      [5.1, -0.85],
      [6.05, -1.35],
      [7, -0.45],
      [7.7, 0.12],
    ],
    BEATS,
  )
  return {
    duration: BEATS * BEAT,
    rate: 60,
    poseAt(time) {
      const beats = time / BEAT
      const lean = (lag: number): number => cycle(beats / BEATS, 0.25 + lag / BEATS)
      const swing = (lag: number): number => cycle(beats / 2, lag / 2)
      return {
        trunk: {
          ...UPRIGHT,
          x: STEP * placeAt(beats),
          y: -0.03 - 0.04 * pulse(beats - 0.1),
          z: 0.01,
          pelvisBow: 4 + 3 * pulse(beats - 0.1),
          pelvisTurn: 8 * lean(0),
          pelvisTilt: -4 * lean(0),
          chestBow: 3 + 4 * pulse(beats - 0.18),
          chestTurn: 14 * lean(0.2),
          chestTilt: 5 * lean(0.2),
          headBow: -2 + 7 * pulse(beats - 0.25),
          headTurn: 12 * lean(-0.4),
          headTilt: 4 * lean(0.6),
        },
        feet: both((side) => footOn(footAt[side](beats))),
        arms: both(() => ({
          ...HANGING,
          shrug: 1 - 4 * pulse(beats - 0.2),
          swing: 6 + 16 * swing(0),
          spread: 26 - 9 * swing(0),
          twist: 8 + 22 * swing(0.1),
          elbow: 88 + 14 * swing(0.15),
          flex: 14 * swing(0.3),
          curl: 0.55 + 0.15 * swing(0.1),
        })),
      }
    },
  }
}
