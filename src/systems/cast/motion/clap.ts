import { Vector3 } from 'three/webgpu'
import { touching } from './arm.js'
import { BEAT, pulse } from './beat.js'
import { curve, cycle } from './curve.js'
import { onChest } from './frames.js'
import { both, HANGING, OUTWARD, type Motion } from './pose.js'
import { RESTING_WEIGHT, standing } from './stance.js'

const BEATS = 4
/** Metres from the chest bone at which the palms meet, clear of the deepest belly. */
const MEETING = { up: 0, ahead: 0.335 }
/** Metres that each hand draws back. The right does more of the work. */
const TRAVEL = { left: 0.1, right: 0.145 }

export function clap(): Motion {
  // The hands speed up all the way in, and stop dead.
  const apartAt = curve([
    [0, 0, 0],
    [0.55, 1],
    [1, 0, -4.6],
  ])
  return {
    duration: BEATS * BEAT,
    rate: 60,
    poseAt(time) {
      const beats = time / BEAT
      const apart = apartAt(beats % 1) * (1 + 0.12 * cycle(beats / 2, 0.25))
      const sway = cycle(beats / BEATS, 0.25)
      const { trunk, feet } = standing({
        weight: RESTING_WEIGHT + 0.3 * sway,
        offsets: {
          y: -0.007 * pulse(beats - 0.05),
          chestBow: 1.6 * pulse(beats - 0.05),
          chestTurn: 2 * sway,
          headBow: -4 + 3 * pulse(beats - 0.15),
          headTilt: 2 * cycle(beats / BEATS, 0.35),
        },
      })
      const arms = both((side) => {
        const out = OUTWARD[side]
        // The palms meet on a slant, the right above the left, with the fingers crossed a little.
        const across = new Vector3(1, 0.3 * out, 0).normalize()
        const at = onChest(trunk, side, new Vector3(0, MEETING.up, -MEETING.ahead))
        at.addScaledVector(across, TRAVEL[side] * apart)
        at.y += 0.012 * (1 - cycle(beats - 0.1 * Math.sin(Math.PI * beats) ** 2))
        const arm = { ...HANGING, shrug: -6 + 1.5 * apart, hunch: 7 - 4 * apart, curl: 0.03 + 0.12 * apart }
        return touching(trunk, side, arm, {
          at,
          facing: new Vector3(-across.x, -across.y, 0.12 * apart),
          fingers: new Vector3(0, 0.55 - 0.15 * out, -1),
          elbow: new Vector3(0.7, -1, 0.3),
        })
      })
      return { trunk, feet, arms }
    },
  }
}
