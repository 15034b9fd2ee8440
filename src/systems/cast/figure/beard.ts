import type { Appearance } from '../appearance.js'
import { MOUTH_LEVEL } from './face.js'
import { point, type Sculpt } from './sculpt.js'
import { addTube, vector, type Projector } from './shapes.js'
import { boundTo } from './skin.js'
import { CHIN, type Skull } from './skull.js'

// prettier-ignore
/** Degrees from the nose, and the height in metres of the beard's top edge there. It leaves the mouth clear. */
const EDGE = [[0, 1.507], [17, 1.511], [30, 1.539], [52, 1.549], [70, 1.575], [78, 1.62], [88, 1.6], [104, 1.535]]
/** Metres: how far it stands off the jaw, and hangs below the chin. */
const BULK = { short: [0.007, 0.004], full: [0.017, 0.032] } as const

/** The right half of a beard and moustache. */
export function addBeard(sculpt: Sculpt, skull: Skull, { beard }: Appearance, onto: Projector): void {
  if (beard === 'none') return
  const head = boundTo('head')
  const bushy = beard === 'short' ? 0.8 : 1.1
  const whiskers = [
    [-0.004, 0.0195, 0.005],
    [0.013, 0.0195, 0.0078],
    [0.028, 0.016, 0.006],
    [0.041, 0.007, 0],
  ]
  addTube(
    sculpt,
    whiskers.map(([x, rise, width]) => ({
      at: onto(x, MOUTH_LEVEL + rise, 0.003).at,
      width: width * bushy,
      depth: 0.006,
      up: vector(0, 0, -1),
      skin: head,
    })),
    4,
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
      row((top) => top, -0.001, 0, 1.1),
      row((top) => Math.min(top - 0.012, (top + 1.5) / 2 - 0.005), lift, 0, 1.1),
      row((top) => Math.min(top - 0.028, 1.495), lift * 1.1, hang * 0.5, 0.95),
      row(() => CHIN + 0.004, lift, hang, 0.8),
      [point(vector(0, CHIN - 0.008, -0.03), head, 0.6)],
    ],
    'hair',
  )
}
