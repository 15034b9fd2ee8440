import { BacklotError, show } from '../base/errors.js'
import { listNames } from '../rig/boneMap.js'
import type { Announcer } from './events.js'
import type { Gait } from './gait.js'
import { Layer } from './layer.js'
import { Leap } from './leap.js'
import { meaningAskedFor } from './library.js'
import { Playhead, type Action, type Passage } from './playhead.js'
import type { Reel } from './reel.js'
import type { Repertoire } from './repertoire.js'
import { CROSSFADE, LAYERS, styleOf, TAKES_TURNS, type LayerName, type Request } from './requests.js'

/** What one layer has been asked for. It outlives the body that plays it. */
interface Intent {
  /** What it stays in, and goes back to. */
  lasting: Request | null
  /** What is playing once, until its end has been told. */
  passing: Request | null
}

export interface ProgrammeHost {
  readonly owner: string
  readonly announcer: Announcer
  /** Whether speed chooses the gait. */
  readonly driven: boolean
  readonly speed: number | null
  /** Whether something else carries the body through the air. */
  readonly airborne: boolean
  /** From 0 to 1: how far into their loops this figure's clips start, so that figures are not in unison. */
  readonly phase: number
  /** Tells of something that is not there, unless a file that might have held it has failed. */
  miss(error: Error): void
}

/** Seconds of crossfade into a leap, and the metres a second above which one that lands runs straight on. */
const LEAP_FADE = 0.16
const RUNS_ON = 0.5

/** Decides what each layer plays: it turns requests into actions, and goes back to the lasting one after a one-off. */
export class Programme {
  readonly #intents = LAYERS.map((): Intent => ({ lasting: null, passing: null }))
  readonly #turns = new Map<string, number>()
  #layers: Layer[] = []
  #repertoire: Repertoire | null = null
  /** While a stand-in plays, a clip that it lacks may yet arrive. */
  provisional = true
  #waiting: Request[] = []
  #gait: Gait | null = null
  #fresh = true
  /** From 1 down to 0 as a death fades in. */
  vigour = 1

  constructor(private readonly host: ProgrammeHost) {}

  /** Fades follow the world's clock, so they go on at a rate of 0. */
  moving(rate: number): boolean {
    return this.#layers.some(rate > 0 ? isMoving : isFading)
  }

  current(layer: LayerName): Action | null {
    return this.#layers[LAYERS.indexOf(layer)]?.current ?? null
  }

