import type { FigureLooks } from '../figures/figures.js'
import { checkHours } from '../plan/checkPlan.js'
import type { OpeningSpan, Spot } from '../plan/plan.js'
import type { Seed } from '../world/world.js'
import { MOST_AUDIENCE } from './audience/audience.js'
import type { BandOptions } from './band/band.js'
import { check } from './context.js'
import type { MusicOptions } from './music/options.js'
import type { StageSetOptions } from './set/stageSet.js'
import { queueOf, type EntranceOptions } from './street/options.js'

export interface GigOptions
  extends
    BandOptions,
    MusicOptions,
    EntranceOptions,
    Pick<FigureLooks, 'cast' | 'clips'>,
    Pick<StageSetOptions, 'colors'> {
  /** The id of a place in the town. Default: the enclosing `<Interior>`; else the town's nearest free pub; else outdoors. Rebuilds. */
  venue?: string
  /** World metres: the middle of the front edge of an outdoor stage. It makes the gig an outdoor one. Default `[0, -9]`. Rebuilds. */
  position?: Spot
  /** Radians about Y that the band faces outdoors. Default π, which is toward +Z. Rebuilds. */
  heading?: number
  /** When it is on: `[open, close]` in hours from midnight, or spans as a place has. Default: the venue's hours, or always. Live. */
  hours?: readonly [open: number, close: number] | readonly OpeningSpan[]
  /**
   * How many watch, up to 50,000 or as many as the room holds. Default: 8 in a room and 2,000 outdoors. Live, except that
   * an outdoor stage is built larger from 100, and again from 1,000.
   */
  audience?: number
  /** Chooses the players, the songs and the audience. Default: the venue or the position. Rebuilds. */
  seed?: Seed
  /** Names the gig for `useBeat` and in `beat` events. Default: the venue's id, or `"gig"`. Live. */
  id?: string
  /** Hears of a model or of audio that fails to load. The show goes on. Default: `console.error`. Live. */
  onError?: BandOptions['onError']
}

export const USUAL_AUDIENCE = { room: 8, outdoors: 2000 } as const

export function spansOf({ hours }: GigOptions): readonly OpeningSpan[] | undefined {
  if (hours === undefined) return undefined
  if (!Array.isArray(hours) || typeof hours[0] !== 'number') return checkHours(check.owner, 'hours', hours)
  const [open, close] = check.numbers('hours', hours, ['open', 'close'])
  return checkHours(check.owner, 'hours', [{ open, close }])
}

/** Checks the options that no part of the gig does, or only one that it may never have. */
export function checkOptions(options: GigOptions): void {
  const { venue, position, heading, audience, seed, id } = options
  queueOf(options)
  check.atMostOne({ venue, position })
  if (venue !== undefined && typeof venue !== 'string') check.refuse('venue', venue, "Give a place's id.")
  if (position !== undefined) check.numbers('position', position, ['x', 'z'])
  if (heading !== undefined) check.number('heading', heading)
  if (audience !== undefined) check.number('audience', audience, { min: 0, max: MOST_AUDIENCE, integer: true })
  if (seed !== undefined && typeof seed !== 'string' && !Number.isFinite(seed))
    check.refuse('seed', seed, 'Give a finite number or a string.')
  if (id !== undefined && typeof id !== 'string') check.refuse('id', id, 'Give a string.')
}
