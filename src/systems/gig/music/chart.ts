import { wrap } from '../../base/math.js'
import { BAR, ENERGY, type Passage } from './passages.js'

/** A steady beat in a track. */
export interface Grid {
  bpm: number
  /** Seconds at which some bar starts. */
  phase: number
}

/** Bars in each section of a track whose loudness tells nothing. */
const PLAIN_SECTION = 8
/** Seconds that are charted of a stream with no end. Its last section lasts from there on. */
const ENDLESS = 6 * 3600
/** Beats by which a track may overrun a bar's end and still be said to stop there. */
const OVERRUN = 0.5

/** Beats of silence that may come before bar 0, as an encoder adds. */
const LEAD_IN = 0.25

/** The beats at a time in a track. Bar 0 is the one in which the track starts, or that starts just after. */
export const beatsAt = ({ bpm, phase }: Grid, seconds: number): number =>
  (seconds * bpm) / 60 + wrap(LEAD_IN - (phase * bpm) / 60, BAR) - LEAD_IN

/** The whole bars that a track touches, in beats. */
export const beatsIn = (grid: Grid, duration: number): number =>
  Math.max(Math.ceil((beatsAt(grid, Math.min(duration || ENDLESS, ENDLESS)) - OVERRUN) / BAR), 1) * BAR

/** The beats that each time round a loop adds: whole bars, and for a seamless loop exactly its own. */
export const lapOf = ({ bpm }: Grid, duration: number): number => beatsIn({ bpm, phase: 0 }, duration)

/** Verses and choruses in turn, from one beat to another. */
export function plainPassages(song: number, from: number, to: number): Passage[] {
  const length = PLAIN_SECTION * BAR
  return Array.from({ length: Math.ceil((to - from) / length) }, (_, i) => {
    const section = i % 2 ? 'chorus' : 'verse'
    return { section, song, start: from + i * length, energy: ENERGY[section] }
  })
}
