import type { Vector3 } from 'three/webgpu'
import { lerp, smoothstep, wrap } from '../../base/math.js'
import { scramble } from '../../base/random.js'
import type { Appearance } from '../appearance.js'
import { HAIRSTYLES, type Hairstyle } from './hairstyles.js'
import { HAT_CLEARANCE, hatLine } from './hat.js'
import { closed, creased, point, type Point, type Sculpt } from './sculpt.js'
import { DEGREE, lookUp, vector } from './shapes.js'
import { boundTo, mixSkin, type Skin } from './skin.js'
import { BROW, heightOf, latitudeOf, type Skull } from './skull.js'

/** Strands round the head. Each three make a lock: a groove, its longest strand, and another. */
const STRANDS = 36
const LOCK = { height: [-1, 0.6, 0.4], length: [0, 1, 0.45] } as const
/** Shares of the way from the whorl, or from under a hat, to the edge or to where hair starts to hang. */
const ROWS = {
  bare: [0.16, 0.33, 0.49, 0.65, 0.8, 0.94],
  hatted: [0, 0.45, 0.92],
  overHanging: [0.19, 0.38, 0.57, 0.76, 0.95],
} as const
/** Metres above the ground at which hanging hair leaves the skull, and shares of the way from there to its end. */
const FALL = { from: 1.615, rows: [0.5, 0.88] } as const

export const styleOf = ({ hair }: Appearance): Hairstyle | undefined => (hair === 'bald' ? undefined : HAIRSTYLES[hair])

/** The height above which the skull is hidden on both sides, at each bearing. */
export function coverOf(look: Appearance): (bearing: number) => number {
  const edge = styleOf(look)?.edge
  return (bearing) => {
    const hair = edge ? Math.max(lookUp(edge, bearing)[0], lookUp(edge, -bearing)[0]) : 2
    return look.hat === 'none' ? hair : Math.min(hair, hatLine(bearing))
  }
}

/** Hair below the nape lies on the back, and stays there when the head turns. */
const hairSkin = (y: number): Skin => mixSkin(boundTo('head'), boundTo('chest'), 0.85 * smoothstep(1.52, 1.36, y))

function directionOf(bearing: number, latitude: number): Vector3 {
  const level = Math.cos(latitude)
  return vector(level * Math.sin(bearing * DEGREE), Math.sin(latitude), -level * Math.cos(bearing * DEGREE))
}

/** One strand's way down the head. */
class Strand {
  readonly #bearing: number
  readonly #end: number

