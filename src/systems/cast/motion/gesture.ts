import { DEGREE, smoothstep } from '../../base/math.js'
import { keyed, plus, type PoseKey } from './curve.js'
import { HANGING, type Arm } from './pose.js'

/** Seconds by which the elbow trails the shoulder, and the wrist the elbow. */
const LAG = 0.04
/** The share of the forearm's latest travel that the hand has yet to follow. */
const DRAG = 0.7
/** Degrees that the collarbone rises under an arm held overhead. */
const FULL_SHRUG = 28
const HUNCH_PER_SWING = 0.1

export interface GestureOptions {
  period?: number
  base?: Arm
  lag?: number
}

/** An arm through keys, with what a real one adds: each joint trails the last, the hand drags, the collarbone helps. */
export function gesture(
  keys: readonly PoseKey<Arm>[],
  { period, base = HANGING, lag = LAG }: GestureOptions = {},
): (time: number) => Arm {
  const lags = { elbow: lag, twist: lag / 2, roll: lag, flex: 2 * lag, cock: 2 * lag, curl: 2 * lag }
  const armAt = keyed(base, keys, { period, lags })
  return (time) => {
    const [arm, earlier] = [armAt(time), armAt(time - lag)]
    const behind = DRAG * (earlier.elbow + earlier.swing - arm.elbow - arm.swing)
    return plus(arm, {
      shrug: FULL_SHRUG * smoothstep(25, 160, Math.hypot(arm.swing, arm.spread)),
      hunch: HUNCH_PER_SWING * (arm.swing - base.swing),
      flex: -behind * Math.sin(arm.roll * DEGREE),
      cock: 0.5 * behind * Math.cos(arm.roll * DEGREE),
    })
  }
}
