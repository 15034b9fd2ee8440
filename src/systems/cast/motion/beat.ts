import { cycle } from './curve.js'

/** Beats a minute of the clap, the sway and the dances. Each lasts whole bars of four, and starts on a beat. */
export const CAST_TEMPO = 120

/** Seconds. */
export const BEAT = 60 / CAST_TEMPO

/** 1 on each beat and 0 between, with a quicker drop into the beat than rise out of it. */
export const pulse = (beats: number): number => (1 + cycle(beats + 0.06 * (cycle(beats) - 1))) / 2
