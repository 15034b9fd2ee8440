import { Check, type NumberRange } from '../base/check.js'
import { isCssColor } from '../base/color.js'
import { AREA_KINDS, PLACE_KINDS, ROOFS, STREET_KINDS, type OpeningSpan, type Spot, type TownPlan } from './plan.js'
import { boundsOf, distance } from './polygon.js'

export const PLAN_LIMITS = {
  /** Entries in any one list. */
  entries: 200_000,
  /** Corners of one outline or hole. */
  corners: 20_000,
  /** Metres from the origin. */
  reach: 1_000_000,
  /** Metres from one side of the street graph to the other. */
  span: 20_000,
  /** Metres of street in all. */
  streetLength: 1_000_000,
  /** Square metres in the bounds of all squares. */
  squares: 10_000_000,
  /** Metres, of a street or a pavement. */
  width: 100,
} as const

const VERSION = 1
/** Two turns. A larger heading was meant as degrees. */
const MOST_RADIANS = 4 * Math.PI
/** Nodes that all lie closer than this are longitudes and latitudes. */
const LEAST_SPAN = 0.2
const HOUR: NumberRange = { min: 0, max: 24 }

type Fields = Record<string, unknown>

/** Returns the same object if it is a town plan, and otherwise names the first field that is wrong. */
export function checkPlan(plan: unknown, owner: string): TownPlan {
  const check = new PlanCheck(owner)
  if (typeof plan === 'string') check.refuse('plan', plan.slice(0, 40), 'Give a town plan. Parse JSON text first.')
  const fields = check.fields('plan', plan)
  if (fields.type === 'FeatureCollection' && fields.version !== VERSION)
    check.refuse('plan.type', fields.type, 'This is GeoJSON. Make a plan of it with townFromGeoJSON.')
  if (typeof fields.version === 'number' && fields.version > VERSION)
    check.refuse('plan.version', fields.version, `This Backlot reads version ${VERSION}. Upgrade it to read the plan.`)
  if (fields.version !== VERSION) check.refuse('plan.version', fields.version, `Give ${VERSION}.`)
  check.text('plan.name', fields.name)

  const nodes = check.spots('plan.nodes', fields.nodes)
  const streets = check.list('plan.streets', fields.streets)
  streets.forEach((street, i) => checkStreet(check, `plan.streets[${i}]`, street, nodes.length))

  const each = (name: string, visit: (path: string, item: Fields) => void): number => {
    const items = fields[name] === undefined ? [] : check.list(`plan.${name}`, fields[name])
    items.forEach((item, i) => visit(`plan.${name}[${i}]`, check.fields(`plan.${name}[${i}]`, item)))
    return items.length
  }
  const buildings = each('buildings', (path, building) => checkBuilding(check, path, building))
  const ids = new Set<unknown>()
  each('places', (path, place) => {
    if (typeof place.id !== 'string' || ids.has(place.id))
      check.refuse(`${path}.id`, place.id, 'Give text that no other place has.')
    ids.add(place.id)
    checkPlace(check, path, place, buildings)
  })
  each('benches', (path, bench) => {
    check.spot(`${path}.at`, bench.at)
    check.heading(`${path}.facing`, bench.facing)
  })
  each('areas', (path, area) => {
    check.oneOf(`${path}.kind`, area.kind, AREA_KINDS)
    check.shape(path, area)
  })
  for (const name of ['lamps', 'trees']) if (fields[name] !== undefined) check.spots(`plan.${name}`, fields[name])
  checkExtent(check, plan as TownPlan)
  return plan as TownPlan
}

/** Checks of the parts that plans are made of. */
export class PlanCheck extends Check {
  override list(name: string, value: unknown, most: number = PLAN_LIMITS.entries): unknown[] {
    return super.list(name, value, most)
  }

  text(name: string, value: unknown): void {
    if (value !== undefined && typeof value !== 'string') this.refuse(name, value, 'Give text.')
  }

  optional(name: string, value: unknown, range: NumberRange): void {
    if (value !== undefined) this.number(name, value, range)
  }

  heading(name: string, value: unknown): void {
    if (Math.abs(this.number(name, value)) > MOST_RADIANS)
      this.refuse(name, value, 'Give radians, not degrees: 0 faces north, 1.57 west and 3.14 south.')
  }

  index(name: string, value: unknown, list: string, length: number): void {
    if (Number.isInteger(value) && (value as number) >= 0 && (value as number) < length) return
    this.refuse(name, value, `Give an index in ${list}, which has ${length}.`)
  }

  spot(name: string, value: unknown): void {
    if (!isSpot(value)) this.refuse(name, value, `Give [x, z] in metres, within ${PLAN_LIMITS.reach} of the origin.`)
  }

