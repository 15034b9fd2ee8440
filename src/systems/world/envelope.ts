import type { EventKind } from '../../stores/events.js'
import { CHANNELS, type Multipliers } from '../../stores/threat.js'
import { Check, POSITIVE } from '../base/check.js'
import { smoothstep } from '../base/math.js'

/** Each gives a height from 0 to 1 at a share of the duration. */
export const SHAPES = {
  /** At once, then dying away. */
  decay: (t: number): number => (1 - t) ** 2,
  /** Smoothly up and down. */
  swell: (t: number): number => Math.sin(t * Math.PI) ** 2,
  /** Quickly up, level, and slowly down. */
  hold: (t: number): number => smoothstep(0, 0.1, t) * (1 - smoothstep(0.7, 1, t)),
  /** A stroke and a weaker return stroke, as of lightning. */
  flicker: (t: number): number => (1 - t) * (Math.exp(-t * 9) + (t > 0.3 ? Math.exp((0.3 - t) * 7) * 0.9 : 0)),
}

/** A one-shot change to the multipliers. */
export interface Envelope {
  /** Seconds. */
  duration: number
  /** Or a function from the share of the duration that has passed to a height. Default `'decay'`. */
  shape?: keyof typeof SHAPES | ((t: number) => number)
  /** What is added to each multiplier at the full height. */
  targets: Partial<Multipliers>
  /** Whether it plays for someone who wants calm. Default: only a swell or hold of fog and vignette alone does. */
  gentle?: boolean
}

/** The reactions that a world starts with. */
export const REACTIONS: Partial<Record<EventKind, Envelope>> = {
  lightning: { duration: 0.7, shape: 'flicker', targets: { light: 5, bloom: 1.5 } },
  gust: { duration: 4, shape: 'swell', targets: { wind: 1.8 } },
  impact: { duration: 0.8, shape: 'decay', targets: { aberration: 12, vignette: 1.4, bloom: 2.5, wind: 1.5 } },
  unitArrive: { duration: 2.5, shape: 'swell', targets: { wind: 1.2 } },
  dodge: { duration: 0.9, shape: 'swell', targets: { aberration: 3, vignette: 0.6 } },
  shotHit: { duration: 0.45, shape: 'decay', targets: { aberration: 2, bloom: 0.5, wind: 0.8 } },
  unitCrash: { duration: 1.1, shape: 'decay', targets: { aberration: 5, bloom: 0.9, light: 0.4, wind: 2 } },
}

const check: Check = new Check('An envelope')

export function checkEnvelope(envelope: Envelope): Envelope {
  const { duration, shape = 'decay', targets } = envelope ?? {}
  check.number('duration', duration, POSITIVE)
  if (typeof shape !== 'function') check.oneOf('shape', shape, Object.keys(SHAPES))
  if (typeof targets !== 'object' || !targets) check.refuse('targets', targets, 'Give an object such as { bloom: 2 }.')
  for (const [name, amount] of Object.entries(targets))
    check.number(`targets.${check.oneOf('a target', name, CHANNELS)}`, amount)
  return envelope
}

export function isGentle({ gentle, shape, targets }: Envelope): boolean {
  return (
    gentle ??
    ((shape === 'swell' || shape === 'hold') &&
      Object.keys(targets).every((name) => name === 'fog' || name === 'vignette'))
  )
}
