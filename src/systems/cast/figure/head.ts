import { lerp, smoothstep } from '../../base/math.js'
import type { Appearance } from '../appearance.js'
import { CAST_HEIGHT } from '../skeleton.js'
import { closed, point, type Point, type Sculpt } from './sculpt.js'
import { around, vector } from './shapes.js'
import { boundTo } from './skin.js'
import { BROW, CHIN, type Skull } from './skull.js'

/** Degrees from the nose, and metres above the ground. */
const BEARINGS = [0, 17, 35, 52, 70, 88, 108, 131, 155, 180]
const HEIGHTS = [1.741, 1.714, 1.676, BROW, 1.596, 1.562, 1.532, 1.506, 1.485, CHIN]
const CHEEK = { bearing: 35, y: 1.562 } as const
/** Metres: how far the skin runs on under hair, and how far below it lies in its shade. */
const OVERLAP = 0.004
const HAIR_SHADOW = 0.03

/** The right half of the head. `covered` gives the height above which hair or a hat hides it, and there it is left out. */
export function addHead(sculpt: Sculpt, skull: Skull, covered: (bearing: number) => number): void {
  const head = boundTo('head')
  const edges = BEARINGS.map(covered)
  const onSkull = (bearing: number, y: number, edge: number): Point => {
    const corner = point(skull.at(bearing, y), head, lerp(1, 0.74, smoothstep(-HAIR_SHADOW, 0.01, y - edge)))
    corner.normal = skull.outward(corner.at)
    if (bearing === CHEEK.bearing && y === CHEEK.y) corner.tint = 'blush'
    return corner
  }
  let above = [onSkull(0, CAST_HEIGHT, edges[0])]
  for (const y of HEIGHTS) {
    const row = BEARINGS.map((bearing, i) => onSkull(bearing, y, edges[i]))
    sculpt.band(above, row, (i) =>
      y > Math.max(edges[i], edges[i + 1], covered((BEARINGS[i] + BEARINGS[i + 1]) / 2)) + OVERLAP ? null : 'skin',
    )
    above = row
  }
  sculpt.band(above, [point(vector(0, CHIN - 0.002, -0.058), head, 0.9)], 'skin')
}

/** The right ear: a dish that stands out from the head. */
export function addEar(sculpt: Sculpt, skull: Skull): void {
  const head = boundTo('head')
  const root = skull.at(92, 1.585)
  const place = (back: number, up: number, out: number) =>
    vector(
      root.x + 0.006 + back * 0.55 + out * 0.83 + up * 0.12,
      root.y + up,
      root.z + back * 0.83 - out * 0.55 + up * 0.1,
    )
  const rim = around(8, (angle) => point(place(0.004 + 0.019 * Math.sin(angle), 0.025 * Math.cos(angle), 0.004), head))
  const middle = place(0.002, -0.002, 0)
  const hollow = Object.assign(point(middle, head, 0.55), { tint: 'blush' as const })
  const fold = rim.map(({ at }) => point(at.clone().lerp(place(0.004, 0, 0.012), 0.34), head))
  const rows = [[hollow], closed(fold).reverse(), closed(rim).reverse(), [point(place(-0.004, 0, -0.022), head, 0.7)]]
  sculpt.loft(rows, 'skin')
}

/** The right half of the nose. */
export function addNose(sculpt: Sculpt, skull: Skull, { face, frame }: Appearance): void {
  const head = boundTo('head')
  const size = lerp(0.8, 1.05, frame) + 0.3 * face.nose
  const base = 1.559
  const row = (y: number, width: number, reach: number, shade = 1): Point[] =>
    [
      [0, 1],
      [0.62, 0.72],
      [1, -0.12],
    ].map(([across, out]) =>
      point(vector(across * width * size, y, skull.at(0, y).z - out * reach * size + 0.001), head, shade),
    )
  const rows = [
    row(1.606, 0.005, 0.001),
    row(base + 0.026, 0.0105, 0.013),
    row(base + 0.013, 0.017, 0.0195),
    row(base + 0.003, 0.0155, 0.016),
    row(base - 0.002, 0.008, 0.001, 0.6),
  ]
  for (const corner of [...rows[0], rows[1][2]]) corner.normal = skull.outward(corner.at)
  for (const corner of [rows[2][0], ...rows[3], ...rows[4]]) corner.tint = 'blush'
  sculpt.loft(rows, 'skin')
}
