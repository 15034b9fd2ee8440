import type { OpeningSpan } from '../plan.js'

type Hours = readonly [open: number, close: number]

const DAYS = ['mo', 'tu', 'we', 'th', 'fr', 'sa', 'su']
/** Hours that a place with an open end, such as `20:00+`, stays open. */
const OPEN_END = 6
const SUN: Readonly<Record<string, number>> = { dawn: 5.5, sunrise: 6, sunset: 18, dusk: 18.5 }

const DAY = '(?:mo|tu|we|th|fr|sa|su|ph|sh)'
const DAY_RANGE = `${DAY}(?:-${DAY})?(?:\\[[^\\]]*\\])?`
const TIME = '(?:\\d\\d?(?:[:.]\\d\\d)?(?: ?[ap]m)?|dawn|sunrise|sunset|dusk)'
const SPAN = `${TIME}(?:-${TIME}\\+?|\\+)`
const RULE = `^(${DAY_RANGE}(?:[, ]${DAY_RANGE})*)?:? ?(${SPAN}(?:[, ]${SPAN})*|24/7)? ?(off|closed|open)?$`
/** A rule for part of the year, which the world's clock does not have. */
const DATED = /^(\d{4}\b(?!-\d{4}$)|week\b|easter\b|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?![a-z]))/

function tidy(text: string): string {
  return text
    .toLowerCase()
    .replace(/"[^"]*"/g, '')
    .replace(/\b(mo|tu|we|th|fr|sa|su)(?:n|nday|es?|esday|d|dnesday|u|urs?|ursday|i|iday|t|turday)\b/g, '$1')
    .replace(/[–—−]/g, '-')
    .replace(/\s+/g, ' ')
    .replace(/ ?([-,;]) ?/g, '$1')
}

function hourOf(time: string): number {
  if (Object.hasOwn(SUN, time)) return SUN[time]
  const [hour, minutes = 0] = time.match(/\d+/g)!.map(Number)
  const whole = time.endsWith('m') ? (hour % 12) + (time.endsWith('pm') ? 12 : 0) : hour
  return minutes < 60 && whole <= 48 ? whole + minutes / 60 : NaN
}

function hoursOf(span: string): Hours {
  const [open, close] = span.replace('+', '').split('-').map(hourOf)
  const end = close ?? open + OPEN_END
  return [open, Math.min(end <= open ? end + 24 : end, open + 24)]
}

/** The weekdays of a selector. Holidays, and days such as the first Sunday of a month, are none. */
function daysOf(selector: string): number[] {
  if (/^[ps]h /.test(selector)) return []
  return selector
    .replace(/\[[^\]]*\]/g, '[]')
    .split(/[, ]/)
    .flatMap((range) => {
      const [first, last = first] = range.split('-').map((day) => DAYS.indexOf(day))
      if (first < 0 || last < 0) return []
      return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, step) => (first + step) % 7)
    })
}

function spansOf(week: Hours[][]): OpeningSpan[] {
  const spans = new Map<string, { open: number; close: number; days: Set<number> }>()
  const toMinute = (hour: number) => Math.round(hour * 1e4) / 1e4
  week.forEach((hours, day) => {
    for (const [from, to] of hours) {
      const late = from >= 24 ? 24 : 0
      const open = toMinute(from - late)
      const close = toMinute(to - late > 24 ? (to - late) % 24 : to - late)
      const span = spans.get(`${open}-${close}`) ?? { open, close, days: new Set() }
      spans.set(`${open}-${close}`, span)
      span.days.add(late ? (day + 1) % 7 : day)
    }
  })
  return [...spans.values()].map(({ days, ...span }) => (days.size === 7 ? span : { ...span, days: [...days].sort() }))
}

/** The week that an OpenStreetMap `opening_hours` value describes, or null where it cannot be read. */
export function readOpeningHours(text: string): OpeningSpan[] | null {
  const pattern = new RegExp(RULE)
  const week: Hours[][] = DAYS.map(() => [])
  let opens = false
  let shut = false
  for (const group of tidy(text.split('||')[0]).split(';')) {
    // After a time, a comma before anything but a time starts a rule that adds to the last.
    const rules = group
      .replace(/(\d|\+|[ap]m|off|closed|sunset|dusk),(?!\d|dawn|sunrise|sunset|dusk)/g, '$1;')
      .split(';')
    for (const [index, rule] of rules.map((each) => each.trim()).entries()) {
      if (!rule) continue
      if (DATED.test(rule)) continue
      const match = pattern.exec(rule)
      if (!match) return null
      const [, selector, times, state] = match
      const closed = state === 'off' || state === 'closed'
      const hours: Hours[] = times && times !== '24/7' ? times.match(new RegExp(SPAN, 'g'))!.map(hoursOf) : [[0, 24]]
      if (hours.flat().some(Number.isNaN)) return null
      // Days alone, as in `Mo-Fr "by appointment"`, do not say when.
      if (!times && !state && text.includes('"')) continue
      shut ||= closed && !selector && !times
      for (const day of selector ? daysOf(selector) : DAYS.keys()) {
        if (closed) week[day] = times ? hours.reduce(without, week[day]) : []
        else week[day] = index > 0 ? [...week[day], ...hours] : hours
        opens ||= !closed
      }
    }
  }
  return opens || shut ? spansOf(week) : null
}

function without(hours: Hours[], [from, to]: Hours): Hours[] {
  return hours
    .flatMap(([open, close]): Hours[] => [
      [open, Math.min(close, from)],
      [Math.max(open, to), close],
    ])
    .filter(([open, close]) => open < close)
}
