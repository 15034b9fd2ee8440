import { lerp, smoothstep, wrap } from '../../../base/math.js'
import type { Side } from '../../../rig/humanoid.js'
import type { Beat } from '../../beat.js'
import { FILL, PHRASE } from './pattern.js'

/** Radians that a pedal's board slopes when it is pressed, and when it is let up. */
const BOARD = { pressed: 0.07, raised: 0.27 } as const
/** Beats before a kick at which the foot starts to rise, and at which it starts down. */
const STAMP = { rise: 0.95, down: 0.24, rebound: 0.25 } as const
/** How far up the right foot waits. */
const POISED = 0.45

/** How far a pedal is let up, from 0 to 1. The beater is on the head at 0, and the hi-hat is shut. */
export function releaseOf(beat: Beat, side: Side): number {
  const { beats, sectionStart, section, engaged, energy } = beat
  if (side === 'left') {
    const filling = section !== 'rest' && wrap(beats - sectionStart, PHRASE) > FILL
    return filling ? engaged * Math.abs(Math.sin(2 * Math.PI * beats)) : 0
  }
  const gap = section === 'rest' ? 4 : 2
  const since = wrap(beats, gap)
  const held = lerp(POISED, lerp(0.6, 1, energy), smoothstep(gap - STAMP.rise, gap - STAMP.down, since))
  const stamp = Math.sin((Math.PI / 2) * Math.min(since / STAMP.rebound, (gap - since) / STAMP.down, 1))
  return lerp(POISED, held * stamp, engaged)
}

export const slopeOf = (release: number): number => lerp(BOARD.pressed, BOARD.raised, release)

/** Radians that a heel is lifted off its board: the right one to stamp, and the left one to keep time. */
export function heelOf(beat: Beat, side: Side): number {
  const lift =
    side === 'right' ? Math.max(releaseOf(beat, side) - POISED, 0) : 0.3 * Math.sin(Math.PI * beat.beats) ** 2
  return 0.42 * lift * beat.engaged * beat.energy
}
