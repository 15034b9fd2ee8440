import { cycle, plus } from './curve.js'
import { footOn, heightFor, LEG, type Footing } from './leg.js'
import { both, HANGING, OUTWARD, UPRIGHT, type Arm, type Foot, type Pair, type Pose, type Trunk } from './pose.js'

/** Where every standing clip starts: about hip width, with one foot a little ahead and the toes turned out. */
export const STANCE: Readonly<Pair<Footing>> = /* @__PURE__ */ both((side) => ({
  ...(side === 'left' ? { x: 0.13, z: LEG.ball.z - 0.015, yaw: 11 } : { x: 0.118, z: LEG.ball.z + 0.025, yaw: 7 }),
  lift: 0,
  pitch: 0,
  splay: 0,
}))

/** From −1, all on the left leg, to 1. */
export const RESTING_WEIGHT = 0.5

/** Degrees at the knee that carries the weight. */
const STANDING_KNEE = 6
/** Metres over which one leg takes the body's height over from the other. */
const HANDOVER = 0.002

export const plantedFeet = (): Pair<Foot> => both((side) => footOn(STANCE[side]))

/** Stands a trunk as tall as its legs allow, less its own `y`. */
function standOn(trunk: Trunk, feet: Pair<Foot>): Trunk {
  const { left, right } = both((side) => heightFor(trunk, side, feet[side], STANDING_KNEE))
  return plus(trunk, { y: (left + right - Math.hypot(left - right, HANDOVER)) / 2 })
}

export interface Standing {
  weight?: number
  /** The weight a moment ago, which the upper body is still answering. */
  trailing?: number
  /** Breaths taken so far. */
  breaths?: number
  /** Added to the trunk. */
  offsets?: Partial<Trunk>
  arms?: Partial<Pair<Arm>>
  feet?: Pair<Foot>
}

/** The hip over the weight rises, the shoulder above it drops, and the other knee gives. */
export function standing({
  weight = RESTING_WEIGHT,
  trailing = weight,
  breaths = 0,
  offsets = {},
  arms = {},
  feet = plantedFeet(),
}: Standing = {}): Pose {
  const breath = (1 - cycle(breaths)) / 2
  const posture: Trunk = {
    ...UPRIGHT,
    x: 0.054 * weight,
    z: -0.026,
    pelvisBow: 1,
    pelvisTurn: 3 * weight + 2,
    pelvisTilt: -5 * weight,
    chestBow: 0.5 - 1.8 * breath,
    chestTurn: 1.5 * trailing,
    chestTilt: 3.2 * trailing,
    headBow: 1 - 0.7 * breath,
    headTilt: -1.6 * trailing,
  }
  const trunk = standOn(plus(posture, offsets), feet)
  return {
    trunk,
    feet,
    arms: both((side) => {
      const loaded = OUTWARD[side] * trailing
      return plus(arms[side] ?? HANGING, {
        shrug: 2 * breath,
        swing: 0.8 * trunk.chestBow - 2.5 * loaded,
        spread: 3.4 * loaded + 0.5 * breath,
        elbow: 1.5 * breath + 4 * loaded,
      })
    }),
  }
}
