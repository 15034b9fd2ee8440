import type { Spot } from '../../plan/plan.js'
import type { Guest } from '../../world/townspeople.js'
import { check } from '../context.js'

export interface QueueOptions {
  /** `[x, z]` corners, in world metres, of the ground that it stands on. Default: along the venue's frontage. */
  zone?: readonly Spot[]
  /** Seconds between admissions, or `Infinity` to leave them to `admitOne()`. Default: 8 to 14, and 18 to 30 while the focus is in a full house. */
  interval?: number
}

export interface EntranceOptions {
  /** The queue outside a venue in a town, or `false` for none. Default true. Live. */
  queue?: boolean | QueueOptions
  /** Hears of each person who is let in from the queue, whether by `admitOne()` or in their turn. Live. */
  onAdmit?: (guest: Guest) => void
}

/** The queue that is asked for, checked, or `null` for none. */
export function queueOf({ queue = true, onAdmit }: EntranceOptions): QueueOptions | null {
  check.callback('onAdmit', onAdmit)
  if (typeof queue === 'boolean') return queue ? {} : null
  if (typeof queue !== 'object' || !queue || Array.isArray(queue))
    check.refuse('queue', queue, 'Give true, false or { zone, interval }.')
  const { zone, interval } = queue
  if (interval !== undefined && interval !== Infinity) check.number('queue.interval', interval, { above: 0 })
  if (zone === undefined) return { interval }
  if (!Array.isArray(zone) || zone.length < 3) check.refuse('queue.zone', zone, 'Give three or more [x, z] corners.')
  const corners = zone.map((corner, i): Spot => {
    const [x, z] = check.numbers(`queue.zone[${i}]`, corner, ['x', 'z'])
    return [x, z]
  })
  return { zone: corners, interval }
}
