import { smoothstep, wrap } from '../../../base/math.js'
import type { Beat, Section } from '../../beat.js'
import { PHRASE } from './pattern.js'

/** Beats in which the hands cross from one part to the next. A longer step than this is a seek, and is not eased. */
const CROSSING = 0.75

/** Remembers the part that was being played, where a section breaks off in the middle of a phrase. */
export class Segue {
  /** The moment as it would be had that part gone on. */
  // prettier-ignore
  readonly before = {
    bpm: 0, beats: NaN, playing: true, song: 0, section: 'rest' as Section, sectionStart: 0, engaged: 0, energy: 0, cheer: 0,
  }
  #section: Section = 'rest'
  #start = 0
  #from = -Infinity

  /** How far the hands have crossed to the present part, from 0 to 1. Call it once in each frame. */
  follow({ beats, section, sectionStart, engaged, energy, cheer }: Beat): number {
    const { before } = this
    const step = beats - before.beats
    if (!(step >= 0 && step < CROSSING)) this.#from = -Infinity
    else if (section !== this.#section || sectionStart !== this.#start) {
      const onTime = sectionStart >= before.beats
      const whole = this.#section === 'rest' || (onTime && wrap(sectionStart - this.#start, PHRASE) === 0)
      this.#from = whole ? -Infinity : Math.max(sectionStart, before.beats)
      before.section = this.#section
      before.sectionStart = this.#start
    }
    this.#section = section
    this.#start = sectionStart
    before.beats = beats
    before.engaged = engaged
    before.energy = energy
    before.cheer = cheer
    return smoothstep(0, CROSSING, beats - this.#from)
  }
}
