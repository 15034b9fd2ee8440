import { isCalm } from '../../../stores/settings.js'
import { BacklotError } from '../../base/errors.js'
import { identityOf } from '../../base/identity.js'
import { Feature } from '../../stage/feature.js'
import type { Stage } from '../../stage/stage.js'
import { FIXED_STEP } from '../../world/clock.js'
import { ORDER } from '../../world/phases.js'
import { Director } from '../director.js'
import { FlightPathSystem } from '../flight/flightPath.js'
import { TRANSITIONS, type FilmBeat, type TransitionKind } from '../itinerary/itinerary.js'
import { Screenplay } from '../itinerary/screenplay.js'
import { FilmLink, NO_FILM, type Bookmark, type FilmControls } from './filmState.js'
import { Journey } from './journey.js'
import { locationsOf, type LocationSystem } from './location.js'
import { Mover } from './mover.js'
import { beatsOf, check, checkNames, checkOptions, plays, type FilmOptions } from './options.js'
import { Proof, rehearse } from './rehearsal.js'
import { Veil } from './veil.js'

/** Seconds in which a pause brings the camera to rest. */
const PAUSING = 0.8
/** Seconds that a `location` is waited for, since it may be mounted along with the prop or just after it. */
const PATIENCE = 5
/** Seconds in which the camera goes over to the location's own rig for an intermission. */
const GLIDE = 1.6
const BLACK = { closed: 1, streaks: 0, flash: 0 } as const

/** Travels between a stage's locations, and plays an itinerary through them. `<Film>` is a thin wrapper over it. */
export class FilmSystem extends Feature implements FilmControls {
  readonly #director: Director
  readonly #link: FilmLink
  readonly #mover: Mover
  readonly #journey: Journey
  readonly #veil: Veil
  readonly #flight: FlightPathSystem
  readonly #proof = new Proof()
  #options: FilmOptions = {}
  #script = ''
  #screenplay: Screenplay | null = null
  /** False until its opening location is current. */
  #open = false
  #interrupted = false
  /** A transition that waits for the film to open, or for its location to be mounted. */
  #asked: { name: string; transition: TransitionKind | undefined; waited: number } | null = null
  /** Where the itinerary began. */
  #began: string | null = null
  #bookmark: Bookmark | null = null