  /** Takes up with other clips, or on another body, what was being played. */
  use(repertoire: Repertoire | null, provisional: boolean): void {
    const again = this.#intents.flatMap(({ lasting, passing }, index) => {
      const was = this.#layers[index]?.current
      return [
        ...(lasting && lasting !== passing ? [{ request: lasting, ended: true, was: passing ? null : was }] : []),
        ...(passing ? [{ request: passing, ended: false, was }] : []),
      ]
    })
    const waiting = this.#waiting.splice(0)
    if (repertoire?.pose !== this.#repertoire?.pose) {
      this.#layers = repertoire ? LAYERS.map((name) => new Layer(name === 'upper')) : []
      this.#fresh = true
    }
    this.#repertoire = repertoire
    this.provisional = provisional
    this.#gait = null
    for (const [index, intent] of this.#intents.entries()) {
      intent.lasting = intent.passing = null
      this.#resume(index, CROSSFADE)
    }
    for (const { request, ended, was } of again) {
      // A clip that has gone with its file is not missed if another was asked for in its place.
      const replaced =
        waiting.some(({ layer }) => layer === request.layer) && !repertoire?.library.find(request.name).length
      if (!replaced) this.play(request, ended, was)
    }
    for (const request of waiting) this.play(request)
  }

  /**
   * Returns the name of the clip that starts, if one does now.
   * @param ended Puts a held clip straight in its last pose.
   * @param was What played this request until now. The same clip goes on from there.
   */
  play(request: Request, ended = false, was?: Action | null): string | null {
    const reel = this.#choose(request)
    if (!reel) return null
    const index = LAYERS.indexOf(request.layer ?? (reel.bound.skeletal ? 'body' : 'overlay'))
    const intent = this.#intents[index]
    const { loop, hold, rises } = styleOf(reel.entry, request)
    if (loop || hold || rises) intent.lasting = loop || hold ? request : null
    // What was asked for earlier and has yet to load must not take this one's place later.
    if ((loop || hold) && !ended) this.#forget(LAYERS[index])
    intent.passing = loop || (hold && ended) ? null : request
    const action = this.#actionFor(index, request, reel, was)
    if (hold && (ended || request.name === 'dead')) (action as Playhead).seek(Infinity)
    this.#start(index, action, request.fade)
    return action.reel.entry.name
  }

  /** Takes back a request by its name where it went to the overlay, which a later one for the body would not replace. */
  withdraw(name: string, fade: number): void {
    const { lasting, passing } = this.#intents[LAYERS.indexOf('overlay')]
    if (lasting?.name === name || passing?.name === name) this.stop('overlay', fade)
  }

  stop(layer: LayerName, fade: number): void {
    const index = LAYERS.indexOf(layer)
    this.#intents[index].lasting = this.#intents[index].passing = null
    this.#forget(layer)
    this.#resume(index, fade)
  }

  /** Speed has started or stopped choosing the gait. */
  reconsider(): void {
    const { lasting, passing } = this.#intents[0]
    if (!passing && (!lasting || isGait(lasting))) this.#resume(0, CROSSFADE)
  }

  /** The body has left the ground or come back to it. Only standing and gaits give way to that. */
  leap(): void {
    const { lasting, passing } = this.#intents[0]
    const current = this.current('body')
    if (passing || (lasting && !isGait(lasting))) return
    if (!this.host.airborne && current instanceof Leap) current.landed = true
    else this.#resume(0, LEAP_FADE)
  }

  advance(seconds: number, rate: number, passage: Passage): void {
    const { pose } = this.#repertoire!
    this.#fresh &&= seconds === 0
    pose.reset()
    for (let index = 0; index < this.#layers.length; index++) {
      const layer = this.#layers[index]
      layer.advance(seconds, rate, passage, index === 0)
      if (index === 0) this.vigour = Math.max(1 - layer.deadness, 0)
      layer.sample(pose, LAYERS[index] === 'upper' ? this.vigour : 1)
    }
    pose.write()
    // Going back may bind a clip, which must wait until the pose is written.
    for (let index = 0; index < this.#layers.length; index++) {
      const { current } = this.#layers[index]
      if (current?.finished && this.#intents[index].passing) this.#finish(index, current)
      else if (current instanceof Leap && current.landed && (current.finished || (this.host.speed ?? 0) > RUNS_ON))
        this.#resume(0, LEAP_FADE)
    }
  }

  #finish(index: number, action: Action): void {
    const intent = this.#intents[index]
    const request = intent.passing!
    intent.passing = null
    this.host.announcer.raise('finish', { clip: action.reel.entry.name }, request.onFinish)
    if (request !== intent.lasting) this.#resume(index, request.fade)
  }

  /** Goes back to a layer's lasting request. With none, the body stands and the other layers fade out. */
  #resume(index: number, fade: number | undefined): void {
    const repertoire = this.#repertoire
    const { lasting } = this.#intents[index]
    if (!repertoire) return
    if (lasting) this.play({ ...lasting, fade, time: undefined }, true)
    else if (index > 0) this.#start(index, null, fade)
    else {
      const reel = repertoire.resting()
      this.#start(0, reel && this.#actionFor(0, { name: 'stand' }, reel), fade)
    }
  }

  #actionFor(index: number, request: Request, reel: Reel, was?: Action | null): Action {
    const { current } = this.#layers[index]
    const { driven, phase, airborne } = this.host
    const flight = index === 0 && airborne && isGait(request) && this.#repertoire!.flight()
    if (flight)
      return current instanceof Leap && !current.landed
        ? current
        : new Leap(flight, this.#repertoire!.best('run'), this.host.speed ?? 0)
    if (index === 0 && driven && isGait(request)) {
      if (current !== this.#gait || !current) this.#gait = this.#repertoire!.gait(phase)
      if (this.#gait) return this.#gait
    }
    const { loop } = styleOf(reel.entry, request)
    const { rate = 1, time } = request
    const head = new Playhead(reel, loop, rate)
    if (isPlaying(was, head)) return head.seek(was.time)
    if (time !== undefined || !loop) return head.seek(time ?? 0)
    if (!isPlaying(current, head)) return head.seek(reel.from + phase * reel.length)
    return current.reel === reel && current.rate === rate ? current : head.seek(current.time)
  }

  #forget(layer: LayerName): void {
    this.#waiting = this.#waiting.filter((request) => (request.layer ?? 'body') !== layer)
  }

  #start(index: number, action: Action | null, fade = CROSSFADE): void {
    // Until time has passed there is no pose on screen to fade from.
    if (action !== this.#layers[index].current) this.#layers[index].start(action, this.#fresh ? 0 : fade)
  }

  #choose(request: Request): Reel | null {
    const { name, motionIds } = request
    const library = this.#repertoire?.library
    let matches = library?.find(name, motionIds) ?? []
    if (library && name === 'dead' && matches.length === 0) matches = library.find('death', motionIds)
    if (matches.length === 0) {
      const differs = (other: Request): boolean => other.name !== name || other.layer !== request.layer
      if (this.provisional) this.#waiting = [...this.#waiting.filter(differs), request]
      else {
        const known = listNames(
          library!.entries.map((entry) => entry.name),
          40,
        )
        this.host.miss(
          new BacklotError(this.host.owner, `no clip is called ${show(name)}, or means it. The clips are ${known}.`),
        )
      }
      return null
    }
    if (request.turn === undefined && TAKES_TURNS.includes(name)) {
      const key = `${name} ${matches.length} ${matches[0].motionId}`
      request.turn = this.#turns.get(key) ?? 0
      this.#turns.set(key, request.turn + 1)
    }
    return this.#repertoire!.reel(matches[(request.turn ?? 0) % matches.length])
  }
}

const isFading = (layer: Layer): boolean => layer.fading
const isMoving = (layer: Layer): boolean => layer.moving

function isPlaying(action: Action | null | undefined, { reel: { entry }, loop }: Playhead): action is Playhead {
  const other = action?.reel.entry
  return (
    action instanceof Playhead && action.loop === loop && other?.name === entry.name && other.source === entry.source
  )
}

function isGait({ name, loop, hold, onFinish }: Request): boolean {
  const meaning = meaningAskedFor(name)
  return (loop ?? !(hold || onFinish)) && (meaning === 'stand' || meaning === 'walk' || meaning === 'run')
}
