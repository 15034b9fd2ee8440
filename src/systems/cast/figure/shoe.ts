import { DEGREE, lerp, smoothstep } from '../../base/math.js'
import type { Appearance, Shoes } from '../appearance.js'
import { SOLE } from '../skeleton.js'
import { legAt } from './physique.js'
import { closed, creased, point, type Paint, type Point, type Sculpt } from './sculpt.js'
import { Seam } from './seam.js'
import { vector } from './shapes.js'
import { boundTo, mixSkin } from './skin.js'

/** Metres above the ground. */
export const SHOE_TOP: Record<Shoes, number> = { trainers: 0.105, shoes: 0.098, boots: 0.2 }
const SOLE_HEIGHT: Record<Shoes, number> = { trainers: 0.026, shoes: 0.014, boots: 0.022 }
/** Metres from the centre plane. */
const MIDDLE = 0.095

// prettier-ignore
/** Half of a footprint from toe to heel: shares of its width and of its length. */
const PRINT = [[0.42, 0], [0.9, 0.1], [1, 0.28], [0.82, 0.62], [0.8, 0.88], [0.36, 1]]

/** The same for the round top, which fits the leg. */
const TOP = /* @__PURE__ */ [15, 45, 75, 105, 135, 165].map((degrees) => [
  Math.sin(degrees * DEGREE),
  (1 - Math.cos(degrees * DEGREE)) / 2,
])

/** The right shoe. */
export function addShoe(sculpt: Sculpt, look: Appearance): void {
  const [foot, toes, shin] = [boundTo('rightFoot'), boundTo('rightToes'), boundTo('rightLowerLeg')]
  const ring = (
    width: number,
    front: number,
    back: number,
    height: (share: number) => number,
    outline = PRINT,
  ): Point[] => {
    const half = (side: number): Point[] =>
      outline.map(([across, share]) => {
        const at = vector(MIDDLE + side * across * width, height(share), lerp(front, back, share))
        return point(
          at,
          mixSkin(mixSkin(foot, toes, smoothstep(-0.1, -0.15, at.z)), shin, smoothstep(0.08, 0.16, at.y)),
        )
      })
    return closed([...half(1), ...half(-1).reverse()])
  }
  const width = lerp(0.046, 0.054, look.frame) + 0.004 * look.weight
  const sole = SOLE_HEIGHT[look.shoes]
  const cuff = (y: number, ease: number): Point[] => {
    const { radius, z } = legAt(look, y)
    return ring(radius + ease, z - radius * 1.07 - ease, z + radius * 1.07 + ease, () => y, TOP)
  }

  const boots = look.shoes === 'boots'
  const seam = new Seam(sculpt, cuff(SHOE_TOP[look.shoes], 0.007))
  sculpt.fill(creased(seam.row.slice(1)).reverse(), ['shoe', 0.4])
  if (boots) seam.to(cuff(0.115, 0.008), 'shoe')
  const laces: Paint = look.shoes === 'trainers' ? 'sole' : ['shoe', 0.65]
  seam.to(
    ring(width * 0.8, -0.098, SOLE.heel - 0.008, (share) => lerp(0.068, 0.074, share)),
    (column) => (column === 11 ? laces : 'shoe'),
  )
  seam.to(
    ring(width * 0.9, SOLE.tip + 0.022, SOLE.heel - 0.004, () => 0.03 + sole * 0.9),
    'shoe',
  )
  seam
    .to(
      ring(width, SOLE.tip, SOLE.heel, () => sole),
      'shoe',
    )
    .crease()
  seam
    .to(
      ring(width, SOLE.tip, SOLE.heel, () => 0),
      'sole',
    )
    .crease()
  const print = seam.row
  sculpt.band(print.slice(0, PRINT.length), print.slice(PRINT.length, -1).reverse(), ['sole', 0.6])
}
