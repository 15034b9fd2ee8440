import { lerp, smoothstep } from '../../base/math.js'
import type { Appearance } from '../appearance.js'
import { cutOf, wearsSkirt, type Cut } from './cuts.js'
import { between, shaded, type BandPaint, type Paint, type Point, type Sculpt } from './sculpt.js'
import { Seam } from './seam.js'
import { addSkirt } from './skirt.js'
import { armHole, FLANK, neckRow, shoulderRows, trunkRow } from './trunk.js'

/** Metres above the ground. */
const HEM = { top: 0.925, belt: 1.0, waist: 1.09, crotch: 0.84 } as const
/** Half the width of a jacket's opening, and of a coat's from the neck down, in metres. */
const OPENING = { jacket: 0.042, coat: [0.034, 0.044, 0.028, 0.003] } as const
/** Metres above the ground at which stripes meet. */
const STRIPES = [1.235, 1.205, 1.17, 1.14, 1.105, 1.075]

export interface Torso {
  armHole: Point[]
  /** Half a row, from which the legs come. */
  bottomRow: Point[]
  /** The paint of a skirt's or a coat's hem, if that is what the bottom row is. */
  skirt?: Paint
  /** The half rows of the top, from the neckline down. */
  rows: Point[][]
}

/** Half the width of the shirt that shows in front, at a row down from the neckline. */
function openingOf({ top }: Appearance, row: number): number | undefined {
  if (top === 'jacket') return OPENING.jacket * lerp(0.85, 1.1, smoothstep(0, 6, row))
  return top === 'coat' || top === 'waistcoat' ? OPENING.coat[row] : undefined
}

/** Ends the top, and gives the height at which it does. */
function addHem(seam: Seam, look: Appearance, { hem, ease, drape }: Cut, grow: (row: Point[]) => void): number {
  const skirt = wearsSkirt(look)
  if (hem === 'loose' || hem === 'ribbed') {
    const y = skirt ? HEM.belt : HEM.top + (1 - look.frame) * 0.025
    if (!skirt && look.pattern !== 'stripes') grow(trunkRow(look, 1.04, ease, drape))
    grow(trunkRow(look, hem === 'loose' ? y : y + 0.045, ease + 0.005, drape))
    if (hem === 'ribbed') seam.crease(0.8).to(trunkRow(look, y, 0.008), ['top', 0.85])
    seam.under(trunkRow(look, y + 0.004, 0), 'top')
    return y
  }
  const y = hem === 'skirted' || skirt ? HEM.waist - 0.02 : lerp(HEM.waist - 0.05, HEM.belt - 0.02, look.frame)
  const snug = look.top === 'coat' ? ease : 0.003
  const belt: Paint = look.top === 'coat' ? ['top', 0.6] : hem === 'tucked' && skirt ? ['bottom', 0.75] : 'leather'
  if (y < 1.04) grow(trunkRow(look, y + 0.06, ease + 0.004, drape))
  grow(trunkRow(look, y + 0.034, snug))
  for (const gathered of seam.row) gathered.shade *= 0.78
  seam
    .crease(1.25)
    .to(trunkRow(look, y, snug + 0.002), belt)
    .crease(0.8)
  return y
}

/** The right half of the clothed trunk, from the neckline to the crotch or to the hem of a skirt. */
export function addTorso(sculpt: Sculpt, look: Appearance): Torso {
  const cut = cutOf(look)
  const shoulders = shoulderRows(look, cut.ease)
  const rows = [neckRow(look, 0.018, -0.004, cut.dip)]
  const seam = new Seam(sculpt, rows[0])
  const grow = (row: Point[], cloth: Paint = 'top'): void => {
    const opening = openingOf(look, rows.length)
    if (opening) row[1] = between(row[0], row[1], opening / row[1].at.x)
    const holed = row === shoulders[1] || row === shoulders[2]
    const paint: BandPaint = (column) => {
      if (holed && (column === FLANK - 1 || column === FLANK)) return null
      return opening && column === 0 ? shaded('shirt', 0.9) : cloth
    }
    seam.to(row, paint)
    rows.push(row)
  }

  for (const row of shoulders) grow(row)
  const striped = look.pattern === 'stripes'
  const belted = cut.hem === 'tucked' || cut.hem === 'skirted'
  const heights = striped ? STRIPES.slice(0, belted ? 4 : 6) : belted ? [1.19] : [1.19, 1.11]
  heights.forEach((y, i) => grow(trunkRow(look, y, cut.ease, cut.drape), striped && i % 2 === 1 ? 'shirt' : 'top'))
  const end = addHem(seam, look, cut, grow)

  const skirt = cut.hem === 'skirted' ? 'top' : wearsSkirt(look) ? 'bottom' : undefined
  if (skirt) addSkirt(seam, look, end, skirt)
  else for (const y of [0.955, 0.895, HEM.crotch]) if (y < end - 0.02) seam.to(trunkRow(look, y, 0.002), 'bottom')
  return { armHole: armHole(shoulders), bottomRow: seam.row, skirt, rows }
}
