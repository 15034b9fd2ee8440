import type { WeatherKind } from '../../../stores/weather.js'
import { Check } from '../../base/check.js'
import { lerp } from '../../base/math.js'
import { createStream, type RandomStream } from '../../base/random.js'
import type { Seed } from '../../world/world.js'
import type { ShotKind } from '../shots/shot.js'
import { checkGrammar, DEFAULT_GRAMMAR, type Act, type Grammar, type Odds } from './grammar.js'
import { MOST_BEATS, type Cue, type FilmBeat, type Itinerary } from './itinerary.js'

export interface ComposeOptions {
  /** Default 1, as a world's is. */
  seed?: Seed
  /** Their names. The film starts in the first. Default: none, so it stays where it is. */
  locations?: readonly string[]
  grammar?: Grammar
}

/** Seconds that a beat's cues keep from its ends. */
const QUIET = { first: 0.8, last: 1.5 } as const
const INTENSITY = [0.7, 1.2] as const

const rounded = (value: number): number => Math.round(value * 100) / 100

/** Draws by the odds, and not what was drawn last if there is any other. */
function choose(random: RandomStream, odds: Odds, last: string | undefined): string | undefined {
  const all = Object.entries(odds as Record<string, number>).filter(([, weight]) => weight > 0)
  const others = all.length > 1 ? all.filter(([name]) => name !== last) : all
  let left = random.next() * others.reduce((sum, [, weight]) => sum + weight, 0)
  return others.find(([, weight]) => (left -= weight) < 0)?.[0]
}

/**
 * A film's beats, without end. Each act has a random stream of its own.
 *
 * @param mounted Gives the locations that there are as an act opens.
 */
export function* composeBeats(
  { seed = 1, locations = [], grammar = DEFAULT_GRAMMAR }: ComposeOptions,
  mounted = (): readonly string[] => locations,
): Generator<FilmBeat> {
  let location: string | undefined = locations[0]
  const last: { shot?: string; cue?: string } = {}

  const cuesOf = (act: Act, duration: number, flying: boolean, random: RandomStream): Cue[] => {
    const named = (prefix: string, odds: Odds = {}): [string, number][] =>
      Object.entries(odds as Record<string, number>).map(([name, weight]) => [prefix + name, weight])
    const odds = Object.fromEntries([...named('m', flying ? act.manoeuvres : {}), ...named('e', act.events)])
    const count = random.int(...(act.cues ?? [0, 0]))
    const [first, final] = [Math.min(QUIET.first, duration / 4), Math.max(duration - QUIET.last, duration / 2)]
    return Array.from({ length: count }).flatMap((_, i): Cue[] => {
      const at = Math.floor(lerp(first, final, (i + random.range(0, 0.5)) / count) * 100) / 100
      const [intensity, dir] = [rounded(random.range(...INTENSITY)), random.pick([-1, 1])]
      const choice = choose(random, odds, last.cue)
      if (!choice || (choice === last.cue && !flying)) return []
      const kind = (last.cue = choice).slice(1)
      return [choice[0] === 'm' ? { at, manoeuvre: { kind, dir, intensity } } : { at, event: { kind, intensity } }]
    })
  }

  for (let turn = 0; ; turn++) {
    const name = grammar.arc[turn % grammar.arc.length]
    const act = grammar.acts[name]
    const random = createStream(seed, `itinerary ${turn}`)
    const others = mounted().filter((other) => other !== location)
    const travels = random.next() < (act.travel ?? 0) && turn > 0 && others.length > 0
    if (travels) location = random.pick(others)
    const beats = random.int(...act.beats)
    const weather = act.weather && (choose(random, act.weather, undefined) as WeatherKind | undefined)
    for (let i = 0; i < beats; i++) {
      const duration = Math.max(rounded(random.range(...act.duration)), 0.01)
      // A film opens on its location's own camera, and a transition levels off into it.
      const opens = i === 0 && (travels || turn === 0)
      const shot = (last.shot = opens ? 'flight' : (choose(random, act.shots ?? {}, last.shot) ?? 'flight'))
      const cues = cuesOf(act, duration, shot === 'flight', random)
      yield {
        act: name,
        ...(location !== undefined && { location }),
        duration,
        ...(weather && i === 0 && { weather }),
        ...(act.threat && { threat: rounded(lerp(...act.threat, beats > 1 ? i / (beats - 1) : 1)) }),
        ...(act.speed !== undefined && { speed: act.speed }),
        ...(shot !== 'flight' && { shot: { kind: shot as ShotKind } }),
        ...(cues.length > 0 && { cues }),
      }
    }
  }
}

/** The first beats, by default 24, of the film that a `<Film>` with this seed, these locations and this grammar plays. */
export function composeItinerary(options: ComposeOptions & { beats?: number } = {}): Itinerary {
  const check = new Check('composeItinerary')
  const { seed = 1, locations = [], grammar = DEFAULT_GRAMMAR, beats = 24 } = options
  if (typeof seed !== 'string') check.number('seed', seed)
  check.list('locations', locations, MOST_BEATS).forEach((name, i) => check.name(`locations[${i}]`, name))
  const source = composeBeats({ seed, locations, grammar: checkGrammar(check, grammar) })
  const length = check.number('beats', beats, { min: 1, max: MOST_BEATS, integer: true })
  return { version: 1, beats: Array.from({ length }, () => source.next().value) }
}
