import { lerp, smoothstep } from '../../base/math.js'
import type { Beat, Section } from '../beat.js'

/** Beats. */
export const BAR = 4

export const ENERGY: Readonly<Record<Section, number>> = { rest: 0, intro: 0.3, verse: 0.5, chorus: 1 }

/** Beats over which the band takes up its instruments, lowers them, or changes its energy. */
export const EASE = 2
/** Beats after a song's end at which the cheer starts to die, and is gone. */
const CHEER_HOLD = 5
const CHEER_END = 14

/** One section of one song. It lasts until the next begins. */
export interface Passage {
  section: Section
  song: number
  /** Beats: a multiple of `BAR`. */
  start: number
  energy: number
  /** The beat at which the passage before it was cut short, if it was. */
  cut?: number
}

export type Moment = { -readonly [Key in keyof Beat]: Beat[Key] }

export const silence = (): Moment => ({
  bpm: 0,
  beats: 0,
  playing: false,
  song: 0,
  section: 'rest',
  sectionStart: 0,
  engaged: 0,
  energy: 0,
  cheer: 0,
})

export const barStart = (beats: number): number => Math.floor(beats / BAR) * BAR

/** Writes all that some passages say of a beat. The first reaches back, and the last on, without end. */
export function readPassages(passages: readonly Passage[], beats: number, moment: Moment): void {
  let at = 0
  while (at + 1 < passages.length && passages[at + 1].start <= beats) at++
  const passage = passages[at]
  const before = passages[Math.max(at - 1, 0)]
  const since = beats - (passage.cut ?? passage.start)
  const eased = smoothstep(0, EASE, since)
  moment.beats = beats
  moment.song = passage.song
  moment.section = passage.section
  moment.sectionStart = passage.start
  moment.playing = passage.section !== 'rest'
  moment.energy = lerp(before.energy, passage.energy, eased)
  moment.engaged = 1
  moment.cheer = 0
  if (moment.playing) return
  const ended = before.section !== 'rest'
  const next = at + 1 < passages.length ? passages[at + 1] : passage
  const ready = next.section === 'rest' ? 0 : smoothstep(-EASE, 0, beats - next.start)
  moment.engaged = Math.max(ended ? 1 - eased : 0, ready)
  if (ended) moment.cheer = eased * (1 - smoothstep(CHEER_HOLD, CHEER_END, since)) * (1 - ready)
}
