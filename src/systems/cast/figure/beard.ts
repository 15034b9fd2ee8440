import type { Appearance } from '../appearance.js'
import { MOUTH_LEVEL } from './face.js'
import { point, type Sculpt } from './sculpt.js'
import { vector, type Projector } from './shapes.js'
import { boundTo } from './skin.js'
import { CHIN, type Skull } from './skull.js'

// prettier-ignore
/** Degrees from the nose, and the height in metres of the beard's top edge there. It leaves the mouth clear. */
const EDGE = [[0, 1.512], [14, 1.515], [23, 1.543], [35, 1.545], [52, 1.553], [70, 1.578], [75, 1.62], [86, 1.61], [100, 1.54]]
/** Metres: how far it stands off the jaw, and hangs below the chin. */
const BULK = { short: [0.009, 0.004], full: [0.016, 0.02] } as const

/** The right half of a beard and moustache. */
export function addBeard(sculpt: Sculpt, skull: Skull, { beard }: Appearance, onto: Projector): void {
  if (beard === 'none') return
  const head = boundTo('head')

  // Rows above, along and below the moustache, at each of which is a way across and a rise from the mouth.
  const whiskers = (rises: number[], lift: number, shade: number) =>
    [0, 0.012, 0.028, beard === 'moustache' ? 0.039 : 0.047].map((x, i) =>
      point(onto(x, MOUTH_LEVEL + rises[i], i < 3 ? lift : 0.002).at, head, shade),
    )
  const tip = beard === 'moustache' ? 0.005 : 0.011
  sculpt.loft(
    [
      whiskers([0.023, 0.0255, 0.022, tip], 0.001, 1),
      whiskers([0.017, 0.017, 0.014, 0.005], 0.008, 1.05),
      whiskers([0.009, 0.006, 0.0085, 0.003], 0.001, 0.8),
    ],
    'hair',
  )
  if (beard === 'moustache') return

  const [lift, hang] = BULK[beard]
  const row = (height: (top: number) => number, out: number, drop: number, shade: number) =>
    EDGE.map(([bearing, top]) => {
      const forward = Math.max(1 - bearing / 110, 0)
      const at = skull.at(bearing, height(top), out * (0.5 + 0.5 * forward) + 0.001)
      at.y -= drop * forward
      return point(at, head, shade)
    })
  sculpt.loft(
    [
      row((top) => top, 0, 0, 1),
      row((top) => Math.min(top - 0.007, (top + 1.51) / 2), lift, 0, 1),
      row((top) => Math.min(top - 0.018, 1.503), lift * 1.1, hang * 0.6, 0.85),
      row(() => CHIN + 0.008, lift, hang, 0.7),
      [point(vector(0, CHIN - 0.008, -0.03), head, 0.6)],
    ],
    'hair',
  )
}