  spots(name: string, value: unknown, most?: number): Spot[] {
    const spots = this.list(name, value, most)
    const wrong = spots.findIndex((spot) => !isSpot(spot))
    if (wrong >= 0) this.spot(`${name}[${wrong}]`, spots[wrong])
    return spots as Spot[]
  }

  shape(name: string, { outline, holes }: Fields): void {
    this.ring(`${name}.outline`, outline)
    if (holes !== undefined)
      this.list(`${name}.holes`, holes).forEach((hole, i) => this.ring(`${name}.holes[${i}]`, hole))
  }

  private ring(name: string, value: unknown): void {
    if (this.spots(name, value, PLAN_LIMITS.corners).length < 3) this.refuse(name, value, 'Give 3 corners or more.')
  }
}

function isSpot(value: unknown): value is Spot {
  return Array.isArray(value) && value.length === 2 && inReach(value[0]) && inReach(value[1])
}

function inReach(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) <= PLAN_LIMITS.reach
}

function checkStreet(check: PlanCheck, path: string, value: unknown, nodes: number): void {
  const { from, to, kind, width, pavement, name } = check.fields(path, value)
  check.index(`${path}.from`, from, 'plan.nodes', nodes)
  check.index(`${path}.to`, to, 'plan.nodes', nodes)
  if (kind !== undefined) check.oneOf(`${path}.kind`, kind, STREET_KINDS)
  check.optional(`${path}.width`, width, { above: 0, max: PLAN_LIMITS.width })
  check.text(`${path}.name`, name)
  if (pavement === undefined) return
  const sides = check.numbers(`${path}.pavement`, pavement, ['left', 'right'])
  for (const i of [0, 1]) check.number(`${path}.pavement[${i}]`, sides[i], { min: 0, max: PLAN_LIMITS.width })
}

function checkExtent(check: PlanCheck, { nodes, streets, areas = [] }: TownPlan): void {
  const { span, streetLength, squares } = PLAN_LIMITS
  const [minX, minZ, maxX, maxZ] = boundsOf(nodes)
  const across = Math.max(maxX - minX, maxZ - minZ)
  if (across > span) check.refuse('The span of plan.nodes', Math.ceil(across), `The limit is ${span} metres.`)
  if (across > 0 && across < LEAST_SPAN)
    check.refuse(
      'The span of plan.nodes',
      Number(across.toPrecision(2)),
      'Give metres. spotFromDegrees converts degrees.',
    )
  const length = streets.reduce((sum, { from, to }) => sum + distance(nodes[from], nodes[to]), 0)
  if (length > streetLength)
    check.refuse('The length of plan.streets', Math.ceil(length), `The limit is ${streetLength} metres.`)
  const paved = areas
    .filter(({ kind }) => kind === 'square')
    .map(({ outline }) => boundsOf(outline))
    .reduce((sum, [west, north, east, south]) => sum + (east - west) * (south - north), 0)
  if (paved > squares)
    check.refuse('The size of the squares in plan.areas', Math.ceil(paved), `The limit is ${squares} square metres.`)
}

function checkBuilding(check: PlanCheck, path: string, building: Fields): void {
  check.shape(path, building)
  check.optional(`${path}.levels`, building.levels, { above: 0, max: 200 })
  check.optional(`${path}.height`, building.height, { above: 0, max: 1000 })
  if (building.roof !== undefined) check.oneOf(`${path}.roof`, building.roof, ROOFS)
  const { color } = building
  if (color !== undefined && !(typeof color === 'string' && isCssColor(color)))
    check.refuse(`${path}.color`, color, 'Give a CSS colour, such as "#e0b886" or "tan".')
}

function checkPlace(check: PlanCheck, path: string, place: Fields, buildings: number): void {
  check.oneOf(`${path}.kind`, place.kind, PLACE_KINDS)
  check.text(`${path}.name`, place.name)
  check.spot(`${path}.door`, place.door)
  check.heading(`${path}.facing`, place.facing)
  if (place.building !== undefined) check.index(`${path}.building`, place.building, 'plan.buildings', buildings)
  check.optional(`${path}.frontage`, place.frontage, { min: 0, max: 1000 })
  if (place.hours !== undefined) checkHours(check.owner, `${path}.hours`, place.hours)
}

/** Returns the same list if it is one of opening spans. */
export function checkHours(owner: string, path: string, hours: unknown): readonly OpeningSpan[] {
  const check = new PlanCheck(owner)
  check.list(path, hours).forEach((value, i) => {
    const span = `${path}[${i}]`
    const { open, close, days } = check.fields(span, value)
    check.number(`${span}.open`, open, HOUR)
    check.number(`${span}.close`, close, HOUR)
    if (days === undefined) return
    for (const [d, day] of check.list(`${span}.days`, days).entries())
      check.number(`${span}.days[${d}]`, day, { min: 0, max: 6, integer: true })
  })
  return hours as OpeningSpan[]
}
