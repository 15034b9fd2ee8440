import { Check, POSITIVE } from '../base/check.js'
import type { AnimatorEvents } from './events.js'
import { isLifeless, type Entry } from './library.js'

export const LAYERS = ['body', 'upper', 'overlay'] as const

/** `upper` plays from the waist up, over the body. `overlay` plays over both, on only what its clip has tracks for. */
export type LayerName = (typeof LAYERS)[number]

export interface PlayOptions {
  /** Seconds of crossfade. Default 0.3. */
  fade?: number
  /** Default 1. */
  rate?: number
  /** Default `'body'`, or `'overlay'` for a clip that moves no bone. */
  layer?: LayerName
  /** Default: false for a jump, attack, cast, wound or death, or a way into a posture such as sitting down. */
  loop?: boolean
  /** Whether a clip that plays once stays in its last pose. Default: true for a death, or a way into a posture. */
  hold?: boolean
  /** Seconds into the clip at which to start. */
  time?: number
  /** Motion ids in order of priority. The first that any match has picks the clips that take turns. */
  motionIds?: readonly number[]
  /** Called if the clip plays once, to its end. */
  onFinish?: (event: AnimatorEvents['finish']) => void
}

export interface Request extends PlayOptions {
  name: string
  /** Which of its matches it was given, so that it is the same clip when it is taken up again. */
  turn?: number
}

export const CROSSFADE = 0.3

/** Each request for one of these plays the next match. */
export const TAKES_TURNS: readonly unknown[] = ['attack', 'cast', 'wound']

const INTO_POSTURE = /(sit|lie|kneel|crouch|sleep).*(down|enter)/i
const OUT_OF_POSTURE = /(stand|get).?up|(sit|lie|lying|kneel|crouch|sleep).*exit|revive|resurrect/i

export interface Style {
  loop: boolean
  hold: boolean
  /** Whether it leaves a posture, which must not be gone back to afterwards. */
  rises: boolean
}

export function styleOf(entry: Entry, request: Request): Style {
  const { meaning, name } = entry
  const holds = isLifeless(entry) || (!meaning && INTO_POSTURE.test(name))
  const rises = !meaning && OUT_OF_POSTURE.test(name)
  const once = holds || rises || meaning === 'jump' || TAKES_TURNS.includes(meaning)
  const loop = request.loop ?? !(once || request.hold || request.onFinish)
  return { loop, rises, hold: !loop && (request.hold ?? holds) }
}

export function checkRequest(check: Check, name: string, options: PlayOptions): Request {
  const { fade = CROSSFADE, rate = 1, time = 0, layer = 'body', motionIds = [], onFinish } = options
  if (typeof name !== 'string' || name === '') check.refuse('play', name, 'Give the name or the meaning of a clip.')
  check.number('fade', fade, { min: 0 })
  check.number('rate', rate, POSITIVE)
  check.number('time', time, { min: 0 })
  check.oneOf('layer', layer, LAYERS)
  check.callback('onFinish', onFinish)
  if (!Array.isArray(motionIds) || !motionIds.every(Number.isFinite))
    check.refuse('motionIds', motionIds, 'Give an array of numbers.')
  return { ...options, name }
}
