import { wrap } from '../base/math.js'
import type { OpeningSpan } from './plan.js'

const DAY = 24
const WEEK = 7
/** A span that starts before this hour belongs to the night before. */
const SMALL_HOURS = 4

/** Whether a place is open at an hour from midnight on a day counted from Monday, 0. Both wrap. */
export function isOpen(hours: readonly OpeningSpan[], hour: number, day: number): boolean {
  const now = wrap(hour, DAY)
  const today = wrap(Math.floor(day), WEEK)
  for (let i = 0; i < hours.length; i++) {
    const { open, close, days } = hours[i]
    const overnight = close <= open
    if (now >= open && (overnight || now < close) && (!days || days.includes(today))) return true
    if (overnight && now < close && (!days || days.includes((today + WEEK - 1) % WEEK))) return true
  }
  return false
}

/** Whether it closes after midnight on some night. What is open round the clock, as a home is, does not. */
export function closesLate(hours: readonly OpeningSpan[]): boolean {
  return hours.some(({ open, close, days }) => {
    if (days?.length === 0 || wrap(close - open, DAY) === 0) return false
    return close > 0 && (close < open || (open < SMALL_HOURS && close <= 2 * SMALL_HOURS))
  })
}
