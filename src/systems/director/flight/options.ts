import { Check, POSITIVE } from '../../base/check.js'
import { checkPoint, type Point } from '../../base/objectRef.js'

export const check = /* @__PURE__ */ new Check('<FlightPath>')

export interface FlightPathOptions {
  /** `[x, y, z]` in world metres, for a spline to go through. Default: it wanders from the seed. Starts again when they differ. */
  points?: readonly (readonly [x: number, y: number, z: number])[]
  /** Whether the spline joins its ends, and is flown for ever. Default false. Starts again. */
  closed?: boolean
  /** From 0 to 1: where it is on the spline, in place of flying by itself. A ref or a function is read in each frame. Live. */
  progress?: number | { readonly current: number } | (() => number)
  /** Metres a second, before the director's speed multiplies it. Default 8, or a `<Megacity>`'s own. Live. */
  pace?: number
  /** The point that it wanders about, as `[x, z]`, and the metres that it roughly stays within. Default: 220 round the origin. Starts again. */
  center?: readonly [x: number, z: number]
  radius?: number
  /** Metres over the ground at which it mostly wanders. Default 3.5. Starts again. */
  height?: number
  /** Chooses where it wanders. Default: the world's seed alone. Starts again. */
  seed?: number | string
  /** Metres that it keeps from the ground and from obstacles. With 0 it flies the spline as it is. Default 1.5. Starts again. */
  clearance?: number
  /** Seconds of flight that it looks ahead by. Default 1.6. Live. */
  lookAhead?: number
  /** What to look at, in place of the way ahead. Live. */
  lookAt?: Point | null
  /** Scales its lean into turns. Default 1. Live. */
  bank?: number
  /** With false it waits where it is, and leaves the camera alone. Default true. Live. */
  enabled?: boolean
  /** Called when it comes to the end of an open spline. Live. */
  onEnd?: () => void
  /** @internal Whether it gives way to any other camera work. */
  fallback?: boolean
}

export type FlightSettings = FlightPathOptions &
  Required<
    Pick<FlightPathOptions, 'closed' | 'center' | 'radius' | 'height' | 'clearance' | 'lookAhead' | 'bank' | 'enabled'>
  >

const MOST_POINTS = 10_000

function checkPoints(points: NonNullable<FlightPathOptions['points']>): FlightPathOptions['points'] {
  const given = check
    .list('points', points, MOST_POINTS)
    .map((point, i) => check.numbers(`points[${i}]`, point, ['x', 'y', 'z']))
  const distinct = given.filter((point, i) => i === 0 || point.some((metres, axis) => metres !== given[i - 1][axis]))
  if (distinct.length < 2) check.refuse('points', points, 'Give two or more that differ.')
  return distinct as [number, number, number][]
}

export function settingsOf(options: FlightPathOptions): FlightSettings {
  const {
    progress,
    pace,
    center = [0, 0],
    radius = 220,
    height = 3.5,
    clearance = 1.5,
    lookAhead = 1.6,
    bank = 1,
  } = options
  const closed = check.flag('closed', options.closed ?? false)
  let points = options.points && checkPoints(options.points)
  if (closed && points && points.length > 2 && String(points[0]) === String(points.at(-1))) points = points.slice(0, -1)
  if (progress !== undefined && !points)
    check.refuse('progress', progress, 'Give points too: a flight that wanders has no end.')
  if (typeof progress !== 'function' && !(progress && typeof progress === 'object'))
    check.number('progress', progress ?? 0)
  if (pace !== undefined) check.number('pace', pace, { min: 0, max: 2000 })
  check.numbers('center', center, ['x', 'z'])
  return {
    ...options,
    points,
    closed,
    center,
    radius: check.number('radius', radius, { min: 30 }),
    height: check.number('height', height, POSITIVE),
    clearance: check.number('clearance', clearance, { min: 0, max: 100 }),
    lookAhead: check.number('lookAhead', lookAhead, { min: 0, max: 10 }),
    lookAt: checkPoint(check, 'lookAt', options.lookAt ?? null),
    bank: check.number('bank', bank),
    enabled: check.flag('enabled', options.enabled ?? true),
    onEnd: check.callback('onEnd', options.onEnd),
    fallback: options.fallback,
  }
}
