import { wrap } from '../../../base/math.js'
import type { Side } from '../../../rig/humanoid.js'
import type { Beat } from '../../beat.js'

export const PIECES = ['hat', 'crash', 'ride', 'snare', 'highTom', 'midTom', 'floorTom'] as const

/** What a stick strikes. */
export type Piece = (typeof PIECES)[number]

export interface Hit {
  /** Beats into the phrase. */
  readonly at: number
  readonly piece: Piece
  /** How high the stick is raised for it, from 0 to 1. */
  readonly force: number
}

/** Hits in order, from one at 0 to the same again at the end of the phrase. */
export type Line = readonly Hit[]

const BAR = 4
/** Beats. Each phrase opens on the cymbals, since a hand must set out for them before the next section is known. */
export const PHRASE = 16
/** The beat of a phrase at which the hands leave for the toms, and the left foot takes over the hi-hat. */
export const FILL = 14

function phrase(...hits: [at: number, piece: Piece, force: number][]): Line {
  return hits.map(([at, piece, force]) => ({ at, piece, force })).sort((a, b) => a.at - b.at)
}

function every(step: number, from: number, to: number, piece: Piece, force: (at: number) => number) {
  return Array.from({ length: Math.ceil((to - from) / step) }, (_, i): [number, Piece, number] => {
    const at = from + i * step
    return [at, piece, force(at)]
  })
}

/** The hands play open, the left on the hi-hat and the right on the snare, so that the sticks never cross. */
function write(): Record<'verse' | 'chorus' | 'rest', Record<Side, Line>> {
  const left = phrase(
    [0, 'crash', 1],
    ...every(0.5, 0.5, FILL, 'hat', (at) => (at % 1 ? 0.3 : 0.48)),
    [FILL + 0.25, 'highTom', 0.6],
    [FILL + 0.75, 'highTom', 0.6],
    [FILL + 1.25, 'snare', 0.6],
    [PHRASE, 'crash', 1],
  )
  const right = (...more: Parameters<typeof phrase>): Line =>
    phrase(
      [0, 'ride', 1],
      ...every(2, 1, PHRASE, 'snare', () => 1),
      ...more,
      [FILL, 'midTom', 0.7],
      [FILL + 0.5, 'midTom', 0.6],
      [FILL + 1.5, 'floorTom', 0.7],
      [PHRASE, 'ride', 1],
    )
  const ready = (piece: Piece): Line => phrase([0, piece, 1], [BAR, piece, 1])
  return {
    verse: { left, right: right() },
    chorus: { left, right: right(...every(BAR, BAR, PHRASE, 'ride', () => 0.8)) },
    // A song ends on a bar's first beat, and the next may start on any.
    rest: { left: ready('crash'), right: ready('ride') },
  }
}

const LINES = /* @__PURE__ */ write()

export const lineOf = ({ section }: Beat, side: Side): Line => LINES[section === 'intro' ? 'verse' : section][side]

/** Beats into a line. */
export const placeIn = (line: Line, beat: Beat): number =>
  wrap(beat.beats - beat.sectionStart, line[line.length - 1].at)

/** The index of the last hit at or before a place in a line. */
export function lastHit(line: Line, place: number): number {
  let i = 0
  while (i < line.length - 2 && line[i + 1].at <= place) i++
  return i
}

/** Beats since a hand last struck a piece, or `Infinity`. */
export function sinceStruck(beat: Beat, side: Side, piece: Piece): number {
  const line = lineOf(beat, side)
  const place = beat.section === 'rest' ? beat.beats - beat.sectionStart : placeIn(line, beat)
  for (let i = lastHit(line, place); i >= 0; i--) if (line[i].piece === piece) return Math.max(place - line[i].at, 0)
  return Infinity
}
