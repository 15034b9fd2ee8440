import { isCalm } from '../../../stores/settings.js'
import { BacklotError } from '../../base/errors.js'
import { identityOf } from '../../base/identity.js'
import { Feature } from '../../stage/feature.js'
import type { Stage } from '../../stage/stage.js'
import { ORDER } from '../../world/phases.js'
import { Director } from '../director.js'
import { FlightPathSystem } from '../flight/flightPath.js'
import { TRANSITIONS, type FilmBeat, type TransitionKind } from '../itinerary/itinerary.js'
import { Screenplay } from '../itinerary/screenplay.js'
import { FilmLink, NO_FILM, type FilmControls } from './filmState.js'
import { Journey } from './journey.js'
import { locationsOf, type LocationSystem } from './location.js'
import { Mover } from './mover.js'
import { beatsOf, check, checkNames, checkOptions, plays, type FilmOptions } from './options.js'
import { Proof, rehearse } from './rehearsal.js'
import { Veil } from './veil.js'

/** Seconds in which a pause brings the camera to rest. */
const PAUSING = 0.8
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
      (name) => this.#find(name),
      (name) => this.#options.onArrive?.(name),
    )
    this.#veil = new Veil(stage, this.owner)
    this.#flight = new FlightPathSystem(stage, { fallback: true, enabled: false })
    this.#flight.onFault = (error) => this.fault(error)
    this.set(options)
    link.film = this
    director.moves.unshift(this.#journey)
    this.onDispose(() => {
      this.#screenplay?.stop()
      this.#veil.dispose()
      this.#flight.dispose()
      director.moves.splice(director.moves.indexOf(this.#journey), 1)
      director.rolling.aim(1, 0)
      stage.backstage.rehearsing = false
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
    // Its location may be mounted in the same commit, so the name is not looked up until the swap.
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
    this.#mover.forget()
    this.#mover.moveTo(this.#opening())
    this.#link.publish({ paused: false })
    director.take++
    director.urgency.aim(1, 0)
    director.rolling.aim(1, 0)
    director.dropManoeuvres()
    director.forgetPlace()
  }

  #find(name: string): LocationSystem {
    const all = locationsOf(this.stage)
    const names = all.map((location) => location.name)
    return all[names.indexOf(check.oneOf('location', name, names))]
  }

  #opening(): LocationSystem {
    const { location, itinerary } = this.#options
    const all = locationsOf(this.stage)
    const names = all.map(({ name }) => name)
    if (!this.#open) checkNames(this.#options, names, Object.keys(this.#director.kinds))
    return this.#find(location ?? (typeof itinerary === 'object' ? itinerary.beats[0].location : undefined) ?? names[0])
  }

  #travel(location: string, transition = this.#options.transition ?? 'warp'): void {
    this.#journey.go(location, transition)
    this.#link.publish({ destination: this.#journey.destination })
  }

  #hold(paused: boolean): void {
    this.#director.rolling.aim(Number(!paused), PAUSING)
    this.#link.publish({ paused })
    this.stage.world.invalidate()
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
    if (stage.awaitingContent || !first) return void (this.#open = false)
    if (!this.#open) return void (this.#open = rehearse(stage, mover, this.#opening()))
    // The current location has been unmounted.
    const wanted = this.#journey.destination ?? this.#options.location
    this.#journey.stop()
    mover.moveTo(locationsOf(stage).find(({ name }) => name === wanted) ?? first)
    this.#director.forgetPlace()
  }

  #step(): void {
    const { stage } = this
    if (!this.#open || !stage.world.begun) return
    this.#journey.advance()
    if (!plays(this.#options) || this.#link.state.paused) return
    this.#screenplay ??= this.#write()
    this.#screenplay.step()
  }

  #write(): Screenplay {
    const { world } = this.stage
    const journey = this.#journey
    const here = this.#mover.current!.name
    const names = locationsOf(this.stage).map(({ name }) => name)
    checkNames(this.#options, names, Object.keys(this.#director.kinds))
    const composed = typeof this.#options.itinerary !== 'object'
    const call = (beat: FilmBeat | null, index: number): void => {
      // A composed film does not know of a location that has been unmounted since.
      const there = !composed || locationsOf(this.stage).some(({ name }) => name === beat?.location)
      if (beat?.location !== undefined && there) this.#travel(beat.location, beat.transition)
      this.#link.publish({ beat, index: beat ? index : -1 })
    }
    const venue = {
      call,
      get travelling() {
        return journey.busy
      },
    }
    return new Screenplay(
      world,
      beatsOf(this.#options, world.seed, [here, ...names.filter((name) => name !== here)]),
      venue,
    )
  }

  #show(): void {
    const { backstage, world } = this.stage
    const journey = this.#journey
    const hidden = backstage.rehearsing && this.#mover.current?.proven === false && !world.begun
    this.#veil.show(hidden ? BLACK : journey.cover, Number(journey.warping && !isCalm(world.settings.getState())))
  }

  #close(): void {
    const { stage } = this
    const { current } = this.#mover
    const { location, destination, paused } = this.#link.state
    const now = this.#open ? (current?.name ?? null) : null
    if (current && !current.disposed) this.#proof.note(stage, current)
    if (now !== location || this.#journey.destination !== destination)
      this.#link.publish({ location: now, destination: this.#journey.destination })
    const playing = !paused && (this.#screenplay?.playing ?? plays(this.#options))
    if (stage.world.clock.running && (this.#journey.busy || playing)) stage.world.invalidate()
  }
}
