import type { WorldEvent } from '../../../stores/events.js'
import { Check } from '../../base/check.js'
import { report } from '../../base/errors.js'
import { createStream } from '../../base/random.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { WorldHandle } from '../../world/world.js'
import { check, Director } from '../director.js'
import type { Shot } from '../shots/shot.js'
import { subjectOf } from '../shots/subjects.js'
import type { Subject } from '../shots/take.js'
import { checkSpeed } from '../speed.js'
import type { Cue, FilmBeat } from './itinerary.js'
import { Setting } from './setting.js'

/** What a screenplay needs of its film. */
export interface Venue {
  /** Whether the camera is between locations. A beat's clock waits meanwhile. */
  readonly travelling: boolean
  /** Whether the place that it has set out from is still the one that is shown. */
  readonly leaving: boolean
  /** Hears of each beat as it is called, and of the end. It sets off for the beat's location, if that is another. */
  call(beat: FilmBeat | null, index: number): void
}

/** Seconds that a beat's speed ramps over. */
const RAMP = 2.5

/** Plays beats on the director, by fixed steps. */
export class Screenplay {
  readonly #director: Director
  readonly #setting: Setting
  #beat: FilmBeat | null = null
  #index = -1
  /** Steps that this beat has played for, and the cues that it has left, the last first. */
  #steps = 0
  #cues: Cue[] = []
  #opened = false
  #ended = false
  #shooting = false
  #threatening = false

  constructor(
    private readonly world: WorldHandle,
    private readonly beats: Iterator<FilmBeat>,
    private readonly venue: Venue | null,
  ) {
    this.#director = Director.of(world)
    this.#setting = new Setting(world)
  }

  get playing(): boolean {
    return !this.#ended
  }

  /** Passes over some beats before any has been played. */
  passOver(count: number): void {
    for (; this.#index + 1 < count; this.#index++) {
      const { value: beat, done } = this.beats.next()
      if (!done) this.#setting.expect(beat)
    }
  }

  /** In each fixed step, also those in which no beat plays. */
  keepWeather(): void {
    this.#setting.keepWeather()
  }

  /** Sets the stage for the step that is due, and returns the beat if that can play. */
  prepare(): FilmBeat | null {
    if (!this.#beat || this.#steps * FIXED_STEP >= this.#beat.duration) this.next()
    const beat = this.#beat
    if (!beat || this.venue?.leaving) return null
    // The hour and the weather change under the veil, and the camera comes down into them.
    this.#setting.step(beat, this.#steps * FIXED_STEP)
    if (this.venue?.travelling) return null
    if (!this.#opened) this.#open(beat)
    return beat
  }

  step(): void {
    if (!this.prepare()) return
    this.#steps++
    const cues = this.#cues
    while (cues.length > 0 && cues[cues.length - 1].at <= this.#steps * FIXED_STEP) {
      const { manoeuvre, event } = cues.pop()!
      if (manoeuvre) this.#director.enqueue(manoeuvre)
      if (event) this.world.events.emit(event as WorldEvent)
    }
  }

  /** Calls the next beat. */
  next(): void {
    if (this.#ended) return
    const { value: beat = null, done } = this.beats.next() as IteratorResult<FilmBeat, undefined>
    this.#ended = Boolean(done)
    this.#beat = beat
    this.rewind()
    this.#index++
    this.venue?.call(beat, this.#index)
    if (!beat) return this.stop()
    this.#director.urgency.aim(checkSpeed(check, 'speed', beat.speed ?? 1), RAMP)
    if (beat.threat === undefined) return
    this.#threatening = true
    this.world.threat.getState().set({ target: beat.threat })
  }

  /** Has the present beat play from its start. */
  rewind(): void {
    this.#steps = 0
    this.#opened = false
    if (this.#beat) this.#setting.expect(this.#beat)
    this.#cues = (this.#beat?.cues ?? []).toSorted((a, b) => a.at - b.at).reverse()
  }

  /** Gives back the camera, the speed and the threat. A further `step` starts the next beat. */
  stop(): void {
    if (this.#shooting) this.#director.release()
    if (this.#threatening) this.world.threat.getState().set({ target: 0 })
    if (this.#beat || this.#ended) this.#director.urgency.aim(1, RAMP)
    this.#shooting = this.#threatening = false
    this.#beat = null
  }

  #open(beat: FilmBeat): void {
    const director = this.#director
    const { named } = director
    const shot = beat.shot && this.#findsSubject(beat.shot, named) ? beat.shot : undefined
    this.#opened = true
    if (this.#shooting && !shot) director.release()
    this.#shooting = Boolean(shot)
    if (!shot) return
    const any = [...named]
      .toSorted(([a], [b]) => (a < b ? -1 : 1))
      .map(([, subject]) => subject)
      .filter(({ byNameOnly }) => !byNameOnly)
    const subject = shot.subject
      ? subjectOf(check, shot, named)
      : createStream(this.world.seed, `subject ${this.#index}`).pick(any)
    director.shootAt({ duration: beat.duration, blend: 0, ...shot, hold: true }, subject)
  }

  /** Subjects come and go with what is mounted and where the film has been sent, so a missing one does not end it. */
  #findsSubject(shot: Shot, named: Map<string, Subject>): boolean {
    try {
      subjectOf(new Check(`<Film>, beat ${this.#index}`), shot, named)
      return true
    } catch (error) {
      report(undefined, error as Error)
      return false
    }
  }
}
