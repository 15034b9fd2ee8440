import { curve, keyed, plus } from './curve.js'
import { gesture } from './gesture.js'
import { idleStance } from './idle.js'
import { footOn, heightFor } from './leg.js'
import { both, OUTWARD, UPRIGHT, type Motion, type Trunk } from './pose.js'
import { STANCE } from './stance.js'

/** Seconds into the clip at which the toes leave the floor and meet it again. */
export const JUMP = { takeOff: 0.65, landing: 1.15 } as const

const DURATION = 2.1
const GRAVITY = 9.81
/** Degrees at the knee as the toes leave and land. */
const CONTACT_KNEE = 20

export function jump(): Motion {
  const { takeOff, landing } = JUMP
  const start = idleStance()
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
    [1.24, 0],
  ])
  const kneeAt = curve([
    [takeOff, CONTACT_KNEE, -500],
    [0.7, 9],
    [0.92, 62],
    [1.115, 13],
    [landing, CONTACT_KNEE, 520],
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
  const armAt = both((side) => {
    const higher = 9 * OUTWARD[side]
    return gesture(
      [
        [0, {}],
        [0.1, { swing: 4, elbow: 26 }],
        [0.38, { swing: -44, spread: 17, elbow: 18, curl: 0.25 }],
        [0.54, { swing: 28, spread: 18, elbow: 40, curl: 0.5 }],
        [0.73, { swing: 100 + higher, spread: 42, elbow: 56 - higher, roll: 30, curl: 0.6 }],
        [0.92, { swing: 84 + 2 * higher, spread: 66, twist: -18, elbow: 56 - higher, roll: 45, curl: 0.4 }],
        [1.16, { swing: 36 + higher, spread: 48, elbow: 44, roll: 45, curl: 0.25 }],
        [1.37, { swing: 40 + higher / 2, spread: 22, twist: 8, elbow: 44, roll: 30 }],
        [1.68, { swing: -8, elbow: 17 }],
        [1.95, {}],
      ],
      { base: start.arms[side] },
    )
  })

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
        arms: both((side) => armAt[side](side === 'left' ? time - 0.02 : time)),
      }
    },
  }
}
