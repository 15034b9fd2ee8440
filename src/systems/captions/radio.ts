import type { WorldEvent } from '../../stores/events.js'
import type { RandomStream } from '../base/random.js'
import { FIXED_STEP } from '../world/clock.js'
import { check, checkWords, type CaptionLine, type CaptionSettings } from './options.js'

/** Seconds: between one line and the next, and of quiet before any chatter. */
const PAUSE = { line: 0.2, chatter: 0.8 } as const
/** Seconds that a whole line stays, and what each letter adds to that. */
const STAY = { seconds: 1.8, letter: 0.045 } as const
/** Lines that show at once, and that wait. */
const MOST_SHOWN = 3
const MOST_WAITING = 64

/** A line that is being said. */
export interface Utterance {
  readonly speaker: string | undefined
  readonly text: string
  /** Where each of its letters ends in `text`, so that no emoji or accent is cut in half. */
  readonly ends: readonly number[]
  /** How many of those have been typed, with a fraction. */
  typed: number
  /** Seconds that it has left once it is whole. */
  left: number
}

export const isWhole = ({ typed, ends }: Utterance): boolean => typed >= ends.length

function utter(speaker: string | undefined, text: string): Utterance {
  const letters = Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment) : [...text]
  let end = 0
  const ends = letters.map(({ length }) => (end += length))
  return { speaker, text, ends, typed: 0, left: STAY.seconds + STAY.letter * ends.length }
}

function fill(template: string, event: object): string {
  return template.replace(/\{(\w+)\}/g, (whole, field: string) =>
    Object.hasOwn(event, field) ? String((event as Record<string, unknown>)[field]) : whole,
  )
}

/** Who says what, and when. One speaks at a time. It goes by fixed steps, and knows no page. */
export class Radio {
  /** The oldest first. Only the last can be unfinished. */
  readonly shown: Utterance[] = []
  readonly #waiting: Utterance[] = []
  /** When each text was last chosen, so that the others come before it does again. */
  readonly #chosen = new Map<string, number>()
  #choices = 0
  /** Seconds since the last line was whole. */
  #quiet = Infinity

  constructor(public settings: CaptionSettings) {}

  get busy(): boolean {
    return this.shown.length + this.#waiting.length > 0
  }

  hear(event: WorldEvent, random: RandomStream): void {
    if (event.kind === 'cut') this.#cancel()
    if (event.kind === 'say') {
      checkWords("a 'say' event", event)
      if (this.#waiting.length >= MOST_WAITING)
        check.refuse('the number of lines that wait', this.#waiting.length, 'That is the limit. Say them more slowly.')
      this.#waiting.push(utter(event.speaker, event.text))
    }
    const line = this.#waiting.length < MOST_WAITING ? this.#choose(event, random) : undefined
    for (let said: CaptionLine | undefined = line; said; said = said.reply)
      this.#waiting.push(utter(said.speaker && fill(said.speaker, event), fill(said.text, event)))
  }

  step(): void {
    const { shown } = this
    const last = shown.at(-1)
    if (last && !isWhole(last)) last.typed += this.settings.pace * FIXED_STEP
    else if ((this.#quiet += FIXED_STEP) >= PAUSE.line && this.#waiting.length > 0) {
      this.#quiet = 0
      if (shown.push(this.#waiting.shift()!) > MOST_SHOWN) shown.shift()
    }
    for (let i = shown.length - 1; i >= 0; i--)
      if (isWhole(shown[i]) && (shown[i].left -= FIXED_STEP) <= 0) shown.splice(i, 1)
  }

  #cancel(): void {
    const last = this.shown.at(-1)
    if (last && !isWhole(last)) this.shown.pop()
    this.#waiting.length = 0
    this.#quiet = Infinity
  }

  #choose(event: WorldEvent, random: RandomStream): CaptionLine | undefined {
    const all = this.settings.lines.get(event.kind)
    if (!all) return undefined
    const quiet = this.#waiting.length === 0 && this.#quiet >= PAUSE.chatter
    const fits = ({ when = {}, chatter }: CaptionLine): boolean =>
      (quiet || !chatter) && Object.entries(when).every(([field, value]) => Reflect.get(event, field) === value)
    const lastChosen = ({ text }: CaptionLine): number => this.#chosen.get(text) ?? 0
    const fitting = all.filter(fits).sort((a, b) => lastChosen(a) - lastChosen(b))
    if (fitting.length === 0) return undefined
    const unsaid = fitting.filter((line) => lastChosen(line) === 0)
    const line = random.pick(unsaid.length > 0 ? unsaid : fitting.slice(0, Math.ceil(fitting.length / 2)))
    this.#chosen.set(line.text, ++this.#choices)
    return line
  }
}
