import { Vector3 } from 'three/webgpu'
import type { WorldEvent } from '../../stores/events.js'
import { isCalm } from '../../stores/settings.js'
import { BacklotError } from '../base/errors.js'
import type { RandomStream } from '../base/random.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { check, Director } from './director.js'
import { FlightPathSystem } from './flight/flightPath.js'
import { composeBeats } from './itinerary/compose.js'
import { SIGHTSEEING } from './itinerary/grammar.js'
import { Screenplay } from './itinerary/screenplay.js'
import {
  checkKind,
  checkManoeuvre,
  KINDS,
  MOST_INTENSITY,
  type Manoeuvre,
  type ManoeuvreKind,
} from './manoeuvres/kinds.js'
import { Parallax } from './parallax.js'
import { checkSubjects, type Subjects } from './shots/subjects.js'
import type { Subject } from './shots/take.js'
import { checkSpeed, USUAL_RAMP, type Speed } from './speed.js'

/** Every option is live. */
export interface FlightDirectorOptions {
  /** The base of the speed: `'slow'` 0.32, `'norm'` 1, `'fast'` 2.8, or a number. A change ramps. Default `'norm'`. */
  speed?: Speed
  /** Manoeuvres by kind of event, or `null` for none. They overlap the queue unless they say not. Default: a kick for `intrusion`, and banks and shakes for a pursuit. */
  reactions?: Readonly<Record<string, Manoeuvre | Manoeuvre['kind'] | null>>
  /** Further kinds of manoeuvre, by name. One may take a built-in kind's place. */
  kinds?: Readonly<Record<string, ManoeuvreKind>>
  /** Things for shots to be of, by name. */
  subjects?: Subjects
  /** Radians of steady, seeded shake. 0.002 is a hand-held camera. Default 0. */
  shake?: number
  /** How far the camera leans toward the pointer: at 1 or true, by 0.35 m. Default 0. */
  parallax?: number | boolean
  /** Flies the camera where nothing else does, with a manoeuvre or a shot now and then. Default false. */
  autopilot?: boolean
  /** The pointer that parallax follows, from −1 to 1 rightward and upward. The component gives fiber's. */
  pointer?: { readonly x: number; readonly y: number }
}

const REACTIONS = {
  intrusion: 'kick',
  unitArrive: { kind: 'bank', duration: 2.2, intensity: 0.2 },
  dodge: { kind: 'bank', duration: 1.1, intensity: 0.65 },
  shotHit: { kind: 'shake', duration: 0.4, intensity: 0.5 },
  unitCrash: 'shake',
} as const
const CENTRED = { x: 0, y: 0 } as const

/** Sets a world's director up, and has it react to events. `<FlightDirector>` is a thin wrapper over it. */
export class FlightDirectorSystem extends Feature {
  readonly director: Director
  readonly #parallax = new Parallax()
  readonly #subjects = new Map<string, Subject>()
  #reactions = new Map<string, Manoeuvre>()
  #options: FlightDirectorOptions = {}
  #autopilot: { flight: FlightPathSystem; tour: Screenplay } | null = null

  constructor(stage: Stage, options: FlightDirectorOptions = {}) {
    super(stage, check.owner)
    const { world } = stage
    if (stage !== stage.root)
      throw new BacklotError(this.owner, 'it is inside a <Location>. Mount it beside the <Film>.')
    if ([...stage.features].some((feature) => feature instanceof FlightDirectorSystem))
      throw new BacklotError(this.owner, 'this world already has a director. Keep one mounted.')
    const director = (this.director = Director.of(world))
    this.set(options)
    director.moves.push(this.#parallax)
    director.subjects.set(this.#subjects, () => true)
    this.onDispose(world.events.subscribe('*', (event, random) => this.#react(event, random)))
    this.onDispose(() => {
      this.set({})
      director.moves.splice(director.moves.indexOf(this.#parallax), 1)
      director.subjects.delete(this.#subjects)
    })
    this.tick('simulate', ORDER.film, () => this.#tour())
    this.tick('update', 0, () => this.#lean())
    stage.features.add(this)
  }

  set(options: FlightDirectorOptions): void {
    const { director, stage } = this
    const { speed = 'norm', kinds = {}, reactions = {}, shake = 0, parallax = 0, autopilot = false } = options
    for (const name of Object.keys(check.fields('kinds', kinds))) checkKind(check, `kinds.${name}`, kinds[name])
    const known = { ...KINDS, ...kinds }
    const answers = Object.entries({ ...REACTIONS, ...(check.fields('reactions', reactions) as typeof reactions) })
    const checked = answers.flatMap(([event, answer]): [string, Manoeuvre][] => {
      const manoeuvre = typeof answer === 'string' ? { kind: answer } : answer
      if (manoeuvre) checkManoeuvre(check, `reactions.${event}.`, manoeuvre, Object.keys(known))
      return manoeuvre ? [[event, manoeuvre]] : []
    })
    const subjects = checkSubjects(check, options.subjects)
    const base = checkSpeed(check, 'speed', speed)
    check.number('shake', shake, { min: 0, max: 0.2 })
    if (typeof parallax !== 'boolean') check.number('parallax', parallax)
    check.flag('autopilot', autopilot)

    const seconds = stage.world.begun ? USUAL_RAMP : 0
    this.#options = options
    this.#reactions = new Map(checked)
    this.#subjects.clear()
    for (const [name, subject] of subjects) this.#subjects.set(name, subject)
    director.kinds = known
    director.base.aim(base, seconds)
    director.shake.aim(shake, seconds)
    if (autopilot !== (this.#autopilot !== null)) this.#engage(autopilot)
    stage.world.invalidate()
  }

  #engage(on: boolean): void {
    const { stage } = this
    this.#autopilot?.tour.stop()
    this.#autopilot?.flight.dispose()
    this.#autopilot = null
    if (!on) return
    const flight = new FlightPathSystem(stage, { fallback: true })
    flight.onFault = (error) => this.fault(error)
    const beats = composeBeats({ seed: stage.world.seed, grammar: SIGHTSEEING })
    this.#autopilot = { flight, tour: new Screenplay(stage.world, beats, null) }
  }

  /** The autopilot's own tour gives way to a film, and to any other camera work. */
  #tour(): void {
    if (!this.#autopilot) return
    const { world, backstage } = this.stage
    const { flight, tour } = this.#autopilot
    if (world.begun && flight.flying && !backstage.current) tour.step()
    else tour.stop()
  }

  #lean(): void {
    const { world } = this.stage
    const { parallax = 0, pointer = CENTRED } = this.#options
    const strength = isCalm(world.settings.getState()) ? 0 : Number(parallax)
    if (this.#parallax.follow(pointer, strength, Math.min(world.clock.elapsed, 0.1))) world.invalidate()
  }

  /** Unless it is told a side, the camera goes away from where the event was, or else to a seeded one. */
  #react({ kind, intensity = 1, dir, position }: WorldEvent, random: RandomStream): void {
    const manoeuvre = this.#reactions.get(kind)
    if (!manoeuvre) return
    const { own } = this.director
    const toward = dir ? new Vector3(...dir) : position ? new Vector3(...position).sub(own.position) : new Vector3()
    const side = -toward.applyQuaternion(own.quaternion.clone().invert()).x || random.next() - 0.5
    const scaled = Math.min((manoeuvre.intensity ?? 1) * intensity, MOST_INTENSITY)
    this.director.enqueue({ overlap: true, dir: side, ...manoeuvre, intensity: scaled })
  }
}
