import type { ClipLibrary, Entry } from '../../systems/animator/library.js'
import { TAKES_TURNS } from '../../systems/animator/requests.js'
import { show } from '../../systems/base/errors.js'
import { MEANINGS, ownName, readName, type Meaning } from '../../systems/retarget/meaning.js'
import { findNearMiss, findSkipped } from './naming.js'
import { blocker, warning, type Fault, type Measured } from './report.js'

const COMBAT: readonly unknown[] = ['attack', 'cast', 'wound', 'death', 'dead']

export const ownClips = (library: ClipLibrary): Entry[] => library.entries.filter(({ tier }) => tier === 'own')

/** Whether some request plays a clip: its meaning, with or without its motion id, or its name. */
function isReached(library: ClipLibrary, entry: Entry): boolean {
  const plays = (request: string, ids: number[] = []): boolean => {
    const matches = library.find(request, ids)
    return TAKES_TURNS.includes(request) ? matches.includes(entry) : matches[0] === entry
  }
  const { meaning, motionId, name } = entry
  return (meaning !== null && (plays(meaning) || (motionId !== undefined && plays(meaning, [motionId])))) || plays(name)
}

function checkClip(entry: Entry, reached: boolean): Fault[] {
  const { name, meaning } = entry
  const faults = meaning ? [] : findNearMiss(name)
  if (!reached) {
    const message = 'No request plays it, since another clip answers to its name. Rename it, or give it a motionId.'
    faults.push((COMBAT.includes(meaning) ? blocker : warning)('unreachable', message, name))
  }
  const named = readName(ownName(name), false).meaning
  if (named && !meaning)
    faults.push(warning('unreachable', `Nothing in it moves, so a request for "${named}" passes it by.`, name))
  const { motionId } = entry.open().clip.userData
  if (typeof motionId === 'string')
    faults.push(
      warning('unreachable', `Its motionId is the text ${show(motionId)}, and motionIds picks by numbers.`, name),
    )
  return faults
}

function checkFamilies(library: ClipLibrary, has: (meaning: Meaning) => boolean): Fault[] {
  const faults: Fault[] = []
  const fights = has('attack') || has('cast')
  const lacked = (['wound', 'death'] as const).filter((meaning) => fights && !has(meaning))
  if (lacked.length > 0) faults.push(warning('gap', `It fights, and has no ${lacked.join(' and no ')} clip.`))
  else if (has('dead') && !has('death'))
    faults.push(warning('gap', 'It has a dead pose, and no death that leads to it.'))
  if (!has('walk') && !has('run')) return faults
  for (const meaning of ['stand', 'walk'] as const) {
    if (has(meaning)) continue
    const [other] = library.find(meaning)
    faults.push(
      other?.tier === 'built-in'
        ? warning('stand-in', `It has no ${meaning} clip, so the built-in ${show(other.name)} plays in its place.`)
        : warning('gap', `It travels, and has no ${meaning} clip.`),
    )
  }
  return faults
}

/** Asks the animator's own selector for each of a model's clips. */
export function checkCoverage(library: ClipLibrary): Pick<Measured, 'families' | 'combat'> & { faults: Fault[] } {
  const entries = ownClips(library)
  const families: Measured['families'] = {}
  for (const family of [...MEANINGS, 'other'] as const) {
    const { length } = entries.filter(({ meaning }) => (meaning ?? 'other') === family)
    if (length > 0) families[family] = length
  }
  const reached = new Set(entries.filter((entry) => isReached(library, entry)))
  const combat = entries.filter(({ meaning }) => COMBAT.includes(meaning))
  return {
    families,
    combat: { clips: combat.length, reached: combat.filter((entry) => reached.has(entry)).length },
    faults: [
      ...entries.flatMap((entry) => checkClip(entry, reached.has(entry))),
      ...findSkipped(entries.map(({ name }) => name)),
      ...checkFamilies(library, (meaning) => meaning in families),
    ],
  }
}
