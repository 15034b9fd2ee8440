import { DEGREE, lerp, smoothstep } from '../../base/math.js'
import type { Appearance } from '../appearance.js'
import { wearsSkirt } from './cuts.js'
import { legAt } from './physique.js'
import { closed, point, type Paint, type Point, type Sculpt } from './sculpt.js'
import { Seam } from './seam.js'
import { around, vector } from './shapes.js'
import { SHOE_TOP } from './shoe.js'
import { boundTo, mixSkin, skinAlong, type Handover } from './skin.js'
import type { Torso } from './torso.js'

/** Sides of a ring: as many as the torso hands down, then fewer. */
const SIDES = { thigh: 10, shin: 8 } as const
/** Where a ring starts, so that it lines up with the torso's centre front. */
const START = -54 * DEGREE
/** Metres above the ground. */
const STATIONS = [0.75, 0.66, 0.55, 0.49, 0.43, 0.35, 0.22]
const CROTCH = 0.792
const KNEE = 0.6
const ENDS = { trousers: 0.1, cropped: 0.19, shorts: 0.6, skirt: Infinity } as const
const TURN_UP = 0.035
const SOCK = 0.06
const JOINTS: Handover[] = [
  ['rightLowerLeg', 0.56, 0.42],
  ['rightFoot', 0.15, 0.05],
]

/** The right leg and what it wears, grown from the bottom of the torso down into the shoe. */
export function addLeg(sculpt: Sculpt, look: Appearance, { bottomRow, skirt }: Torso): void {
  const [hips, thigh] = [boundTo('hips'), boundTo('rightUpperLeg')]
  const ring = (y: number, ease = 0, least = 0): Point[] => {
    const { radius: bare, z } = legAt(look, y)
    const radius = Math.max(bare + ease, least)
    const x = lerp(0.095, 0.086 + 0.012 * look.weight, smoothstep(0.1, 0.78, y))
    const skin = mixSkin(skinAlong(y, thigh, JOINTS), hips, 0.12 * smoothstep(0.68, 0.78, y))
    return closed(
      around(y < KNEE - 0.02 ? SIDES.shin : SIDES.thigh, (angle) => {
        const out = Math.sin(angle + START)
        const at = vector(Math.max(x + radius * out, 0.004), y, z - radius * 1.07 * Math.cos(angle + START))
        return point(
          at,
          skin,
          lerp(0.8, 1, smoothstep(0.05, 0.6, y)) * (1 + 0.36 * Math.min(out, 0) * smoothstep(0.1, 0.75, y)),
        )
      }),
    )
  }

  const top = skirt ? bottomRow[0].at.y - 0.002 : CROTCH
  const thighs = mixSkin(thigh, boundTo('leftUpperLeg'), 0.5)
  const crotch = point(vector(0, top, 0.004), skirt ? thighs : mixSkin(hips, thighs, 0.5), 0.8)
  const seam = new Seam(sculpt, closed([...bottomRow, crotch]))
  if (skirt) seam.under(ring(top, wearsSkirt(look) ? 0 : 0.005), skirt)

  const boots = look.shoes === 'boots'
  const end = wearsSkirt(look) ? Infinity : Math.max(ENDS[look.bottom], boots ? SHOE_TOP.boots - 0.015 : 0)
  if (end < top) {
    const short = look.bottom === 'shorts'
    const turned = look.bottom !== 'trousers' || boots
    // Trousers hang straight past the calf.
    const least = lerp(0.05, 0.057, look.frame) + 0.013 * look.weight
    const cloth = (y: number, more = 0): Point[] => ring(y, (short && y < 0.7 ? 0.011 : 0.005) + more, least + more)
    for (const y of STATIONS) if (y < top - 0.035 && y > end + TURN_UP + 0.03) seam.to(cloth(y), 'bottom')
    if (turned) seam.to(cloth(end + TURN_UP), 'bottom').crease()
    const edge: Paint = turned ? ['bottom', 1.45] : 'bottom'
    seam.to(cloth(end, turned ? 0.004 : 0), edge).under(ring(end + 0.004), 'bottom')
  }
  const ankle = SHOE_TOP[look.shoes] - 0.02
  for (const y of STATIONS) if (y < Math.min(end, top) - 0.03 && y > ankle + SOCK + 0.04) seam.to(ring(y), 'legwear')
  if (end <= ankle + 0.025) return
  if (look.bottom === 'shorts' && !wearsSkirt(look))
    seam.to(ring(ankle + SOCK), 'legwear').to(ring(ankle, 0.002), 'shirt')
  else seam.to(ring(ankle), 'legwear')
}
