import { POSITIVE, type Check } from '../../base/check.js'
import { checkPoint, type Point } from '../../base/objectRef.js'

/** One value, or from the first to the second over the shot. */
export type Span = number | readonly [from: number, to: number]

export const endsOf = (span: Span | undefined, usual: readonly [number, number]): readonly [number, number] =>
  span === undefined ? usual : typeof span === 'number' ? [span, span] : span

export const SHOT_KINDS = ['orbit', 'dolly', 'crane', 'follow', 'frame', 'approach'] as const

export type ShotKind = (typeof SHOT_KINDS)[number]

export interface Shot {
  kind: ShotKind
  /** A point, an object, a ref, or the name of a subject. Default: the player, else what lies ahead. */
  subject?: Point | string
  /** Metres round the subject that should be in the picture. The defaults below follow from it. Default 1.5, or a named subject's own. */
  size?: number
  /** Radians about Y from the subject to the camera. At 0 it is toward +Z, or for `follow` behind. Default: a side with a clear view. */
  bearing?: Span
  /** Metres from the subject on the level, and over it. For `approach`: along its way, negative past it, and over the ground. */
  distance?: Span
  height?: Span
  /** Where the subject stands in the picture, from −1 to 1 rightward and upward. Default: the middle, or for `frame` on a third. */
  offset?: readonly [x: number, y: number]
  /** Vertical degrees. Default: the camera's own. */
  fov?: number
  /** Seconds. Default 8. */
  duration?: number
  /** Whether it stays after that, until another shot or a `release`. An orbit goes on turning. Default false. */
  hold?: boolean
  /** Seconds that it takes to come in, and to go again. With 0 it cuts. Default 1.5. */
  blend?: number
}

export const USUAL_SHOT = { duration: 8, blend: 1.5, size: 1.5 } as const

const FIELDS = [
  'kind',
  'subject',
  'size',
  'bearing',
  'distance',
  'height',
  'offset',
  'fov',
  'duration',
  'hold',
  'blend',
]

/** @param path What its fields' names follow. */
export function checkShot(check: Check, path: string, shot: Shot): Shot {
  check.fields(path.slice(0, -1) || 'the shot', shot, FIELDS)
  const { kind, subject, size = 1, offset = [0, 0], fov = 50, duration = 1, hold = false, blend = 0 } = shot
  check.oneOf(`${path}kind`, kind, SHOT_KINDS)
  if (subject !== undefined && typeof subject !== 'string') checkPoint(check, `${path}subject`, subject)
  for (const name of ['bearing', 'distance', 'height'] as const) {
    const { [name]: span = 1 } = shot
    const ends = Array.isArray(span) ? check.numbers(path + name, span, ['from', 'to']) : [span]
    for (const end of ends) check.number(path + name, end, name === 'distance' && kind !== 'approach' ? POSITIVE : {})
  }
  check.number(`${path}size`, size, POSITIVE)
  check.numbers(`${path}offset`, offset, ['x', 'y'])
  check.number(`${path}fov`, fov, { min: 1, max: 170 })
  check.number(`${path}duration`, duration, POSITIVE)
  check.flag(`${path}hold`, hold)
  check.number(`${path}blend`, blend, { min: 0 })
  return shot
}
