import { WEATHER_KINDS, type WeatherKind } from '../../../stores/weather.js'
import { POSITIVE, UNIT, type Check, type NumberRange } from '../../base/check.js'
import { SHOT_KINDS, type ShotKind } from '../shots/shot.js'
import { checkSpeed, type Speed } from '../speed.js'
import { checkVersioned } from './itinerary.js'

type Range = readonly [least: number, most: number]

/** How likely each is, against the others. */
export type Odds<Name extends string = string> = Readonly<Partial<Record<Name, number>>>

/** What one part of the arc is made of. */
export interface Act {
  /** How many beats it has, and the seconds of each. */
  beats: Range
  duration: Range
  /** At its first beat and at its last. Default: threat is left alone. */
  threat?: readonly [first: number, last: number]
  speed?: Speed
  /** What the weather turns to as it opens. Default: it is left alone. */
  weather?: Odds<WeatherKind>
  /** `'flight'` is the location's own camera. Default: only that. */
  shots?: Odds<ShotKind | 'flight'>
  /** How many cues a beat has, and what they may be. Manoeuvres are played only in flight. */
  cues?: Range
  manoeuvres?: Odds
  events?: Odds
  /** The chance, from 0 to 1, that it opens by going to another location. Default 0. */
  travel?: number
}

/** The rules that a film is composed by, as plain JSON. */
export interface Grammar {
  version: 1
  /** The acts in their order, which goes round without end. */
  arc: readonly string[]
  acts: Readonly<Record<string, Act>>
}

/** The grammar that a film has unless it is given another. */
export const DEFAULT_GRAMMAR: Grammar = {
  version: 1,
  arc: ['calm', 'pursuit', 'climax', 'relief'],
  acts: {
    calm: {
      beats: [2, 3],
      duration: [8, 13],
      threat: [0, 0.1],
      shots: { flight: 4, orbit: 1, crane: 1, dolly: 1 },
      cues: [0, 1],
      manoeuvres: { bank: 2, climb: 1 },
      events: { gust: 1 },
      travel: 0.6,
    },
    pursuit: {
      beats: [2, 3],
      duration: [7, 10],
      threat: [0.3, 0.5],
      speed: 1.6,
      cues: [2, 3],
      manoeuvres: { bank: 3, dive: 2, climb: 1 },
      events: { intrusion: 3 },
      travel: 1,
    },
    climax: {
      beats: [1, 2],
      duration: [7, 9],
      threat: [0.7, 0.85],
      speed: 2.2,
      cues: [3, 4],
      manoeuvres: { roll: 3, dive: 1, bank: 1 },
      events: { impact: 2, intrusion: 2 },
    },
    relief: {
      beats: [1, 2],
      duration: [8, 12],
      threat: [0.1, 0],
      speed: 0.7,
      shots: { crane: 2, orbit: 2, flight: 1 },
    },
  },
}

/** The autopilot's, which leaves threat and events to the app. */
export const SIGHTSEEING: Grammar = {
  version: 1,
  arc: ['cruise', 'view'],
  acts: {
    cruise: { beats: [2, 3], duration: [10, 15], cues: [0, 1], manoeuvres: { bank: 3, climb: 1, dive: 1 } },
    view: { beats: [1, 1], duration: [7, 10], shots: { orbit: 2, crane: 2, dolly: 1 } },
  },
}

const MOST = { acts: 100, beats: 100, cues: 100 } as const

function checkAct(check: Check, path: string, act: Act): void {
  check.fields(path, act, [
    'beats',
    'duration',
    'threat',
    'speed',
    'weather',
    'shots',
    'cues',
    'manoeuvres',
    'events',
    'travel',
  ])
  const pair = (name: 'beats' | 'duration' | 'threat' | 'cues', range: NumberRange): void => {
    const ends = check.numbers(`${path}.${name}`, act[name], name === 'threat' ? ['first', 'last'] : ['least', 'most'])
    ends.forEach((end, i) => check.number(`${path}.${name}[${i}]`, end, range))
    if (name !== 'threat' && ends[0] > ends[1]) check.refuse(`${path}.${name}`, ends, 'Give the least first.')
  }
  pair('beats', { min: 1, max: MOST.beats, integer: true })
  pair('duration', POSITIVE)
  if (act.threat !== undefined) pair('threat', UNIT)
  if (act.cues !== undefined) pair('cues', { min: 0, max: MOST.cues, integer: true })
  checkSpeed(check, `${path}.speed`, act.speed ?? 1)
  check.number(`${path}.travel`, act.travel ?? 0, UNIT)
  for (const name of ['shots', 'weather', 'manoeuvres', 'events'] as const) {
    const odds = check.fields(
      `${path}.${name}`,
      act[name] ?? {},
      name === 'shots' ? ['flight', ...SHOT_KINDS] : name === 'weather' ? WEATHER_KINDS : undefined,
    )
    for (const [key, weight] of Object.entries(odds)) check.number(`${path}.${name}.${key}`, weight, { min: 0 })
  }
}

/** Returns the same object if it is a grammar, and otherwise names the first field that is wrong. */
export function checkGrammar(check: Check, grammar: unknown): Grammar {
  const fields = checkVersioned(check, 'grammar', grammar, ['arc', 'acts'])
  const acts = check.fields('grammar.acts', fields.acts)
  const arc = check.list('grammar.arc', fields.arc, MOST.acts)
  if (arc.length === 0) check.refuse('grammar.arc', arc, 'Give one or more acts.')
  arc.forEach((name, i) => check.oneOf(`grammar.arc[${i}]`, name, Object.keys(acts)))
  for (const [name, act] of Object.entries(acts)) checkAct(check, `grammar.acts.${name}`, act as Act)
  return grammar as Grammar
}