  constructor(stage: Stage, options: FilmOptions = {}) {
    super(stage, check.owner)
    const { world } = stage
    const link = (this.#link = FilmLink.of(world))
    if (link.film) throw new BacklotError(this.owner, 'this world already has a film. Put all its locations in one.')
    checkOptions(options, {})
    const director = (this.#director = Director.of(world))
    this.#mover = new Mover(stage, director)
    this.#journey = new Journey(
      stage,
      director,
      this.#mover,
      (name) => this.#mounted(name),
      (name) => this.#options.onArrive?.(name),
    )
    this.#veil = new Veil(stage, this.owner)
    this.#flight = new FlightPathSystem(stage, { fallback: true, enabled: false })
    this.#flight.onFault = (error) => this.fault(error)
    this.set(options)
    link.film = this
    this.#bookmark = link.bookmark?.told === options.location ? link.bookmark : null
    this.#mover.inherited = this.#bookmark?.standpoints ?? null
    director.moves.unshift(this.#journey)
    this.onDispose(() => {
      if (stage.disposed && this.#open) link.bookmark = this.#mark()
      this.#screenplay?.stop()
      this.#veil.dispose()
      this.#flight.dispose()
      director.moves.splice(director.moves.indexOf(this.#journey), 1)
      director.rolling.aim(1, 0)
      stage.backstage.rehearsing = stage.backstage.travelling = false
      link.film = null
      link.publish(NO_FILM)
    })
    this.tick('conduct', 0, () => this.#review())
    this.tick('simulate', ORDER.film, () => this.#step())
    this.tick('late', ORDER.effects, () => this.#show())
    this.tick('end', 0, () => this.#close())
    stage.features.add(this)
  }

  override get settled(): boolean {
    return this.#open || (!this.stage.awaitingContent && locationsOf(this.stage).length === 0)
  }

  set(options: FilmOptions): void {
    const before = this.#options
    checkOptions(options, before)
    const { itinerary, grammar, location } = (this.#options = options)
    const same = itinerary === before.itinerary && grammar === before.grammar && plays(options) === plays(before)
    const script =
      same && this.#script
        ? this.#script
        : identityOf([plays(options), typeof itinerary === 'object' && itinerary, grammar])
    if (script !== this.#script) this.#dropScreenplay()
    this.#script = script
    this.#flight.set({ fallback: true, enabled: plays(options) })
    this.#interrupt()
    if (this.#open && location !== undefined && location !== before.location) this.#travel(location)
    this.stage.world.invalidate()
  }

  go(location: string, transition?: TransitionKind): void {
    this.#find(location)
    this.#travel(location, transition && check.oneOf('transition', transition, TRANSITIONS))
  }

  pause(): void {
    this.#hold(true)
  }

  resume(): void {
    this.#hold(false)
  }

  skip(): void {
    this.#screenplay?.next()
    this.#director.cancel()
    this.stage.world.events.emit({ kind: 'cut' })
    this.stage.world.invalidate()
  }

  restart(): void {
    if (!this.#open) return
    const director = this.#director
    this.#dropScreenplay()
    this.#journey.stop()
    this.#asked = this.#mover.inherited = null
    this.#mover.forget()
    this.#mover.moveTo(this.#opening())
    this.#link.publish({ paused: false })
    director.take++
    director.urgency.aim(1, 0)
    director.rolling.aim(1, 0)
    director.dropManoeuvres()
    director.forgetPlace()
  }

  get #names(): string[] {
    return locationsOf(this.stage).map(({ name }) => name)
  }

  #mounted(name: string | undefined): LocationSystem | undefined {
    return locationsOf(this.stage).find((location) => location.name === name)
  }

  #find(name: string): LocationSystem {
    return this.#mounted(check.oneOf('location', name, this.#names))!
  }

  #mark(): Bookmark {
    const { index, paused } = this.#link.state
    const location = this.#journey.destination ?? this.#mover.current!.name
    return {
      location,
      told: this.#options.location,
      opening: this.#began,
      index,
      paused,
      standpoints: this.#mover.bequeath(),
    }
  }

  #opening(): LocationSystem {
    const { location, itinerary } = this.#options
    const names = this.#names
    if (!this.#open) checkNames(this.#options, names, Object.keys(this.#director.kinds))
    const marked = this.#mounted(this.#bookmark?.location)
    if (marked) return marked
    return this.#find(location ?? (typeof itinerary === 'object' ? itinerary.beats[0].location : undefined) ?? names[0])
  }

  #travel(name: string, transition?: TransitionKind): void {
    if (!this.#open && this.#screenplay && name === this.#mover.current?.name) return
    const able = this.#open && !this.#mover.current?.disposed && this.#mounted(name)
    this.#asked = able ? null : { name, transition, waited: 0 }
    this.stage.world.invalidate()
    if (!able) return
    this.#journey.go(name, transition ?? this.#options.transition ?? 'warp')
    this.#link.publish({ destination: this.#journey.destination })
  }

  #hold(paused: boolean): void {
    this.#director.rolling.aim(Number(!paused || this.#interrupted), PAUSING)
    this.#link.publish({ paused })
    this.stage.world.invalidate()
  }

  /** Starts or ends an intermission, once no transition has the camera. */
  #interrupt(): void {
    const director = this.#director
    const { intermission = false } = this.#options
    if (intermission === this.#interrupted || this.#journey.busy) return
    this.#interrupted = intermission
    if (!this.#open) return
    // A glide runs on the film's clock, which a pause would stop.
    director.rolling.aim(Number(intermission || !this.#link.state.paused), 0)
    if (!intermission) {
      director.forgetPlace()
      this.#screenplay?.rewind()
      return void this.#screenplay?.prepare()
    }
    director.cancel()
    if (isCalm(this.stage.world.settings.getState())) director.forgetPlace()
    else director.glide(GLIDE)
  }

  get #playing(): boolean {
    return plays(this.#options) && !this.#options.intermission && !this.#link.state.paused
  }

  #dropScreenplay(): void {
    this.#screenplay?.stop()
    this.#screenplay = null
    this.#link.publish({ beat: null, index: -1 })
  }

  #review(): void {
    const { stage } = this
    const mover = this.#mover
    if (this.#open && !mover.current?.disposed) return
    const [first] = locationsOf(stage)
    const bound = this.#mounted(this.#asked?.name ?? this.#journey.destination ?? undefined)
    this.#journey.stop()
    if (stage.awaitingContent || !first) return void (this.#open = false)
    if (!this.#open) return void (rehearse(stage, mover, this.#opening()) && this.#prepare() && this.#opened())
    // The current location has been unmounted.
    if (bound) this.#asked = null
    mover.moveTo(bound ?? this.#mounted(this.#options.location) ?? first)
    this.#director.forgetPlace()
    if (bound) this.#options.onArrive?.(bound.name)
  }

  /** Sets the first beat up before the world is ready, so that the first picture is of it. Returns whether that has been drawn. */
  #prepare(): boolean {
    const { stage } = this
    const opening = this.#mover.current!
    if (stage.world.begun || this.#screenplay || !this.#playing) return true
    this.#screenplay = this.#write(opening.name)
    const { shot, hour, weather } = this.#screenplay.prepare() ?? {}
    if ((shot ?? hour ?? weather) === undefined) return true
    opening.proven = false
    stage.backstage.rehearsing = true
    return false
  }

  #opened(): void {
    const bookmark = this.#bookmark
    this.#open = true
    this.#bookmark = this.#link.bookmark = null
    if (!bookmark) return
    if (bookmark.paused) this.#hold(true)
    if (!plays(this.#options) || bookmark.opening === null) return
    this.#screenplay = this.#write(bookmark.opening)
    this.#screenplay.passOver(bookmark.index)
  }

  #answer(): void {
    const asked = this.#asked!
    if (this.#mounted(asked.name)) this.#travel(asked.name, asked.transition)
    else if ((asked.waited += FIXED_STEP) < PATIENCE) return
    else if (asked.name === this.#options.location) this.#find(asked.name)
    else this.#asked = null
  }

  #step(): void {
    const { stage } = this
    if (!this.#open || !stage.world.begun) return
    if (this.#asked) this.#answer()
    this.#journey.advance()
    stage.backstage.travelling = this.#journey.busy
    this.#interrupt()
    this.#screenplay?.keepWeather()
    if (!this.#playing) return
    this.#screenplay ??= this.#write(this.#mover.current!.name)
    this.#screenplay.step()
  }

  #write(opening: string): Screenplay {
    const { world } = this.stage
    const [journey, mover] = [this.#journey, this.#mover]
    this.#began = opening
    checkNames(this.#options, this.#names, Object.keys(this.#director.kinds))
    const call = (beat: FilmBeat | null, index: number): void => {
      // A beat whose location has been unmounted since plays where the film is.
      if (beat && this.#mounted(beat.location)) this.#travel(beat.location!, beat.transition)
      this.#link.publish({ beat, index: beat ? index : -1 })
    }
    const venue = {
      call,
      get travelling() {
        return journey.busy
      },
      get leaving() {
        return journey.busy && journey.destination !== mover.current?.name
      },
    }
    return new Screenplay(
      world,
      beatsOf(this.#options, world.seed, opening, () => this.#names),
      venue,
    )
  }

  #show(): void {
    const { backstage, world } = this.stage
    const journey = this.#journey
    const hidden = backstage.rehearsing && this.#mover.current?.proven === false
    this.#veil.show(hidden ? BLACK : journey.cover, Number(journey.warping && !isCalm(world.settings.getState())))
  }

  #close(): void {
    const { stage } = this
    const { current } = this.#mover
    const { location, destination } = this.#link.state
    const now = this.#open ? (current?.name ?? null) : null
    if (current && !current.disposed) this.#proof.note(stage, current)
    if (now !== location || this.#journey.destination !== destination)
      this.#link.publish({ location: now, destination: this.#journey.destination })
    const playing = this.#playing && (this.#screenplay?.playing ?? true)
    if (stage.world.clock.running && (this.#journey.busy || this.#asked || playing)) stage.world.invalidate()
  }
}
