import { BacklotError, show } from '../base/errors.js'
import { listNames } from '../rig/boneMap.js'
import type { Announcer } from './events.js'
import { Gait } from './gait.js'
import { Layer } from './layer.js'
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
  /** From 0 to 1: how far into their loops this figure's clips start, so that figures are not in unison. */
  readonly phase: number
  fail(error: Error): void
}

/** Decides what each layer plays: it turns requests into actions, and goes back to the lasting one after a one-off. */
export class Programme {
  readonly #intents = LAYERS.map((): Intent => ({ lasting: null, passing: null }))
  readonly #turns = new Map<string, number>()
  #layers: Layer[] = []
  #repertoire: Repertoire | null = null
  /** While a stand-in plays, a clip that it lacks may yet arrive. */
  provisional = true
  #waiting: Request[] = []
  #fresh = true

  constructor(private readonly host: ProgrammeHost) {}

  get moving(): boolean {
    return this.#layers.some((layer) => layer.moving)
  }

  current(layer: LayerName): Action | null {
    return this.#layers[LAYERS.indexOf(layer)]?.current ?? null
  }

  /** Takes up on another body what was being played. */
  use(repertoire: Repertoire | null, provisional: boolean): void {
    const again = this.#intents.flatMap(({ lasting, passing }) => [lasting, passing === lasting ? null : passing])
    const requests = [...again.filter((request) => request !== null), ...this.#waiting.splice(0)]
    const ended = this.#intents.flatMap(({ lasting, passing }) => (lasting && !passing ? [lasting] : []))
    this.#repertoire = repertoire
    this.provisional = provisional
    this.#layers = repertoire ? LAYERS.map((name) => new Layer(name === 'upper')) : []
    this.#fresh = true
    for (const intent of this.#intents) intent.lasting = intent.passing = null
    this.#resume(0, 0)
    for (const request of requests) this.play(request, ended.includes(request))
  }

  /** Returns the name of the clip that starts, if one does now. `ended` puts a held clip straight in its last pose. */
  play(request: Request, ended = false): string | null {
    const reel = this.#choose(request)
    if (!reel) return null
    const index = LAYERS.indexOf(request.layer ?? (reel.bound.skeletal ? 'body' : 'overlay'))
    const [intent, { current }] = [this.#intents[index], this.#layers[index]]
    const { loop, hold } = styleOf(reel.entry, request)
    if (loop || hold) intent.lasting = request
    intent.passing = loop || (hold && ended) ? null : request
    const unchanged = loop && current instanceof Playhead && current.loop && current.reel === reel
    const action = this.#actionFor(index, request, reel, unchanged ? current.time : undefined)
    if (hold && (ended || request.name === 'dead')) (action as Playhead).seek(Infinity)
    this.#start(index, action, request.fade)
    return action.reel.entry.name
  }

  stop(layer: LayerName, fade: number): void {
    const index = LAYERS.indexOf(layer)
    this.#intents[index].lasting = this.#intents[index].passing = null
    this.#waiting = this.#waiting.filter((request) => (request.layer ?? 'body') !== layer)
    this.#resume(index, fade)
  }

  /** Speed has started or stopped choosing the gait. */
  reconsider(): void {
    const { lasting, passing } = this.#intents[0]
    if (!passing && (!lasting || isGait(lasting))) this.#resume(0, CROSSFADE)
  }

  advance(seconds: number, rate: number, passage: Passage): void {
    const { pose } = this.#repertoire!
    this.#fresh &&= seconds === 0
    pose.reset()
    for (let index = 0; index < this.#layers.length; index++) {
      const layer = this.#layers[index]
      layer.advance(seconds, rate, passage, index === 0)
      layer.sample(pose)
      if (layer.current?.finished && this.#intents[index].passing) this.#finish(index, layer.current)
    }
    pose.write()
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
    if (lasting) this.play({ ...lasting, fade }, true)
    else if (index > 0) this.#start(index, null, fade)
    else
      this.#attempt(() => {
        const reel = repertoire.resting()
        this.#start(0, reel && this.#actionFor(0, { name: 'stand' }, reel), fade)
      })
  }

  #actionFor(index: number, request: Request, reel: Reel, carryOn?: number): Action {
    const { current } = this.#layers[index]
    const gait =
      index === 0 &&
      this.host.driven &&
      isGait(request) &&
      (current instanceof Gait ? current : this.#repertoire!.gait())
    if (gait) return gait
    const { loop } = styleOf(reel.entry, request)
    return new Playhead(reel, loop, request.rate).seek(
      request.time ?? carryOn ?? (loop ? reel.from + this.host.phase * reel.length : 0),
    )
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
      if (this.provisional) this.#waiting = [...this.#waiting.filter((other) => other.name !== name), request]
      else {
        const known = listNames(
          library!.entries.map((entry) => entry.name),
          40,
        )
        this.host.fail(
          new BacklotError(this.host.owner, `no clip is called ${show(name)}, or means it. The clips are ${known}.`),
        )
      }
      return null
    }
    // This comes after whatever is still waiting, which must not take its place later.
    this.#waiting = this.#waiting.filter((other) => (other.layer ?? 'body') !== (request.layer ?? 'body'))
    const key = `${name} ${matches.length} ${matches[0].motionId}`
    const turn = TAKES_TURNS.includes(name) ? (this.#turns.get(key) ?? 0) : 0
    this.#turns.set(key, turn + 1)
    return this.#attempt(() => this.#repertoire!.reel(matches[turn % matches.length]))
  }

  #attempt<T>(work: () => T): T | null {
    try {
      return work()
    } catch (error) {
      if (!(error instanceof BacklotError)) throw error
      this.host.fail(error)
      return null
    }
  }
}

function isGait({ name, loop }: Request): boolean {
  const meaning = meaningAskedFor(name)
  return loop !== false && (meaning === 'stand' || meaning === 'walk' || meaning === 'run')
}
