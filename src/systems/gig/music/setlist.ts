import { createStream } from '../../base/random.js'
import type { Beat, Section } from '../beat.js'
import { BAR, barStart, EASE, ENERGY, readPassages, type Moment, type Passage } from './passages.js'

/** Seconds. */
const SONG = [100, 140] as const
const REST = [8, 12] as const
/** Bars. A rest outlasts its cheer at any tempo. */
const LEAST_REST = 4
const PHRASE = 4
/** Bars that a verse and its chorus aim to take together. */
const ROUND = [16, 26] as const

type Form = [section: Section, bars: number][]

/** An intro, then verses and choruses in turn, in whole phrases, then a rest. */
function formOf(seed: string, song: number, bpm: number): Form {
  const random = createStream(seed, `song ${song}`)
  const barsIn = (seconds: number): number => (seconds * bpm) / 60 / BAR
  const bars = Math.round(barsIn(random.range(...SONG)) / 2) * 2
  const phrases = Math.floor((bars - 2) / PHRASE)
  const sections = 2 * Math.max(Math.round(bars / random.range(...ROUND)), 1)
  const form: Form = [['intro', bars - phrases * PHRASE]]
  // Spare phrases go to the last sections, so that a song grows toward its end.
  for (let i = 0; i < sections; i++)
    form.push([i % 2 ? 'chorus' : 'verse', Math.floor((phrases + i) / sections) * PHRASE])
  form.push(['rest', Math.max(Math.round(barsIn(random.range(...REST))), LEAST_REST)])
  return form
}

/** Seeded songs without end, by the world's time in seconds. Time only goes forward. */
export class Setlist {
  /** The last passage, this one, and what is planned. */
  #passages: Passage[] = []
  /** The beat at which the song after those will start: Infinity while the gig is shut. */
  #nextStart = 0
  #time = 0
  #beats: number

  constructor(
    private readonly seed: string,
    private bpm: number,
  ) {
    this.#plan()
    // The world begins a bar into the first chorus.
    this.#beats = this.#passages.find(({ section }) => section === 'chorus')!.start + BAR
  }

  setTempo(bpm: number, time: number): void {
    if (bpm === this.bpm) return
    this.#beats = this.#advance(time)
    this.#time = time
    this.bpm = bpm
  }

  read(time: number, moment: Moment): void {
    const beats = this.#advance(time)
    moment.bpm = this.bpm
    readPassages(this.#passages, beats, moment)
  }

  /** Ends the song, and starts no other. */
  shut(time: number): void {
    const beats = this.#advance(time)
    const passages = (this.#passages = this.#passages.filter(({ start }) => start <= beats))
    const { section, song } = passages.at(-1)!
    if (section !== 'rest') passages.push({ section: 'rest', song, start: barStart(beats), energy: 0, cut: beats })
    this.#nextStart = Infinity
  }

  /** Counts a new song in, if the gig was shut. */
  open(time: number): void {
    if (this.#nextStart === Infinity) this.#nextStart = barStart(this.#advance(time) + EASE) + BAR
  }

  /** Ends other music where it has got to, and carries its count on. The gig is then shut. */
  takeOver({ beats, section, song, sectionStart, energy }: Beat, time: number): void {
    this.#time = time
    this.#beats = beats
    this.#passages = [{ section, song, start: Math.min(sectionStart, barStart(beats)), energy }]
    this.#nextStart = Infinity
    this.shut(time)
  }

  #advance(time: number): number {
    const beats = this.#beats + ((time - this.#time) * this.bpm) / 60
    const passages = this.#passages
    while (this.#nextStart < Infinity && passages[passages.length - 1].start <= beats) this.#plan()
    let past = 0
    while (past + 2 < passages.length && passages[past + 2].start <= beats) past++
    if (past > 0) passages.splice(0, past)
    return beats
  }

  #plan(): void {
    const song = (this.#passages.at(-1)?.song ?? -1) + 1
    for (const [section, bars] of formOf(this.seed, song, this.bpm)) {
      this.#passages.push({ section, song, start: this.#nextStart, energy: ENERGY[section] })
      this.#nextStart += bars * BAR
    }
  }
}
