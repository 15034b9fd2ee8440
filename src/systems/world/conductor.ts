import type { EventKind, WorldEvent } from '../../stores/events.js'
import { isCalm, type SettingsStore } from '../../stores/settings.js'
import { CHANNELS, type Multipliers, type ThreatStore } from '../../stores/threat.js'
import { clamp, lerp } from '../base/math.js'
import type { RandomStream } from '../base/random.js'
import { FIXED_STEP, type Clock } from './clock.js'
import { checkEnvelope, isGentle, REACTIONS, SHAPES, type Envelope } from './envelope.js'
import { ThreatArc } from './threatArc.js'
import type { WorldEvents } from './world.js'

interface Playing {
  envelope: Envelope
  gentle: boolean
  intensity: number
  /** NaN until it is first conducted. */
  start: number
}

/** Plays of one envelope that can start together. Events pile up in a hidden tab, and would all land on its return. */
const MAX_BACKLOG = 3

/** What each kind of event adds to the alarm, which runs from 0 to 1, and the seconds in which a full alarm dies away. */
const ALARMS: Partial<Record<EventKind, number>> = { unitArrive: 0.3, dodge: 0.25, shotHit: 0.1, unitCrash: 0.5 }
const ALARM_FADE = 12

/** What the conductor needs of its world. */
interface Surroundings {
  clock: Clock
  threat: ThreatStore
  settings: SettingsStore
  events: WorldEvents
  random(name: string): RandomStream
  invalidate(): void
}

/** The one writer of the multipliers: the threat table's row, plus every envelope that is playing. */
export class Conductor {
  readonly #multipliers = Object.fromEntries(CHANNELS.map((name) => [name, 1])) as Multipliers
  readonly #playing: Playing[] = []
  readonly #reactions = new Set<{ kind: EventKind; envelope: () => Envelope }>()
  readonly #arc: ThreatArc
  #level = 0
  #alarm = 0

  /** @internal */
  constructor(private readonly world: Surroundings) {
    this.#arc = new ThreatArc(world.random('threat'))
    world.events.subscribe('*', (event) => this.#hear(event))
  }

  /** This frame's multipliers. */
  get multipliers(): Readonly<Multipliers> {
    return this.#multipliers
  }

  /** The level of threat in this fixed step. */
  get threat(): number {
    return this.world.threat.getState().pinned ?? this.#level
  }

  /** Whether the next frame may differ from this one. */
  get changing(): boolean {
    const { arc, target, pinned } = this.world.threat.getState()
    const moving = arc !== null || target !== this.#level || this.#alarm > 0
    return this.#playing.length > 0 || (pinned === null && moving)
  }

  /** @internal Whether an envelope has yet to be conducted. */
  get waiting(): boolean {
    return Number.isNaN(this.#playing.at(-1)?.start)
  }

  /** Plays an envelope once. */
  play(envelope: Envelope, intensity = 1): void {
    const backlog = this.#playing.filter((playing) => playing.envelope === envelope && Number.isNaN(playing.start))
    if (backlog.length >= MAX_BACKLOG) return
    this.#playing.push({ envelope: checkEnvelope(envelope), gentle: isGentle(envelope), intensity, start: NaN })
    this.world.invalidate()
  }

  /** Plays an envelope on each event of a kind, in place of the built-in one. Returns the function that stops. */
  react(kind: EventKind, envelope: Envelope | (() => Envelope)): () => void {
    const reaction = { kind, envelope: typeof envelope === 'function' ? envelope : () => envelope }
    checkEnvelope(reaction.envelope())
    this.#reactions.add(reaction)
    return () => void this.#reactions.delete(reaction)
  }

  /** @internal */
  step(): void {
    const { arc, target, rate, pinned, alarm } = this.world.threat.getState()
    this.#alarm = Math.max(this.#alarm - FIXED_STEP / ALARM_FADE, 0)
    const goal = Math.max(arc === null ? target : this.#arc.advance(FIXED_STEP / arc), this.#alarm * alarm)
    this.#level = pinned ?? clamp(goal, this.#level - rate * FIXED_STEP, this.#level + rate * FIXED_STEP)
  }

  /** @internal Works the multipliers out afresh, so that an envelope leaves nothing behind. */
  conduct(): void {
    this.#readTable()
    const { time, delta } = this.world.clock
    const calm = isCalm(this.world.settings.getState())
    for (let i = this.#playing.length - 1; i >= 0; i--) {
      const playing = this.#playing[i]
      const { duration, targets } = playing.envelope
      // It began somewhere in the time that this frame covers, and is seen at least once however short it is.
      if (Number.isNaN(playing.start)) playing.start = time - Math.min(delta, FIXED_STEP, duration / 2)
      const t = (time - playing.start) / duration
      if (t >= 1) this.#playing.splice(i, 1)
      if (t >= 1 || (calm && !playing.gentle)) continue
      const height = this.#heightOf(playing, t)
      for (const name of CHANNELS) this.#multipliers[name] += (targets[name] ?? 0) * height
    }
    for (const name of CHANNELS) this.#multipliers[name] = Math.max(this.#multipliers[name], 0)
  }

  /** @internal */
  publish(): void {
    if (this.world.threat.getState().level !== this.threat) this.world.threat.setState({ level: this.threat })
  }

  /** A shape that throws is reported, and ends its envelope. */
  #heightOf(playing: Playing, t: number): number {
    const { shape = 'decay' } = playing.envelope
    try {
      const height = (typeof shape === 'function' ? shape : SHAPES[shape])(t) * playing.intensity
      return Number.isFinite(height) ? height : 0
    } catch (error) {
      playing.start = -Infinity
      console.error("An envelope's shape threw.", error)
      return 0
    }
  }

  #hear({ kind, intensity = 1 }: WorldEvent): void {
    if (Object.hasOwn(ALARMS, kind)) this.#alarm = Math.min(this.#alarm + ALARMS[kind]! * intensity, 1)
    const own = [...this.#reactions].filter((reaction) => reaction.kind === kind).map(({ envelope }) => envelope())
    const builtIn = Object.hasOwn(REACTIONS, kind) ? [REACTIONS[kind]!] : []
    for (const envelope of own.length > 0 ? own : builtIn) this.play(envelope, intensity)
  }

  #readTable(): void {
    const { table } = this.world.threat.getState()
    const level = this.threat
    let upper = 0
    while (upper < table.length - 1 && table[upper].at < level) upper++
    const from = table[Math.max(upper - 1, 0)]
    const to = table[upper]
    const share = from === to ? 0 : clamp((level - from.at) / (to.at - from.at), 0, 1)
    for (const name of CHANNELS) this.#multipliers[name] = lerp(from[name] ?? 1, to[name] ?? 1, share)
  }
}
