import { DEGREE, lerp, smoothstep } from '../../base/math.js'
import type { Appearance } from '../appearance.js'
import { CAST_HEIGHT } from '../skeleton.js'
import { closed, creased, point, type Point, type Sculpt } from './sculpt.js'
import { Seam } from './seam.js'
import { addBall, around, vector } from './shapes.js'
import { boundTo } from './skin.js'
import { heightOf, latitudeOf, type Skull } from './skull.js'

const SIDES = 16
/** Metres off the skull: the most that hair stands under a hat's band, and the band itself. */
export const HAT_CLEARANCE = 0.008
const BAND = 0.015

// prettier-ignore
/** Metres: how far a cap's peak reaches and droops, from its middle outward. */
const PEAK = [[0.074, -0.002], [0.076, 0.005], [0.074, 0.018], [0.012, 0.006]]

/** The height in metres of a hat's lower edge, at some degrees from the nose. Hats are worn tipped back. */
export const hatLine = (bearing: number): number => 1.655 + 0.026 * Math.cos(bearing * DEGREE)

/** Rings round the head, each some share of the way from a hat's edge to the crown and some metres off the skull. */
class Block {
  constructor(private readonly skull: Skull) {}

  ring(share: number, lift: number, shade = 1, rise = 0): Point[] {
    return closed(
      around(SIDES, (angle) => {
        const bearing = angle / DEGREE
        const at = this.skull.at(bearing, heightOf(lerp(latitudeOf(hatLine(bearing)), Math.PI / 2, share)), lift)
        return point(at.setY(at.y + rise), boundTo('head'), shade)
      }),
    )
  }

  top(lift: number, shade = 1): Point[] {
    return [point(vector(0, CAST_HEIGHT + lift, 0.012), boundTo('head'), shade)]
  }

  /** The hat's edge, spread level by a reach and raised by a rise, each a function of how far forward a point is. */
  brim(reach: (forward: number) => number, rise: (forward: number) => number): Point[] {
    const ring = this.ring(0, BAND)
    around(SIDES, (angle, i) => {
      const [sin, cos] = [Math.sin(angle), Math.cos(angle)]
      ring[i].at.add(vector(sin * reach(cos), rise(cos) + 0.2 * reach(cos) * cos, -cos * reach(cos)))
    })
    return ring
  }
}

function addBeanie(sculpt: Sculpt, block: Block, { frame }: Appearance): void {
  const seam = new Seam(sculpt, block.top(0.034))
  if (frame < 0.5) addBall(sculpt, { ...block.top(0.054)[0], width: 0.03, up: vector(0, 1, 0) }, 7, 'shirt')
  for (const [share, lift, rise] of [
    [0.76, 0.024, 0.01],
    [0.5, 0.022, 0.006],
  ])
    seam.to(block.ring(share, lift, 1, rise), 'hat')
  seam.to(block.ring(0.24, BAND, 0.7), 'hat').crease(1.4)
  seam.to(block.ring(0.23, BAND + 0.009), ['hat', 0.85]).to(block.ring(0, BAND + 0.007), ['hat', 0.85])
  seam.under(block.ring(0, -0.004), 'hat')
}

function addCap(sculpt: Sculpt, block: Block): void {
  const seam = new Seam(sculpt, block.top(0.026))
  for (const [share, lift] of [
    [0.74, 0.026],
    [0.46, 0.026],
    [0.2, 0.02],
  ])
    seam.to(block.ring(share, lift), 'hat')
  const edge = seam.to(block.ring(0, BAND, 0.85), 'hat').row
  seam.under(block.ring(0, -0.004), 'hat')
  const root = creased([...edge.slice(-4, -1), ...edge.slice(0, 4)])
  const peak = root.map(({ at, skin }, i) => {
    const [reach, droop] = PEAK[Math.abs(i - 3)]
    return point(at.clone().add(vector(0, -droop, -reach)), skin, 1.1)
  })
  const under = peak.map((corner) => point(corner.at.clone().add(vector(0, -0.006, 0)), corner.skin))
  sculpt.loft([root, peak, under], 'shirt')
  sculpt.band(creased(under), creased(root), ['shirt', 0.6])
}

function addBrimmed(sculpt: Sculpt, block: Block, { frame }: Appearance): void {
  const reach = lerp(0.082, 0.052, frame)
  const curl = (forward: number): number => lerp(-0.012, 0.014 * (1 - forward * forward), smoothstep(0.3, 0.7, frame))
  const seam = new Seam(sculpt, block.top(0.036, 0.85))
  seam.to(block.ring(0.62, 0.03, 1, 0.026), 'hat').to(block.ring(0.38, 0.022, 1, 0.036), 'hat')
  seam
    .to(block.ring(0.06, BAND + 0.001, 1, 0.02), 'hat')
    .to(block.ring(0, BAND), 'accent')
    .crease(0.8)
  seam
    .to(
      block.brim(() => reach, curl),
      'hat',
    )
    .crease()
  seam.to(block.ring(0, -0.004, 0.8, -0.006), ['hat', 1.3])
}

function addBeret(sculpt: Sculpt, block: Block, { sweep }: Appearance): void {
  const slouched = (row: Point[]): Point[] => {
    for (const { at } of new Set(row)) at.add(vector(0.016 * sweep, -0.14 * sweep * at.x, 0))
    return row
  }
  const seam = new Seam(sculpt, slouched(block.top(0.034)))
  seam.to(slouched(block.ring(0.56, 0.038, 1, 0.01)), 'hat').to(slouched(block.ring(0.24, 0.048, 1, 0.016)), 'hat')
  seam.to(slouched(block.ring(0.12, 0.042, 0.85, 0.008)), 'hat').to(block.ring(0, BAND, 0.65), 'hat')
  seam.under(block.ring(0, -0.004), 'hat')
}

const HATS = { beanie: addBeanie, cap: addCap, brimmed: addBrimmed, beret: addBeret }

export function addHat(sculpt: Sculpt, skull: Skull, look: Appearance): void {
  if (look.hat !== 'none') HATS[look.hat](sculpt, new Block(skull), look)
}
