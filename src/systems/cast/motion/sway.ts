import { BEAT, pulse } from './beat.js'
import { curve, cycle, plus } from './curve.js'
import { HANGING, type Motion } from './pose.js'
import { standing } from './stance.js'

const BEATS = 8
/** Beats by which the upper body answers the hips. */
const TRAIL = 0.4

/** Someone who listens: the head nods and the knees give on each beat, and the weight changes legs with each bar. */
export function sway(): Motion {
  const weightAt = curve(
    [
      [0.1, 0.85],
      [2.4, 0.7],
      [4.1, -0.9],
      [6.4, -0.7],
    ],
    BEATS,
  )
  return {
    duration: BEATS * BEAT,
    rate: 60,
    poseAt(time) {
      const beats = time / BEAT
      // The snare's beats get the deeper nod.
      const nod = pulse(beats - 0.1) * (1 + 0.25 * cycle(beats / 2, 0.55))
      return standing({
        weight: weightAt(beats),
        trailing: weightAt(beats - TRAIL),
        breaths: beats / BEATS,
        offsets: {
          y: -0.004 - 0.016 * pulse(beats),
          chestBow: 3 * pulse(beats - 0.06),
          chestTurn: 5 * cycle(beats / BEATS, 0.2),
          headBow: -9 + 13 * nod,
          headTilt: 3 * cycle(beats / BEATS, 0.3),
        },
        arms: {
          left: plus(HANGING, { elbow: 8 + 4 * pulse(beats - 0.2), swing: 3 * cycle(beats / 4, 0.1) }),
          right: plus(HANGING, { elbow: 24 - 12 * pulse(beats - 0.1), flex: 8 * pulse(beats - 0.2), spread: 2 }),
        },
      })
    },
  }
}
