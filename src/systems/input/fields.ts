import type { Check } from '../base/check.js'

/** The entries of a plain object, which may have only the `known` fields if those are given. */
export function entriesOf(check: Check, name: string, value: unknown, known?: readonly string[]): [string, unknown][] {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) check.refuse(name, value, 'Give an object.')
  const entries = Object.entries(value).filter(([, entry]) => entry !== undefined)
  if (known) for (const [field] of entries) check.oneOf(`a field of ${name}`, field, known)
  return entries
}

export function listOf(check: Check, name: string, value: unknown): unknown[] {
  return Array.isArray(value) ? value : check.refuse(name, value, 'Give an array.')
}

export function keyCode(check: Check, name: string, value: unknown): string {
  if (typeof value === 'string' && /^[A-Z]\w+$/.test(value)) return value
  return check.refuse(name, value, 'Give a physical key code, such as "KeyW" or "Space".')
}

export function buttonNumber(check: Check, name: string, value: unknown): number {
  return check.number(name, value, { min: 0, integer: true })
}
