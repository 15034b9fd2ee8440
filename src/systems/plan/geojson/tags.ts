import { isRecord } from '../../base/check.js'
import { clamp } from '../../base/math.js'

/** It has no prototype, so any key is safe. Values are trimmed and never empty. */
export type Tags = Readonly<Record<string, string | undefined>>

export function among(value: string | undefined, words: string): boolean {
  return value !== undefined && !value.includes(' ') && ` ${words} `.includes(` ${value} `)
}

export function isSet(value: string | undefined): boolean {
  return value !== undefined && !among(value, 'no false F 0')
}

/** Tags that are packed into one column: an object, its JSON, or the hstore that ogr2ogr writes. */
function unpack(packed: unknown): [string, unknown][] {
  if (isRecord(packed)) return Object.entries(packed)
  if (typeof packed !== 'string') return []
  const pairs = packed.matchAll(/"((?:[^"\\]|\\.)*)"\s*(?:=>|:)\s*"((?:[^"\\]|\\.)*)"/g)
  const unescape = (text: string) =>
    text.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code, plain) => plain ?? String.fromCharCode(parseInt(code, 16)))
  return [...pairs].map(([, key, value]) => [unescape(key), unescape(value)])
}

/** The tag that Geofabrik's `fclass` stands for, by the hundreds of its `code`. */
function keyOfClass(fclass: string, code: number): string {
  if (fclass === 'tree') return 'natural'
  if (fclass === 'park') return 'leisure'
  const group = Math.floor(code / 100)
  if (group === 51 || among(fclass, 'crossing street_lamp')) return 'highway'
  if (group === 61) return 'railway'
  if (group === 25) return 'shop'
  if (group === 72) return 'landuse'
  if (group === 81) return 'waterway'
  if (group === 82) return 'natural'
  return group === 24 ? 'tourism' : 'amenity'
}

/** The tags of a feature, however its exporter laid them out. */
export function tagsOf(properties: unknown): Tags {
  const tags: Record<string, string | undefined> = Object.create(null)
  if (!isRecord(properties)) return tags
  const { tags: nested, other_tags: other, all_tags: all, ...flat } = properties
  for (const [key, value] of [flat, other, all, nested].flatMap(unpack)) {
    const text = typeof value === 'boolean' ? (value ? 'yes' : 'no') : typeof value === 'object' ? '' : `${value ?? ''}`
    if (text.trim()) tags[key] = text.trim()
  }
  const { fclass, code } = tags
  if (fclass === 'building') tags.building ??= tags.type ?? 'yes'
  else if (fclass && code) {
    if (among(fclass, 'reservoir river riverbank dock') && code.startsWith('82')) tags.natural ??= 'water'
    tags[keyOfClass(fclass, Number(code))] ??= fclass.replace(/_grade\d$/, '')
  }
  return tags
}

/** The first number of a value such as `2`, `2,5` or `2;3`, if it is in range. */
export function numberOf(value: string | undefined, min: number, max: number): number | undefined {
  const number = parseFloat(value?.replace(',', '.') ?? '')
  return number >= min && number <= max ? number : undefined
}

const FOOT = 0.3048

/** Metres from `3.5`, `3,5 m`, `80 cm`, `12 ft` or `6'6"`, held to a range. */
export function lengthOf(value: string | undefined, min: number, max: number): number | undefined {
  const [, number, unit, inches] = /^~?(\d*[.,]?\d+)\s*(cm|ft|feet|')?\s*(\d+(?="))?/i.exec(value ?? '') ?? []
  const scale = !unit ? 1 : unit.toLowerCase() === 'cm' ? 0.01 : FOOT
  const metres = parseFloat(number?.replace(',', '.')) * scale + (Number(inches ?? 0) * FOOT) / 12
  return metres > 0 ? clamp(metres, min, max) : undefined
}

/** Whether a thing is out of sight from the street. A negative layer alone only says what passes over what. */
export function isHidden(tags: Tags): boolean {
  return (
    isSet(tags.tunnel) ||
    among(tags.location, 'underground underwater indoor roof rooftop') ||
    isSet(tags.indoor) ||
    parseFloat(tags.level ?? '') < 0
  )
}
