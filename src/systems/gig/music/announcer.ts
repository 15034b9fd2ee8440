import type { WorldEvents } from '../../world/world.js'
import { BAR } from './passages.js'
import type { NamedBeat } from './register.js'

/** Beats. One that music starts or lands this soon after still counts. */
const JUST_MISSED = 0.2
/** Beats that one frame may announce. Further behind than that, it announces the latest alone. */
const BACKLOG = 2

/** Emits a `beat` event on each beat that is played. */
export class Announcer {
  #next = -Infinity

  constructor(private readonly events: WorldEvents) {}

  /** @param leapt Whether the count has been moved, so that what lies between was not played. */
  update(music: NamedBeat, leapt: boolean): void {
    const { beats, playing } = music
    if (leapt || beats < this.#next - BACKLOG) this.#next = Math.ceil(beats - JUST_MISSED)
    if (!playing) return void (this.#next = Math.max(this.#next, Math.ceil(beats - JUST_MISSED)))
    if (beats >= this.#next + BACKLOG) this.#next = Math.floor(beats)
    while (this.#next <= beats) {
      const count = Math.abs(this.#next++)
      const { id: gig, song, section, bpm } = music
      this.events.emit({ kind: 'beat', gig, bar: Math.floor(count / BAR), beat: count % BAR, song, section, bpm })
    }
  }
}
