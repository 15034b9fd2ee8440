import type { WorldEvent } from '../../../stores/events.js'
import { WEATHER_KINDS, type WeatherKind } from '../../../stores/weather.js'
import { Check, POSITIVE, UNIT } from '../../base/check.js'
import { checkManoeuvre, type Manoeuvre } from '../manoeuvres/kinds.js'
import { checkShot, type Shot, type Span } from '../shots/shot.js'
import { checkSpeed, type Speed } from '../speed.js'

export const TRANSITIONS = ['warp', 'fade', 'cut'] as const

export type TransitionKind = (typeof TRANSITIONS)[number]

/** Something that happens some seconds into a beat: a manoeuvre, an event, or both. */
export interface Cue {
  at: number
  manoeuvre?: Manoeuvre
  event?: WorldEvent | { kind: string; [field: string]: unknown }
}

/** One stretch of a film. */
export interface FilmBeat {
  /** Seconds, from when its location has been reached. */
  duration: number
  /** Its part in the arc, such as `'calm'`, `'pursuit'`, `'climax'` or `'relief'`. */
  act?: string
  /** Default: where the film is. */
  location?: string
  /** How it gets there. Default: as the film does. */
  transition?: TransitionKind
  /** The level that threat moves to, from 0 to 1. Default: threat is left alone. */
  threat?: number
  /** The hour, or from the first to the second over the beat, past midnight too. A `<Sky hour>` with no `dayLength` keeps its own. */
  hour?: Span
  /** It lasts until a later beat has another. A `<Weather state>` other than `'auto'` keeps its own. */
  weather?: WeatherKind | { state: WeatherKind; intensity?: number; transition?: number }
  /** Multiplies the director's speed. Default 1. */
  speed?: Speed
  /** It cuts unless it has a `blend`. With no subject it is of any that has a name. Default: the location's own camera. */
  shot?: Omit<Shot, 'subject' | 'hold'> & { subject?: string | readonly [x: number, y: number, z: number] }
  cues?: readonly Cue[]
  /** Anything of your own, for `useFilm` to hand you. */
  data?: unknown
}

/** A film as plain JSON. */
export interface Itinerary {
  version: 1
  beats: readonly FilmBeat[]
  /** After its last beat: start again, stop, or go on with beats from the grammar. Default `'loop'`. */
  end?: 'loop' | 'stop' | 'compose'
}

export const MOST_BEATS = 100_000
const MOST_CUES = 1000

/** Refuses all but an object of this release's version. */
export function checkVersioned(check: Check, name: string, value: unknown, fields: string[]): Record<string, unknown> {
  if (typeof value === 'string') check.refuse(name, value.slice(0, 40), 'Give an object. Parse JSON text first.')
  const { version } = check.fields(name, value)
  if (typeof version === 'number' && version > 1)
    check.refuse(`${name}.version`, version, 'This Backlot reads version 1. Upgrade it to read the file.')
  if (version !== 1) check.refuse(`${name}.version`, version, 'Give 1.')
  return check.fields(name, value, ['version', ...fields])
}

function checkCue(check: Check, path: string, cue: Cue, duration: number): void {
  check.fields(path, cue, ['at', 'manoeuvre', 'event'])
  const { at, manoeuvre, event } = cue
  check.number(`${path}.at`, at, { min: 0, max: duration })
  if (manoeuvre === undefined && event === undefined) check.refuse(path, cue, 'Give it a manoeuvre or an event.')
  if (manoeuvre !== undefined) checkManoeuvre(check, `${path}.manoeuvre.`, manoeuvre, null)
  if (event === undefined) return
  const fields = check.fields(`${path}.event`, event)
  if (check.name(`${path}.event.kind`, fields.kind) === '*') check.refuse(`${path}.event.kind`, '*', 'Give one kind.')
  for (const name of ['intensity', 'radius'])
    if (fields[name] !== undefined) check.number(`${path}.event.${name}`, fields[name], { min: 0 })
  for (const name of ['dir', 'position'])
    if (fields[name] !== undefined) check.numbers(`${path}.event.${name}`, fields[name], ['x', 'y', 'z'])
}

function checkSetting(check: Check, path: string, { hour = 0, weather = 'clear' }: FilmBeat): void {
  for (const end of Array.isArray(hour) ? check.numbers(`${path}.hour`, hour, ['from', 'to']) : [hour])
    check.number(`${path}.hour`, end, { min: 0, max: 24 })
  if (typeof weather !== 'object' || !weather) return void check.oneOf(`${path}.weather`, weather, WEATHER_KINDS)
  check.fields(`${path}.weather`, weather, ['state', 'intensity', 'transition'])
  const { state, intensity = 0, transition = 0 } = weather
  check.oneOf(`${path}.weather.state`, state, WEATHER_KINDS)
  check.number(`${path}.weather.intensity`, intensity, UNIT)
  check.number(`${path}.weather.transition`, transition, { min: 0 })
}

function checkBeat(check: Check, path: string, beat: FilmBeat): void {
  check.fields(path, beat, [
    'duration',
    'act',
    'location',
    'transition',
    'hour',
    'weather',
    'threat',
    'speed',
    'shot',
    'cues',
    'data',
  ])
  checkSetting(check, path, beat)
  const { duration, transition, threat, speed, shot, cues = [] } = beat
  check.number(`${path}.duration`, duration, POSITIVE)
  for (const name of ['act', 'location'] as const)
    if (beat[name] !== undefined) check.name(`${path}.${name}`, beat[name])
  if (transition !== undefined) check.oneOf(`${path}.transition`, transition, TRANSITIONS)
  if (threat !== undefined) check.number(`${path}.threat`, threat, UNIT)
  if (speed !== undefined) checkSpeed(check, `${path}.speed`, speed)
  if (shot !== undefined) checkShot(check, `${path}.shot.`, shot)
  check
    .list(`${path}.cues`, cues, MOST_CUES)
    .forEach((cue, i) => checkCue(check, `${path}.cues[${i}]`, cue as Cue, duration))
}

/** Returns the same object if it is an itinerary, and otherwise names the first field that is wrong. */
export function checkItinerary(check: Check, itinerary: unknown): Itinerary {
  const { beats, end = 'loop' } = checkVersioned(check, 'itinerary', itinerary, ['beats', 'end'])
  const list = check.list('itinerary.beats', beats, MOST_BEATS)
  if (list.length === 0) check.refuse('itinerary.beats', beats, 'Give one or more.')
  list.forEach((beat, i) => checkBeat(check, `itinerary.beats[${i}]`, beat as FilmBeat))
  check.oneOf('itinerary.end', end, ['loop', 'stop', 'compose'])
  return itinerary as Itinerary
}

/** Reads an itinerary from JSON text, or checks one that is parsed. A bad one is refused by its field. */
export function readItinerary(source: unknown): Itinerary {
  const check = new Check('readItinerary')
  if (typeof source !== 'string') return checkItinerary(check, source)
  let parsed: unknown
  try {
    parsed = JSON.parse(source.replace(/^\uFEFF/, ''))
  } catch (error) {
    check.refuse('the text', source.slice(0, 40), `It is not JSON: ${(error as Error).message}`)
  }
  return checkItinerary(check, parsed)
}
