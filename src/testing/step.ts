import { Check } from '../systems/base/check.js'
import { FIXED_STEP } from '../systems/world/clock.js'

export interface StepOptions {
  /** Real seconds in each frame. The clock counts at most 0.1. Default 1/60. */
  delta?: number
}

const check = new Check('step')

export function resolveStep(frames = 1, { delta = FIXED_STEP }: StepOptions = {}): { count: number; delta: number } {
  return {
    count: check.number('frames', frames, { min: 0, integer: true }),
    delta: check.number('delta', delta, { min: 0 }),
  }
}
