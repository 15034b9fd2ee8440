import { Check } from '../../base/check.js'
import type { Seed } from '../../world/world.js'
import { composeBeats } from '../itinerary/compose.js'
import { checkGrammar, type Grammar } from '../itinerary/grammar.js'
import {
  checkItinerary,
  TRANSITIONS,
  type FilmBeat,
  type Itinerary,
  type TransitionKind,
} from '../itinerary/itinerary.js'

export const check = /* @__PURE__ */ new Check('<Film>')

export interface FilmOptions {
  /** The location to be in. A change goes there. Default: the itinerary decides, starting in the first. Live. */
  location?: string
  /** What to play, or false for nothing. Default: with no `location`, an endless one from the seed. Starts again when it differs. */
  itinerary?: Itinerary | boolean
  /** The rules that the endless one is composed by. Default: `DEFAULT_GRAMMAR`. Starts again when it differs. */
  grammar?: Grammar
  /** How it goes between locations. Under `calm`, or from indoors, a warp is a fade. Default `'warp'`. Live. */
  transition?: TransitionKind
  /** The itinerary waits, and the camera glides to the location's own rig, such as a player's. Afterwards its beat starts again. Default false. Live. */
  intermission?: boolean
  /** Called when a transition has handed the camera back. Live. */
  onArrive?: (location: string) => void
}

export const plays = ({ itinerary, location }: FilmOptions): boolean => Boolean(itinerary ?? location === undefined)

/** @param known What has been checked before, and need not be again. */
export function checkOptions(options: FilmOptions, known: FilmOptions): void {
  const { location, itinerary = true, grammar, transition = 'warp', onArrive } = options
  if (location !== undefined) check.name('location', location)
  if (typeof itinerary !== 'boolean' && itinerary !== known.itinerary) checkItinerary(check, itinerary)
  if (grammar !== undefined && grammar !== known.grammar) checkGrammar(check, grammar)
  check.oneOf('transition', transition, TRANSITIONS)
  check.flag('intermission', options.intermission ?? false)
  check.callback('onArrive', onArrive)
}

/** Refuses a location or a manoeuvre that the film names and the world lacks, before it is due. */
export function checkNames({ itinerary, grammar }: FilmOptions, locations: string[], kinds: string[]): void {
  for (const [i, { location, cues = [] }] of (typeof itinerary === 'object' ? itinerary.beats : []).entries()) {
    const path = `itinerary.beats[${i}]`
    if (location !== undefined) check.oneOf(`${path}.location`, location, locations)
    cues.forEach(
      ({ manoeuvre }, k) => manoeuvre && check.oneOf(`${path}.cues[${k}].manoeuvre.kind`, manoeuvre.kind, kinds),
    )
  }
  for (const [name, { manoeuvres = {} }] of Object.entries(grammar?.acts ?? {}))
    for (const kind of Object.keys(manoeuvres)) check.oneOf(`a key of grammar.acts.${name}.manoeuvres`, kind, kinds)
}

/** @param mounted Gives the names of the locations that there are now. */
export function* beatsOf(
  { itinerary, grammar }: FilmOptions,
  seed: Seed,
  opening: string,
  mounted: () => string[],
): Generator<FilmBeat> {
  let here = opening
  if (typeof itinerary === 'object') {
    const { beats, end = 'loop' } = itinerary
    do yield* beats
    while (end === 'loop')
    if (end === 'stop') return
    here = beats.findLast(({ location }) => location !== undefined)?.location ?? here
  }
  const hereFirst = (a: string, b: string): number => Number(b === here) - Number(a === here)
  yield* composeBeats({ seed, grammar, locations: [here] }, () => mounted().toSorted(hereFirst))
}
