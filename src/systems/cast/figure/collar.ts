import { lerp, smoothstep } from '../../base/math.js'
import type { Appearance } from '../appearance.js'
import { cutOf } from './cuts.js'
import { neckRadius } from './physique.js'
import { creased, point, type Paint, type Point, type Sculpt } from './sculpt.js'
import { Seam } from './seam.js'
import { vector } from './shapes.js'
import { boundTo, mixSkin } from './skin.js'
import { neckRow } from './trunk.js'

/** A cross-section of something round the neck: metres out from it and up, and a shade, from the inside over the top. */
type Section = readonly (readonly [out: number, rise: number, shade: number])[]

// prettier-ignore
const SECTIONS = {
  rollneck: [[0, 0.052, 0.7], [0.013, 0.046, 1], [0.02, -0.008, 0.8]],
  scarf: [[0, 0.05, 0.6], [0.026, 0.05, 1], [0.046, 0.016, 1], [0.04, -0.03, 0.65]],
  hoodFront: [[0.006, 0, 0.6], [0.016, 0.012, 1], [0.032, 0, 1], [0.034, -0.03, 0.7]],
  hoodBack: [[0.012, -0.004, 0.35], [0.05, 0.05, 1], [0.094, 0.006, 1], [0.058, -0.115, 0.75]],
  shirt: [[0.004, -0.004, 0.6], [0.008, 0.028, 1.2], [0.036, -0.014, 1.2]],
  coat: [[0.01, -0.004, 0.5], [0.016, 0.036, 0.9], [0.056, -0.018, 0.8]],
} satisfies Record<string, Section>

function sectionRows(look: Appearance, section: Section, dip: number): Point[][] {
  return section.map(([out, rise, shade]) =>
    neckRow(look, out, rise, dip).map((corner) => Object.assign(corner, { shade })),
  )
}

function addHood(sculpt: Sculpt, look: Appearance): void {
  const [front, back] = [sectionRows(look, SECTIONS.hoodFront, 0.016), sectionRows(look, SECTIONS.hoodBack, 0)]
  front.forEach((row, i) =>
    row.forEach((corner, column) => {
      const share = smoothstep(-1, 8, column)
      corner.at.lerp(back[i][column].at, share)
      corner.shade = lerp(corner.shade, back[i][column].shade, share)
      corner.skin = boundTo('chest')
    }),
  )
  sculpt.loft(front, 'top')
}

/** A collar that folds over and parts in front. */
function addFolded(sculpt: Sculpt, look: Appearance, section: Section, gap: number, paint: Paint): void {
  const [foot, fold, edge] = sectionRows(look, section, cutOf(look).dip + 0.008).map((row) =>
    row.slice(gap > 0 ? 1 : 0),
  )
  fold[0].at.x += gap > 0 ? gap : 0.004
  fold[0].at.y -= 0.014
  edge[0].at.add(vector(gap > 0 ? gap : 0.026, -0.012, -0.008))
  edge[1].at.z -= 0.005
  sculpt.band(foot, fold, paint)
  sculpt.band(creased(fold), edge, paint)
}

/** The right half of the neck, down to the top's neckline, and the collar or scarf on it. */
export function addNeck(sculpt: Sculpt, look: Appearance, neckline: Point[]): void {
  const radius = neckRadius(look)
  const ring = (y: number, withHead: number, shade: number): Point[] =>
    [0, 1, 2, 3, 4].map((step) => {
      const [sin, cos] = [Math.sin((step * Math.PI) / 4), Math.cos((step * Math.PI) / 4)]
      return point(
        vector(radius * sin, y - 0.012 * cos, 0.01 - radius * cos),
        mixSkin(boundTo('neck'), boundTo('head'), withHead),
        shade,
      )
    })
  const [nape, throat] = [ring(1.515, 1, 0.45), ring(1.456, 0.15, 0.72)]
  for (const corner of nape) corner.tint = 'blush'
  const { top, scarf } = look
  const seam = new Seam(sculpt, nape).to(throat, 'skin')
  if (scarf || top === 'rollneck')
    return sculpt.loft(
      scarf ? sectionRows(look, SECTIONS.scarf, 0.016) : sectionRows(look, SECTIONS.rollneck, 0.004),
      scarf ? 'accent' : 'top',
    )

  const { dip } = cutOf(look)
  if (top === 'shirt' || top === 'waistcoat' || top === 'hoodie') seam.to(creased(neckline), 'skin')
  else {
    const layered = top === 'jacket' || top === 'coat'
    seam.to(neckRow(look, 0.005, 0.007, dip), 'skin').crease()
    seam.to(
      creased(neckline),
      layered || top === 'dress' || look.pattern === 'stripes' ? ['shirt', 0.8] : ['sleeve', 0.72],
    )
  }
  if (top === 'hoodie') addHood(sculpt, look)
  if (top === 'shirt' || top === 'waistcoat') addFolded(sculpt, look, SECTIONS.shirt, 0, 'sleeve')
  if (top === 'jacket' || top === 'coat') addFolded(sculpt, look, SECTIONS.coat, 0.012, 'top')
}
