import { curve, keyed, plus } from './curve.js'
import { gesture } from './gesture.js'
import { footOn, heightFor } from './leg.js'
import { both, OUTWARD, UPRIGHT, type Motion, type Trunk } from './pose.js'
import { STANCE, standing } from './stance.js'

/** Seconds into the clip at which the toes leave the floor and meet it again. */
export const JUMP = { takeOff: 0.65, landing: 1.15 } as const

const DURATION = 2.1
const GRAVITY = 9.81
/** Degrees at the knee as the toes leave and land. */
const CONTACT_KNEE = 20

export function jump(): Motion {
  const { takeOff, landing } = JUMP
  const start = standing()
  const square = { x: -start.trunk.x, pelvisTilt: -start.trunk.pelvisTilt, pelvisTurn: -2, chestTilt: -1 }
  const leanAt = keyed(
    UPRIGHT,
    [
      [0, {}],
      [0.1, { chestBow: -1 }],
      [0.41, { ...square, z: 0.11, pelvisBow: 28, chestBow: 42, headBow: 14 }],
      [takeOff, { ...square, z: 0, pelvisBow: 5, chestBow: 2, headBow: -8 }],
      [0.85, { ...square, z: -0.005, pelvisBow: -2, chestBow: -5, headBow: -9 }],
      [landing, { ...square, z: 0.025, pelvisBow: 8, chestBow: 9, headBow: 7 }],
      [1.33, { ...square, z: 0.095, pelvisBow: 23, chestBow: 34, headBow: 18 }],
      [1.72, { z: 0.005, pelvisBow: 1, chestBow: 1, headBow: -1 }],
      [2, {}],
    ],
    { lags: { chestBow: 0.02, headBow: 0.06 } },
  )
  const pitchAt = curve([
    [0.52, 0],
    [takeOff, -38, -380],
    [0.73, -50],
    [0.95, -32],
    [landing, -24, 150],
    [1.23, 0],
  ])
  const kneeAt = curve([
    [takeOff, CONTACT_KNEE, -500],
    [0.7, 9],
    [0.92, 62],
    [1.11, 16],
    [landing, CONTACT_KNEE, 250],
  ])
  const tuckAt = curve([
    [takeOff, 0],
    [0.9, 1],
    [landing, 0],
  ])
  const posture = (time: number): Trunk => plus(start.trunk, leanAt(time))
  const grounded = (time: number) => both((side) => footOn({ ...STANCE[side], pitch: pitchAt(time) }))
  function contactHeight(time: number): number {
    const { left, right } = both((side) => heightFor(posture(time), side, grounded(time)[side], CONTACT_KNEE))
    return Math.min(left, right)
  }

  // A cubic with these ends is the parabola of free fall.
  const [leaves, lands, flight] = [contactHeight(takeOff), contactHeight(landing), landing - takeOff]
  const speed = (lands - leaves) / flight + (GRAVITY * flight) / 2
  const heightAt = curve([
    [0.08, start.trunk.y],
    [0.42, -0.23],
    [takeOff, leaves, speed],
    [landing, lands, speed - GRAVITY * flight],
    [1.33, -0.19],
    [1.7, start.trunk.y - 0.012],
    [2, start.trunk.y],
  ])
  const armAt = gesture([
    [0, {}],
    [0.1, { swing: 4, elbow: 24 }],
    [0.39, { swing: -48, spread: 16, elbow: 16, curl: 0.2 }],
    [0.55, { swing: 25, spread: 17, elbow: 38, curl: 0.35 }],
    [0.74, { swing: 112, spread: 36, elbow: 48, roll: 35, curl: 0.2 }],
    [0.92, { swing: 100, spread: 52, elbow: 40, roll: 45, curl: 0.1 }],
    [1.16, { swing: 42, spread: 42, elbow: 42, roll: 45, curl: 0.15 }],
    [1.36, { swing: 34, spread: 20, elbow: 40, roll: 25 }],
    [1.68, { swing: -7, elbow: 15 }],
    [1.95, {}],
  ])

  return {
    duration: DURATION,
    rate: 60,
    poseAt(time) {
      const trunk = { ...posture(time), y: heightAt(time) }
      const airborne = time > takeOff && time < landing
      return {
        trunk,
        feet: both((side) => {
          if (!airborne) return grounded(time)[side]
          const foot = plus(grounded(time)[side], { z: tuckAt(time) * (0.08 + 0.025 * OUTWARD[side]) })
          const knee = kneeAt(time) + 6 * OUTWARD[side] * tuckAt(time)
          return plus(foot, { y: Math.max(0, trunk.y - heightFor(trunk, side, foot, knee)) })
        }),
        arms: both((side) => armAt(side === 'left' ? time - 0.02 : time)),
      }
    },
  }
}
