import { BacklotError } from '../../base/errors.js'
import { Signal } from '../../base/signal.js'
import type { WorldHandle } from '../../world/world.js'
import type { FilmBeat, TransitionKind } from '../itinerary/itinerary.js'
import type { Standpoints } from './mover.js'

export interface FilmControls {
  /** Goes to a location. An itinerary waits until it is there, and then goes on. */
  go(location: string, transition?: TransitionKind): void
  /** Stops the itinerary, and brings flights and shots to rest. The world goes on, and so does a transition. */
  pause(): void
  resume(): void
  /** Calls the next beat now. */
  skip(): void
  /** Cuts to the film's start. Its locations stay as they have become. */
  restart(): void
}

export interface FilmValues {
  /** The current location's name, and that of the one that a transition is going to. */
  location: string | null
  destination: string | null
  /** The present beat and its number from 0, or `null` and −1 with no itinerary playing. */
  beat: FilmBeat | null
  index: number
  paused: boolean
}

export type FilmState = FilmValues & FilmControls

export const NO_FILM: FilmValues = { location: null, destination: null, beat: null, index: -1, paused: false }

/** How far a film had got when its stage was replaced, as after a lost GPU. */
export interface Bookmark {
  location: string
  /** Its `location` option. A film that is told another starts afresh. */
  told: string | undefined
  /** Where its itinerary began, and the beat that it had reached. */
  opening: string | null
  index: number
  paused: boolean
  standpoints: Standpoints
}

/** A world's film, for hooks that stand anywhere in it. */
export class FilmLink {
  film: FilmControls | null = null
  bookmark: Bookmark | null = null
  readonly changed = new Signal()
  /** It is another object whenever it differs. */
  state: FilmState = {
    ...NO_FILM,
    go: (location, transition) => this.#film.go(location, transition),
    pause: () => this.#film.pause(),
    resume: () => this.#film.resume(),
    skip: () => this.#film.skip(),
    restart: () => this.#film.restart(),
  }

  static of(world: WorldHandle): FilmLink {
    const { extras } = world
    if (!extras.has(FilmLink)) extras.set(FilmLink, new FilmLink())
    return extras.get(FilmLink) as FilmLink
  }

  publish(values: Partial<FilmValues>): void {
    if (Object.entries(values).every(([name, value]) => this.state[name as keyof FilmValues] === value)) return
    this.state = { ...this.state, ...values }
    this.changed.emit()
  }

  get #film(): FilmControls {
    if (this.film) return this.film
    throw new BacklotError('useFilm', 'no <Film> is mounted in this world. Wait until its location is not null.')
  }
}