  constructor(
    private readonly skull: Skull,
    private readonly style: Hairstyle,
    private readonly look: Appearance,
    private readonly index: number,
  ) {
    this.#bearing = wrap((index * 360) / STRANDS + 180, 360) - 180
    const edge = lookUp(style.edge, this.#bearing)[0]
    const byEar = style.kind !== 'hanging' && Math.abs(Math.abs(this.#bearing) - 90) < 25
    const tip = byEar ? 0 : style.tips * LOCK.length[index % 3] * (edge < 1.52 ? 2.5 : 1)
    this.#end = Math.min(edge - tip, this.#hatted ? hatLine(this.#bearing) - 0.002 : Infinity)
  }

  get #hatted(): boolean {
    return this.look.hat !== 'none'
  }

  get #hangs(): boolean {
    return this.style.kind === 'hanging' && this.#end < FALL.from
  }

  /** A point on the skull's part of the way. Under a hat that starts inside the band, so nothing can pierce the hat. */
  onSkull(share: number, row: number, taper: number): Point {
    const end = latitudeOf(this.#hangs ? FALL.from : this.#end)
    if (this.#hatted) {
      const y = heightOf(lerp(latitudeOf(hatLine(this.#bearing) + 0.004), end, share))
      return this.#point(this.#bearing, y, 1, row, taper)
    }
    const whorl = directionOf(this.style.whorl[0], latitudeOf(this.style.whorl[1])).sub(vector(0, 1, 0))
    const { x, y, z } = directionOf(this.#bearing, lerp(Math.PI / 2, end, share))
      .addScaledVector(whorl, 1 - share * share)
      .normalize()
    return this.#point(Math.atan2(x, -z) / DEGREE, heightOf(Math.asin(y)), smoothstep(0.12, 0.45, share), row, taper)
  }

  /** A point on the part that hangs. A strand that ends higher, as in a fringe, only tapers. */
  falling(share: number, taper: number): Point {
    if (!this.#hangs) return this.onSkull(lerp(0.95, 1, share), 1, lerp(taper, 0, share ** 4 * 0.5))
    return this.#point(this.#bearing, lerp(FALL.from, this.#end, share), 1, 1, taper)
  }

  /** Where the strand ends: inside the skin, unless it hangs. */
  tip(): Point {
    const tip = this.#hangs
      ? this.falling(1, 0.15)
      : point(this.skull.at(this.#bearing * this.look.sweep, this.#end, -0.004), boundTo('head'))
    return Object.assign(tip, { shade: 0.62 })
  }

  lining(): Point {
    return point(
      this.skull.at(this.#bearing * this.look.sweep, Math.max(this.#end + 0.004, 1.53), -0.014),
      boundTo('head'),
      0.4,
    )
  }

  #point(bearing: number, y: number, grown: number, row: number, taper: number): Point {
    const { volume, relief, kind } = this.style
    const jitter = (scramble(row * STRANDS + this.index) % 100) / 100
    const curl = (Math.floor(this.index / 2) + row) % 2 ? -0.4 - 0.5 * jitter : 0.2 + 0.6 * jitter
    const raised = grown * (kind === 'curly' ? curl : LOCK.height[this.index % 3])
    const forward = smoothstep(0.05, 0.7, directionOf(bearing - 12, latitudeOf(y)).z * -1) * smoothstep(1.665, 1.71, y)
    const high = smoothstep(1.6, 1.73, y)
    const full =
      lerp(volume[1], volume[0], high) +
      volume[2] * forward +
      relief * raised * (kind === 'hanging' ? 1 : lerp(0.3, 1, high))
    const room = this.#hatted ? HAT_CLEARANCE + 0.5 * Math.max(hatLine(bearing) - y - 0.012, 0) : Infinity
    const lift = Math.min(full * taper, room)
    const shade =
      lerp(0.72, 1.1, smoothstep(1.5, 1.72, y)) * (1 + 0.26 * raised) * (this.#hatted && row === 0 ? 0.55 : 1)
    return point(this.#place(bearing * this.look.sweep, y, lift), hairSkin(y), shade)
  }

  #place(bearing: number, y: number, lift: number): Vector3 {
    if (this.style.kind !== 'hanging' || y >= BROW) return this.skull.at(bearing, y, lift)
    const at = this.skull.at(bearing, BROW, lift).setY(y)
    at.x *= 1 + 0.04 * smoothstep(BROW, 1.54, y) - 0.2 * smoothstep(1.54, 1.34, y)
    at.z += 0.014 * smoothstep(1.55, 1.42, y) * smoothstep(180, 90, Math.abs(bearing))
    return at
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
  if (hanging) rows.push(...FALL.rows.map((share) => ring((strand) => strand.falling(share, share > 0.8 ? 0.85 : 1))))
  const tips = ring((strand) => strand.tip())
  // Strands crowd together at the whorl, where every third is enough.
  if (!hatted) rows[1] = rows[1].filter((_, i) => i % 3 === 0)
  sculpt.loft([...rows, tips], 'hair')
  if (hanging)
    sculpt.band(
      creased(tips).slice(5, -5),
      strands
        .map((strand) => strand.lining())
        .slice(5, -4)
        .filter((_, i) => i % 2 === 0),
      'hair',
    )
}
