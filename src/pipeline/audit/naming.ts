import { show } from '../../systems/base/errors.js'
import { ownName, readName } from '../../systems/retarget/meaning.js'
import { warning, type Fault } from './report.js'

/** The words that people misspell, and those that no other word holds by chance. */
const PLAIN =
  'idle stand walk walking run running jump dance attack punch slash cast spell wound hurt damage death dying dead'.split(
    ' ',
  )
const TELLING = ['attack', 'idle', 'walk', 'death', 'jump']
/** In a shorter word, one letter in place of another makes too many real words: wall, cart, deal. */
const LONG = 5
/** A longer run of absent numbers is a scheme, and no gap. */
const LONGEST_GAP = 3

/** Whether one slip after the first letter makes a word of another: a letter dropped, added, swapped or changed. */
function isSlip(word: string, key: string): boolean {
  let at = 0
  while (at < key.length && word[at] === key[at]) at++
  if (at === 0) return false
  const [rest, due] = [word.slice(at), key.slice(at)]
  return (
    (key.length > 3 && rest === due.slice(1)) ||
    (rest.slice(1) === due && (key.length >= LONG || rest[0] === word[at - 1])) ||
    rest === due[1] + due[0] + due.slice(2) ||
    (key.length >= LONG && rest.slice(1) === due.slice(1))
  )
}

/** For a clip with no meaning: the name that would have one. */
export function findNearMiss(name: string): Fault[] {
  const own = ownName(name)
  for (const { 0: found, index } of own.matchAll(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)) {
    const word = found.toLowerCase()
    if (readName(word, false).meaning) continue
    const slip = PLAIN.find((key) => isSlip(word, key))
    const glued = TELLING.find((key) => word.startsWith(key) || word.endsWith(key))
    const mended = slip ?? (glued && (word.startsWith(glued) ? word.replace(glued, '$&_') : word.replace(glued, '_$&')))
    if (!mended) continue
    const better = own.slice(0, index) + found[0] + mended.slice(1) + own.slice(index + found.length)
    const { meaning } = readName(better, false)
    if (meaning) return [warning('near-miss', `Its name means nothing. ${show(better)} would mean "${meaning}".`, name)]
  }
  return []
}

/** Clips that are numbered or lettered, with some left out between them. */
export function findSkipped(names: readonly string[]): Fault[] {
  const series = new Map<string, { stem: string; mark: string; places: number[] }>()
  for (const name of names) {
    const [, stem, mark] = /^(.*\D)(\d{1,4})$/s.exec(name) ?? /^(.+[_ .-])([A-E])$/s.exec(name) ?? []
    if (!stem) continue
    const lettered = Number.isNaN(Number(mark))
    const key = `${lettered}${stem.toLowerCase()}`
    if (!series.has(key)) series.set(key, { stem, mark, places: [] })
    series.get(key)!.places.push(lettered ? mark.charCodeAt(0) : Number(mark))
  }
  return [...series.values()].flatMap(({ stem, mark, places }) => {
    const spell = (place: number): string =>
      Number.isNaN(Number(mark))
        ? String.fromCharCode(place)
        : `${place}`.padStart(mark[0] === '0' ? mark.length : 0, '0')
    const skipped = places
      .sort((a, b) => a - b)
      .flatMap((place, i) => {
        const length = (places[i + 1] ?? place) - place - 1
        return length > LONGEST_GAP ? [] : Array.from({ length }, (_, k) => show(stem + spell(place + k + 1)))
      })
    return skipped.length > 0 ? [warning('gap', `A series of its clips skips ${skipped.join(', ')}.`)] : []
  })
}
