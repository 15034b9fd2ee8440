import { createStore, type StoreApi } from 'zustand/vanilla'
import { accept, between, orNull, type Rule } from './refuse.js'

/** What threat and envelopes can multiply. `light` is the sky's light, which lightning raises. */
export const CHANNELS = ['fog', 'bloom', 'aberration', 'vignette', 'wind', 'light'] as const

export type Multipliers = Record<(typeof CHANNELS)[number], number>

/** The multipliers at one level of threat. One that is left out is 1. */
export interface ThreatRow extends Partial<Multipliers> {
  at: number
}

export const THREAT_TABLE: readonly ThreatRow[] = [
  { at: 0 },
  { at: 0.5, fog: 2.5, bloom: 1.3, aberration: 2, vignette: 1.5, wind: 1.35 },
  { at: 1, fog: 8, bloom: 2, aberration: 5, vignette: 2.4, wind: 2.1 },
]

export interface ThreatValues {
  /** The level to move to, from 0 to 1. */
  target: number
  /** The most that the level moves in a second. */
  rate: number
  /** With a number, the level follows a seeded arc of calm, build-up and release, about that many seconds long. */
  arc: number | null
  /** The most that the events of a pursuit raise the level to, over a lower target. With 0 they leave it alone. */
  alarm: number
  /** With a number, the level is that at once, whatever else is set. */
  pinned: number | null
  /** Rows in rising order of `at`. Levels between two rows are interpolated. */
  table: readonly ThreatRow[]
}

export interface ThreatState extends ThreatValues {
  /** The level, published about ten times a second while it moves. `world.conductor.threat` has it for each step. */
  level: number
  /** Changes some values. One bad value refuses the whole change. */
  set(values: Partial<ThreatValues>): void
}

export type ThreatStore = StoreApi<ThreatState>

const table: Rule = (rows, no) => {
  const valid = (row: ThreatRow, i: number, all: ThreatRow[]): boolean =>
    row?.at >= 0 &&
    row.at <= 1 &&
    (i === 0 || row.at > all[i - 1].at) &&
    Object.entries(row).every(
      ([name, value]) => [...CHANNELS, 'at'].includes(name) && Number.isFinite(value) && value >= 0,
    )
  if (Array.isArray(rows) && rows.length > 0 && rows.every(valid)) return rows
  return no(`Give rows of { at, ${CHANNELS.join(', ')} }, with "at" rising within 0 to 1 and no negative number.`)
}

export function createThreatStore(): ThreatStore {
  const rules = {
    target: between(0, 1),
    rate: between(0.001, Infinity),
    arc: orNull(between(1, Infinity)),
    alarm: between(0, 1),
    pinned: orNull(between(0, 1)),
    table,
  }
  return createStore<ThreatState>((setState) => ({
    target: 0,
    rate: 0.2,
    arc: null,
    alarm: 0.55,
    pinned: null,
    table: THREAT_TABLE,
    level: 0,
    set: (values) => setState(accept<ThreatValues>('threat.set', rules, values)),
  }))
}
