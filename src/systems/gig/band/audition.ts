import { appearanceOf, type Appearance } from '../../cast/appearance.js'
import type { Seed } from '../../world/world.js'
import type { Role } from '../stagePlot.js'
import type { BandMember } from './lineUp.js'

/** Candidates for one place, after which the last is taken. */
const CANDIDATES = 60

/** Nobody goes on in shorts. A hem would pass through a stool, a scarf through a strap, and a beard would hide a singing mouth. */
function suits(role: Role, { top, bottom, scarf, beard }: Appearance): boolean {
  if (bottom === 'shorts') return false
  if (role === 'singer') return beard === 'none'
  return top !== 'coat' && (role === 'drums' ? bottom !== 'skirt' : !scarf)
}

const alike = (a: Appearance, b: Appearance): boolean =>
  a.hair === b.hair ||
  a.top === b.top ||
  a.palette.top === b.palette.top ||
  (a.hat !== 'none' && a.hat === b.hat) ||
  (a.beard !== 'none' && a.beard === b.beard)

/** Whether someone would make three in a row who are all masculine, or all feminine. */
const third = (look: Appearance, before: readonly Appearance[]): boolean =>
  before.length > 1 && before.slice(-2).every(({ frame }) => frame < 0.5 === look.frame < 0.5)

/** A seed for each member: a built-in person who is dressed for the part, and looks like nobody before them. */
export function audition(gigSeed: string, members: readonly BandMember[]): Seed[] {
  const chosen: Appearance[] = []
  return members.map(({ role, seed: given }, i) => {
    const nth = members.slice(0, i).filter((other) => other.role === role).length
    for (let candidate = 1; ; candidate++) {
      const seed = `${gigSeed} ${role} ${nth} ${candidate}`
      const look = appearanceOf(seed)
      const fits = suits(role, look) && !third(look, chosen) && !chosen.some((other) => alike(look, other))
      if (!fits && candidate < CANDIDATES) continue
      // Also where a seed is given, so that giving one changes nobody else.
      chosen.push(look)
      return given ?? seed
    }
  })
}
