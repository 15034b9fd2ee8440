import { createStore, type StoreApi } from 'zustand/vanilla'
import { between, refuse } from './refuse.js'

/**
 * Each kind of event, and the fields that it adds to the common ones. Add your own:
 *
 *     declare module 'backlot' {
 *       interface EventKinds { explosion: { debris: number } }
 *     }
 */
export interface EventKinds {
  lightning: object
  gust: object
  impact: object
  /** Something has come too close. The camera flinches. */
  intrusion: object
  /** The camera has begun a manoeuvre. */
  manoeuvre: { manoeuvre: string; side: number; duration: number }
  /** The camera has jumped: to or from a shot, to another location, or because the film was skipped or restarted. */
  cut: object
  /** A `<BandGig>` has played a beat. */
  beat: {
    /** The gig's id. */
    gig: string
    /** The bar, and the beat in it from 0 to 3. */
    bar: number
    beat: number
    song: number
    section: 'intro' | 'verse' | 'chorus' | 'rest'
    bpm: number
  }
  /** A craft of a `<Pursuit>` has come on the scene. */
  unitArrive: UnitFields
  /** A craft has fired at the quarry, which gets out of the way. */
  dodge: UnitFields
  /** A bolt that a craft fired has struck something. */
  shotHit: UnitFields & { target: 'ground' | 'building' | 'craft' }
  /** A craft has blown up. */
  unitCrash: UnitFields
  /** A line for `<Captions>` to show. */
  say: { text: string; speaker?: string }
}

interface UnitFields {
  /** The craft's call sign. */
  unit: string
  /** True for the drone, and false for a support craft. */
  hostile: boolean
}

export type EventKind = keyof EventKinds

interface CommonFields {
  /** Scales the reaction. Default 1. */
  intensity?: number
  /** A direction in world space, such as where it happened as seen from the viewer. */
  dir?: readonly [number, number, number]
  /** Where it happened, in world metres. People near it look, and then scatter. */
  position?: readonly [number, number, number]
  /** Metres from `position` within which it is noticed. Default 15. */
  radius?: number
}

/** Plain data. */
export type WorldEvent<K extends EventKind = EventKind> = {
  [Kind in K]: { kind: Kind } & CommonFields & EventKinds[Kind]
}[K]

/** The event that a subscription to a kind, or to `'*'`, receives. */
export type EventOf<K extends EventKind | '*'> = WorldEvent<K extends EventKind ? K : EventKind>

export interface EventState {
  /** The latest event, and how many there have been. */
  last: WorldEvent | null
  count: number
}

export interface EventBus<Stream> extends Omit<StoreApi<EventState>, 'subscribe'> {
  /** Calls every handler before it returns. One that throws is reported, and does not stop the rest. */
  emit(event: WorldEvent): void
  /** Adds a handler, and returns the function that removes it. `random` depends on the seed and the event alone. */
  subscribe<K extends EventKind | '*'>(kind: K, handler: (event: EventOf<K>, random: Stream) => void): () => void
  /** As on any zustand store. */
  subscribe(listener: (state: EventState, previous: EventState) => void): () => void
}

interface Subscription<Stream> {
  kind: string
  handler: (event: WorldEvent, random: Stream) => void
}

/** Events that one event may set off, one inside the other, and in all. */
const MAX_DEPTH = 64
const MAX_CASCADE = 100_000

function checkVector(owner: string, name: string, value: unknown): void {
  if (value !== undefined && !(Array.isArray(value) && value.length === 3 && value.every(Number.isFinite)))
    refuse(owner, name, value, 'Give [x, y, z].')
}

function checkEvent(event: WorldEvent): void {
  const owner = 'events.emit'
  const { kind, intensity, dir, position, radius } = event ?? {}
  if (typeof kind !== 'string' || !kind || (kind as string) === '*')
    refuse(owner, 'kind', kind, "Give an event such as { kind: 'gust' }.")
  if (intensity !== undefined) between(0, Infinity)(intensity, (fix) => refuse(owner, 'intensity', intensity, fix))
  if (radius !== undefined) between(0, Infinity)(radius, (fix) => refuse(owner, 'radius', radius, fix))
  checkVector(owner, 'dir', dir)
  checkVector(owner, 'position', position)
}

function attempt({ kind }: WorldEvent, handle: () => void): void {
  try {
    handle()
  } catch (error) {
    console.error(`events: a handler of ${JSON.stringify(kind)} threw.`, error)
  }
}

export function createEventBus<Stream>(streamFor: (name: string) => Stream): EventBus<Stream> {
  const store = createStore<EventState>(() => ({ last: null, count: 0 }))
  const subscriptions = new Set<Subscription<Stream>>()
  const emitted = new Map<string, number>()
  const chain: string[] = []
  let cascade = 0
  let runaway: Error | null = null

  function dispatch(event: WorldEvent): void {
    const serial = emitted.get(event.kind) ?? 0
    emitted.set(event.kind, serial + 1)
    attempt(event, () => store.setState(({ count }) => ({ last: event, count: count + 1 })))
    // Over a copy, so that a handler added during an event does not hear it.
    for (const subscription of Array.from(subscriptions)) {
      if (!subscriptions.has(subscription) || (subscription.kind !== event.kind && subscription.kind !== '*')) continue
      // Each handler gets its own copy of the stream, so that adding one shifts no other.
      attempt(event, () => subscription.handler(event, streamFor(`event ${event.kind} ${serial}`)))
    }
  }

  function emit(event: WorldEvent): void {
    checkEvent(event)
    if (chain.length >= MAX_DEPTH || ++cascade > MAX_CASCADE) {
      const kinds = [...new Set(chain)].join(' → ')
      runaway ??= new Error(
        `events.emit: handlers emit each other without end: ${kinds} → ${event.kind}. Break the chain.`,
      )
    }
    if (runaway) return
    chain.push(event.kind)
    try {
      dispatch(event)
    } finally {
      chain.pop()
    }
    if (chain.length > 0) return
    const error = runaway
    runaway = null
    cascade = 0
    if (error) throw error
  }

  function subscribe(
    kind: string | Parameters<typeof store.subscribe>[0],
    handler?: Subscription<Stream>['handler'],
  ): () => void {
    if (typeof kind === 'function') return store.subscribe(kind)
    if (typeof kind !== 'string' || !kind) refuse('events.subscribe', 'kind', kind, 'Give a kind of event, or "*".')
    if (typeof handler !== 'function') refuse('events.subscribe', 'handler', handler, 'Give a function.')
    const subscription = { kind, handler }
    subscriptions.add(subscription)
    return () => void subscriptions.delete(subscription)
  }

  return { ...store, emit, subscribe } as EventBus<Stream>
}
