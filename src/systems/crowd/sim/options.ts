import { Check, POSITIVE, UNIT } from '../../base/check.js'
import { BacklotError } from '../../base/errors.js'
import { PLACE_KINDS, type Spot } from '../../plan/plan.js'
import {
  ACTIVITIES,
  type Attraction,
  type Behaviour,
  type CrowdArea,
  type Duration,
  type PopulationOptions,
} from './types.js'

/** The most people that one crowd simulates at once. */
export const MAX_PEOPLE = 100_000

const DEFAULT_RADIUS = 140
const MOST_BEHAVIOURS = 64
/** Square metres. */
const LEAST_AREA = 1
/** Metres across. */
const WIDEST_AREA = 20_000
/** Seconds. */
const LONGEST = 1e6

export const check = /* @__PURE__ */ new Check('<Crowd>')

export type Span = readonly [least: number, most: number]
export type CheckedBehaviour = Required<Behaviour> & { duration: Span }
export type CheckedAttraction = Required<Attraction> & { stay: Span }

export interface Settings extends Pick<PopulationOptions, 'layout' | 'count' | 'density'> {
  area?: Required<CrowdArea>
  radius: number
  steady: boolean
  coarse: boolean
  behaviours: CheckedBehaviour[]
}

export function checkSpot(name: string, value: unknown): Spot {
  const [x, z] = check.numbers(name, value, ['x', 'z'])
  return [x, z]
}

function checkList<T>(name: string, value: readonly T[], fix: string): readonly T[] {
  return Array.isArray(value) ? value : check.refuse(name, value, fix)
}

function checkName(name: string, value: unknown): string {
  return typeof value === 'string' && value ? value : check.refuse(name, value, 'Give a name.')
}

function checkDuration(name: string, value: Duration): Span {
  const [least, most] = Array.isArray(value) ? check.numbers(name, value, ['least', 'most']) : [value, value]
  const first = check.number(name, least, { above: 0, max: LONGEST })
  return [first, check.number(name, most, { min: first, max: LONGEST })]
}

/** Square metres inside a ring. */
export function sizeOf(ring: readonly Spot[]): number {
  const [x, z] = ring[0]
  let twice = 0
  for (let i = 2; i < ring.length; i++)
    twice += (ring[i - 1][0] - x) * (ring[i][1] - z) - (ring[i][0] - x) * (ring[i - 1][1] - z)
  return Math.abs(twice) / 2
}

function checkRing(name: string, ring: readonly Spot[]): Spot[] {
  const fix = 'Give three or more [x, z] corners.'
  const corners = checkList(name, ring, fix).map((corner, i) => checkSpot(`${name}[${i}]`, corner))
  if (corners.length < 3) check.refuse(name, ring, fix)
  if (corners.some(([x, z]) => Math.hypot(x - corners[0][0], z - corners[0][1]) > WIDEST_AREA))
    check.refuse(name, ring, `Keep it within ${WIDEST_AREA} m across.`)
  return corners
}

function checkArea(area: CrowdArea): Required<CrowdArea> {
  if (typeof area !== 'object' || !area || Array.isArray(area)) check.refuse('area', area, 'Give { outline, holes }.')
  const outline = checkRing('area.outline', area.outline)
  if (sizeOf(outline) < LEAST_AREA)
    check.refuse('area.outline', area.outline, `Give corners, in order, round at least ${LEAST_AREA} m².`)
  const holes = checkList('area.holes', area.holes ?? [], 'Give a list of outlines.')
  return { outline, holes: holes.map((hole, i) => checkRing(`area.holes[${i}]`, hole)) }
}

function checkBehaviour(behaviour: Behaviour, i: number, all: readonly Behaviour[]): CheckedBehaviour {
  const own = `behaviours[${i}]`
  if (typeof behaviour !== 'object' || !behaviour) check.refuse(own, behaviour, 'Give { name, clip, chance }.')
  const { name, clip, chance, duration = [4, 10], where = 'anywhere' } = behaviour
  checkName(`${own}.name`, name)
  if (ACTIVITIES.some((activity) => activity === name) || all.slice(0, i).some((other) => other.name === name))
    check.refuse(`${own}.name`, name, 'That name is taken. Give another.')
  return {
    name,
    clip: checkName(`${own}.clip`, clip),
    chance: check.number(`${own}.chance`, chance, UNIT),
    duration: checkDuration(`${own}.duration`, duration),
    where:
      typeof where === 'object' && where
        ? {
            at: checkSpot(`${own}.where.at`, where.at),
            reach: check.number(`${own}.where.reach`, where.reach, POSITIVE),
          }
        : check.oneOf(`${own}.where`, where, ['anywhere', 'window', ...PLACE_KINDS] as const),
  }
}

export function checkAttraction(attraction: Attraction): CheckedAttraction {
  if (typeof attraction !== 'object' || !attraction) check.refuse('the attraction', attraction, 'Give { at: [x, z] }.')
  const { at, reach = 20, share = 0.5, stay = [10, 30], clip = 'idle' } = attraction
  return {
    at: checkSpot("the attraction's at", at),
    reach: check.number("the attraction's reach", reach, POSITIVE),
    share: check.number("the attraction's share", share, UNIT),
    stay: checkDuration("the attraction's stay", stay),
    clip: checkName("the attraction's clip", clip),
  }
}

export function settingsOf(options: PopulationOptions): Settings {
  const { layout, area, count, density, radius = DEFAULT_RADIUS, steady = false, behaviours = [] } = options
  check.atMostOne({ layout, area })
  check.atMostOne({ count, density })
  if (layout === undefined && area === undefined) throw new BacklotError(check.owner, 'give a layout or an area.')
  if (layout !== undefined && !Array.isArray(layout?.walks)) check.refuse('layout', layout, 'Give what layOut returns.')
  if (count !== undefined) check.number('count', count, { min: 0, max: MAX_PEOPLE, integer: true })
  if (density !== undefined) check.number('density', density, { min: 0, max: 4 })
  check.flag('steady', steady)
  const fix = `Give a list of at most ${MOST_BEHAVIOURS}.`
  if (checkList('behaviours', behaviours, fix).length > MOST_BEHAVIOURS) check.refuse('behaviours', behaviours, fix)
  return {
    layout,
    area: area === undefined ? undefined : checkArea(area),
    count,
    density,
    radius: check.number('radius', radius, { min: 32, max: 2000 }),
    steady,
    coarse: options.coarse ?? true,
    behaviours: behaviours.map(checkBehaviour),
  }
}
