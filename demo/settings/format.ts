import { DEFAULTS, FIELDS, type Field, type Name, type Settings } from './settings.js'

const FORMAT = 'backlot-showcase'
const VERSION = 1
/** Characters of saved bindings. Their contents are checked as they are loaded. */
const LONGEST_BINDINGS = 4000

/** What could be read, and a sentence for each thing that could not. */
export interface Reading {
  settings: Partial<Settings>
  problems: string[]
}

const NAMES = Object.keys(DEFAULTS) as (keyof Settings)[]

const fieldOf = (name: keyof Settings): Field =>
  name === 'bindings' ? { label: 'Bindings', group: 'World', longest: LONGEST_BINDINGS, auto: 'usual' } : FIELDS[name]

/** What a field takes, if a value is not that. */
function wanted(field: Field, value: unknown): string | null {
  if (value === null && field.auto) return null
  if ('options' in field) return field.options.includes(value as string) ? null : `one of ${field.options.join(', ')}`
  if ('longest' in field)
    return typeof value === 'string' && value && value.length <= field.longest
      ? null
      : `1 to ${field.longest} characters`
  const fits = typeof value === 'number' && value >= field.min && value <= field.max
  if (fits && (field.step !== 1 || Number.isInteger(value))) return null
  return `a ${field.step === 1 ? 'whole ' : ''}number from ${field.min} to ${field.max}`
}

function read(source: string, version: unknown, values: Record<string, unknown>): Reading {
  const reading: Reading = { settings: {}, problems: [] }
  if (version !== VERSION)
    return {
      settings: {},
      problems: [`${source}: this page reads version ${VERSION}, not ${JSON.stringify(version)}.`],
    }
  for (const name of NAMES.filter((known) => Object.hasOwn(values, known))) {
    const fix = wanted(fieldOf(name), values[name])
    if (fix)
      reading.problems.push(`${source}: ${name} is ${JSON.stringify(values[name]).slice(0, 40)}, and must be ${fix}.`)
    else Object.assign(reading.settings, { [name]: values[name] })
  }
  return reading
}

const changesOf = (settings: Settings): [string, Settings[keyof Settings]][] =>
  NAMES.filter((name) => settings[name] !== DEFAULTS[name]).map((name) => [name, settings[name]])

/** Only what differs from the defaults is kept. */
export const toText = (settings: Settings): string =>
  JSON.stringify({ format: FORMAT, version: VERSION, settings: Object.fromEntries(changesOf(settings)) })

export function fromText(text: string): Reading {
  const source = 'Saved settings'
  let saved
  try {
    saved = JSON.parse(text.replace(/^\uFEFF/, ''))
  } catch {
    return { settings: {}, problems: [`${source}: they are not JSON.`] }
  }
  if (saved?.format !== FORMAT || typeof saved.settings !== 'object' || !saved.settings)
    return { settings: {}, problems: [`${source}: they are not this page's.`] }
  return read(source, saved.version, saved.settings)
}

/** Writes settings into a query, and leaves its other parameters. */
export function toQuery(settings: Settings, search: string): string {
  const query = new URLSearchParams(search)
  for (const name of ['v', ...NAMES]) query.delete(name)
  query.set('v', String(VERSION))
  for (const [name, value] of changesOf(settings)) query.set(name, String(value))
  return `?${query}`
}

/** `null` for a query that says nothing of settings. One that is typed by hand may leave out its version. */
export function fromQuery(search: string): Reading | null {
  const query = new URLSearchParams(search)
  const given = NAMES.filter((name) => query.has(name))
  if (given.length === 0 && !query.has('v')) return null
  const parsed = (name: keyof Settings, text: string): unknown =>
    name !== 'bindings' && 'min' in FIELDS[name as Name] && text.trim() && Number.isFinite(Number(text))
      ? Number(text)
      : text
  const values = Object.fromEntries(given.map((name) => [name, parsed(name, query.get(name)!)]))
  return read('The link', query.has('v') ? Number(query.get('v')) || query.get('v') : VERSION, values)
}
