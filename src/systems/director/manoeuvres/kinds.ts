import { POSITIVE, type Check } from '../../base/check.js'
import { checkEnvelope, type Envelope } from '../../world/envelope.js'

/** How far a manoeuvre goes at its height, toward the right. `dir: -1` mirrors it. What is left out is 0. */
export interface ManoeuvreKind {
  /** Seconds, unless it is told otherwise. */
  duration: number
  /** Radians: turning right, looking up, and leaning right. */
  yaw?: number
  pitch?: number
  roll?: number
  /** Metres, along the camera's own axes. */
  right?: number
  up?: number
  ahead?: number
  /** The share by which the view widens. */
  widen?: number
  /** Radians of seeded shake. */
  shake?: number
  /** Whole turns about the line of sight. They do not come back, and `intensity` leaves them whole. */
  turns?: number
  /** Played as it starts. */
  envelope?: Envelope
}

type BuiltInKind = 'bank' | 'dive' | 'climb' | 'kick' | 'roll' | 'shake'

export const KINDS = {
  bank: { duration: 3, roll: 0.42, yaw: 0.12, right: 0.7 },
  dive: { duration: 2.6, pitch: -0.3, up: -0.6, ahead: 0.6, widen: 0.14 },
  climb: { duration: 2.8, pitch: 0.28, up: 1.2, widen: -0.05 },
  kick: { duration: 0.55, right: 0.5, roll: 0.13, yaw: 0.06, shake: 0.006 },
  roll: { duration: 2.6, turns: 1, up: 0.6, widen: 0.18 },
  shake: { duration: 0.8, shake: 0.016 },
} as const satisfies Record<BuiltInKind, ManoeuvreKind>

export interface Manoeuvre {
  kind: BuiltInKind | (string & {})
  /** Seconds. Default: the kind's. */
  duration?: number
  /** To the right with a positive number, and to the left with a negative one. Default 1. */
  dir?: number | 'left' | 'right'
  /** Scales it, from 0 to 4. Default 1. */
  intensity?: number
  /** Starts now, over whatever is playing, and not after it. Default false. */
  overlap?: boolean
}

export const MOST_INTENSITY = 4
const AMOUNTS = ['yaw', 'pitch', 'roll', 'right', 'up', 'ahead', 'widen', 'shake'] as const

export function checkKind(check: Check, name: string, kind: ManoeuvreKind): ManoeuvreKind {
  check.fields(name, kind, ['duration', ...AMOUNTS, 'turns', 'envelope'])
  check.number(`${name}.duration`, kind.duration, POSITIVE)
  for (const amount of AMOUNTS) check.number(`${name}.${amount}`, kind[amount] ?? 0)
  check.number(`${name}.turns`, kind.turns ?? 0, { integer: true })
  if (kind.envelope !== undefined) checkEnvelope(kind.envelope)
  return kind
}

/** @param path What its fields' names follow. @param kinds With `null`, any name is a kind. */
export function checkManoeuvre(
  check: Check,
  path: string,
  manoeuvre: Manoeuvre,
  kinds: readonly string[] | null,
): void {
  check.fields(path.slice(0, -1) || 'the manoeuvre', manoeuvre, ['kind', 'duration', 'dir', 'intensity', 'overlap'])
  const { kind, duration, dir = 1, intensity = 1, overlap = false } = manoeuvre
  if (kinds) check.oneOf(`${path}kind`, kind, kinds)
  else check.name(`${path}kind`, kind)
  if (duration !== undefined) check.number(`${path}duration`, duration, POSITIVE)
  if (typeof dir === 'string') check.oneOf(`${path}dir`, dir, ['left', 'right'])
  else check.number(`${path}dir`, dir)
  check.number(`${path}intensity`, intensity, { min: 0, max: MOST_INTENSITY })
  check.flag(`${path}overlap`, overlap)
}
