import { Check } from '../base/check.js'
import type { FigureLooks } from '../figures/figures.js'
import type { Layout } from '../plan/layout.js'
import { layOut } from '../plan/layOutPlan.js'
import { planOfStreets, type WalkableStreet } from '../plan/planOfStreets.js'
import { checkAttraction, settingsOf } from './sim/options.js'
import type { Attraction, Behaviour, CrowdArea, PopulationOptions } from './sim/types.js'

export interface CrowdOptions extends FigureLooks {
  /**
   * People at the busiest hour in fair weather, up to 100,000: exactly so many on open ground, and about so many within
   * `radius` on streets. Default: by `density`, or 400 on a square of its own. Rebuilds.
   */
  count?: number
  /** In place of `count`: people to a metre of pavement, or to a m² of an `area`. Rebuilds. */
  density?: number
  /** Open ground to walk on, in world metres. Default: the town's streets, or else a square that suits `count`. Rebuilds. */
  area?: CrowdArea
  /** Lines to walk along, in world metres, for a level of your own. Rebuilds. */
  streets?: readonly WalkableStreet[]
  /** Metres round the focus within which streets are peopled. Default 140. Rebuilds. */
  radius?: number
  /** Keeps the numbers at their peak, whatever the hour and the weather. Default false. Rebuilds. */
  steady?: boolean
  /** Things that people stop to do. Rebuilds. */
  behaviours?: readonly Behaviour[]
  /** Points that people gather round. Live. */
  attractions?: readonly Attraction[]
}

export const check = /* @__PURE__ */ new Check('<Crowd>')

const USUAL_COUNT = 400
/** People to a m² on a square of the crowd's own, and the least metres along its side. */
const SQUARE = { density: 0.14, least: 16 } as const

function squareFor(count: number, density = SQUARE.density as number): CrowdArea {
  const half = Math.max(Math.sqrt(count / (density || SQUARE.density)), SQUARE.least) / 2
  // prettier-ignore
  return { outline: [[-half, -half], [half, -half], [half, half], [-half, half]] }
}

/** Equal for options that give the same simulation. */
export function simulationKey({ count, density, area, streets, radius, steady, behaviours }: CrowdOptions): string {
  const exact = (_: string, value: unknown): unknown => (typeof value === 'number' ? `#${value}` : value)
  return JSON.stringify([count, density, area, streets, radius, steady, behaviours], exact)
}

/** Where the options themselves say to walk, checked. */
export function ownGround({ area, streets }: CrowdOptions): Pick<PopulationOptions, 'area' | 'layout'> | null {
  check.atMostOne({ area, streets })
  if (streets !== undefined) return { layout: layOut(planOfStreets(streets, check.owner)) }
  return area === undefined ? null : { area }
}

/** What to simulate, checked. */
export function populationOptions(
  { count, density, radius, steady, behaviours }: CrowdOptions,
  ground: { area?: CrowdArea; layout?: Layout } | null,
): PopulationOptions {
  const given = { count, density, radius, steady, behaviours }
  settingsOf({ ...given, ...(ground ?? { area: squareFor(0) }) })
  if (ground) return { ...given, ...ground }
  const people = density === 0 ? 0 : (count ?? USUAL_COUNT)
  return { ...given, count: people, density: undefined, area: squareFor(people, density) }
}

export function checkAttractions({ attractions = [] }: CrowdOptions): readonly Attraction[] {
  if (!Array.isArray(attractions)) check.refuse('attractions', attractions, 'Give a list such as [{ at: [0, 0] }].')
  return attractions.map(checkAttraction)
}
