import { posix } from 'node:path'
import { show } from '../../../systems/base/errors.js'

const MOST_LISTED = 24

const slashed = (path: string): string => path.replaceAll('\\', '/')

export const fileNameOf = (path: string): string => posix.basename(slashed(path))

/** A file's path as messages give it. */
export const shown = (path: string): string => show(slashed(path))

/** The path from the recipe to a file that another one names. */
export function beside(file: string, path: string): string {
  const given = slashed(path)
  return /^([a-z]:)?\//i.test(given) ? given : posix.join(posix.dirname(slashed(file)), given)
}

export function listed(names: Iterable<string>): string {
  const all = [...new Set(names)].filter(Boolean)
  const more = all.length > MOST_LISTED ? ` and ${all.length - MOST_LISTED} more` : ''
  return all.slice(0, MOST_LISTED).map(show).join(', ') + more || 'none'
}

/** What is left of a name after tools have changed its case, its punctuation and the Unicode form of its letters. */
export function looseName(name: string): string {
  return name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_.:|[\]/-]/g, '')
}
