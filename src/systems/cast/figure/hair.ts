import type { Appearance } from '../appearance.js'
import { HAIRSTYLES, type Hairstyle } from './hairstyles.js'
import { hatLine } from './hat.js'
import { closed, creased, type Point, type Sculpt } from './sculpt.js'
import { lookUp } from './shapes.js'
import type { Skull } from './skull.js'
import { Strand, STRANDS } from './strand.js'

/** Shares of the way from the whorl, or from under a hat, to the edge or to where hair starts to hang. */
const ROWS = {
  bare: [0.16, 0.33, 0.49, 0.65, 0.8, 0.94],
  hatted: [0, 0.45, 0.92],
  overHanging: [0.19, 0.38, 0.57, 0.76, 0.95],
} as const
// prettier-ignore
/** Shares of the way down hanging hair, each with a share of its full thickness. */
const FALL = [[0.5, 1], [0.88, 0.85]]
/** Strands to either side of the nose that are a fringe at most, and so show no inside. */
const FRINGE = 5

export const styleOf = ({ hair }: Appearance): Hairstyle | undefined => (hair === 'bald' ? undefined : HAIRSTYLES[hair])

/** The height above which the skull is hidden on both sides, at each bearing. */
export function coverOf(look: Appearance): (bearing: number) => number {
  const edge = styleOf(look)?.edge
  return (bearing) => {
    const hair = edge ? Math.max(lookUp(edge, bearing)[0], lookUp(edge, -bearing)[0]) : Infinity
    return look.hat === 'none' ? hair : Math.min(hair, hatLine(bearing))
  }
}

/** The mass of hair, as one shell carved into locks. */
export function addHair(sculpt: Sculpt, skull: Skull, look: Appearance): void {
  const style = styleOf(look)
  if (!style) return
  const strands = Array.from({ length: STRANDS }, (_, i) => new Strand(skull, style, look, i))
  if (look.sweep < 0) strands.reverse()
  const ring = (each: (strand: Strand) => Point): Point[] => closed(strands.map(each))
  const [hatted, hanging] = [look.hat !== 'none', style.kind === 'hanging']

  // Thick curls round off toward the edge, where other hair ends in a blunt cut.
  const rounding = (share: number): number =>
    style.kind === 'curly' ? Math.sqrt(1 - share ** 5) : share > 0.9 ? 0.72 : 1
  const shares = hatted ? ROWS.hatted.slice(0, hanging ? 2 : 3) : hanging ? ROWS.overHanging : ROWS.bare
  const rows = shares.map((share, row) => ring((strand) => strand.onSkull(share, row, hanging ? 1 : rounding(share))))
  if (!hatted) rows.unshift([strands[0].onSkull(0, 0, 0.85)])
  if (hanging) rows.push(...FALL.map(([share, taper]) => ring((strand) => strand.falling(share, taper))))
  const tips = ring((strand) => strand.tip())
  // Strands crowd together at the whorl, where every third is enough.
  if (!hatted) rows[1] = rows[1].filter((_, i) => i % 3 === 0)
  sculpt.loft([...rows, tips], 'hair')
  if (!hanging) return
  const inside = strands
    .slice(FRINGE, 1 - FRINGE)
    .filter((_, i) => i % 2 === 0)
    .map((strand) => strand.lining())
  sculpt.band(creased(tips.slice(FRINGE, -FRINGE)), inside, 'hair')
}
