import type { Vector3 } from 'three/webgpu'
import { DEGREE, lerp, smoothstep, wrap } from '../../base/math.js'
import { scramble } from '../../base/random.js'
import type { Appearance } from '../appearance.js'
import type { Hairstyle } from './hairstyles.js'
import { HAT_CLEARANCE, hatLine } from './hat.js'
import { point, type Point } from './sculpt.js'
import { lookUp, vector } from './shapes.js'
import { boundTo, mixSkin, type Skin } from './skin.js'
import { BROW, heightOf, latitudeOf, type Skull } from './skull.js'

/** Strands round the head. Each three make a lock: a groove, its longest strand, and another. */
export const STRANDS = 36
const LOCK = { height: [-1, 0.6, 0.4], length: [0, 1, 0.45] } as const
/** Metres above the ground: where hanging hair leaves the skull, and the nape, below which it lies on the back. */
const FALL = 1.615
const NAPE = 1.52
/** How much longer the tips of locks are below the nape. */
const LOOSE_TIPS = 2.5
/** Degrees to either side of an ear within which hair is trimmed level. */
const ROUND_EAR = 25
/** Degrees toward the swept side at which a quiff is highest. */
const QUIFF = 12
/** Metres that hair may swell for each metre below a hat's edge. */
const SWELL = 0.5
/** Baked light: from the ends to the crown, what a ridge adds, and at the tips, under a hat and on the inside. */
const SHADE = { ends: 0.72, crown: 1.1, ridge: 0.26, tip: 0.62, hat: 0.55, inside: 0.4 } as const

/** Hair on the back stays there when the head turns. */
const hairSkin = (y: number): Skin => mixSkin(boundTo('head'), boundTo('chest'), 0.85 * smoothstep(NAPE, 1.36, y))

function directionOf(bearing: number, latitude: number): Vector3 {
  const level = Math.cos(latitude)
  return vector(level * Math.sin(bearing * DEGREE), Math.sin(latitude), -level * Math.cos(bearing * DEGREE))
}

/** One strand's way down the head. */
export class Strand {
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
    const byEar = style.kind !== 'hanging' && Math.abs(Math.abs(this.#bearing) - 90) < ROUND_EAR
    const tip = byEar ? 0 : style.tips * LOCK.length[index % 3] * (edge < NAPE ? LOOSE_TIPS : 1)
    this.#end = Math.min(edge - tip, this.#hatted ? hatLine(this.#bearing) - 0.002 : Infinity)
  }

  get #hatted(): boolean {
    return this.look.hat !== 'none'
  }

  get #hangs(): boolean {
    return this.style.kind === 'hanging' && this.#end < FALL
  }

  /** A point on the skull's part of the way. Under a hat that starts inside the band, so nothing can pierce the hat. */
  onSkull(share: number, row: number, taper: number): Point {
    const end = latitudeOf(this.#hangs ? FALL : this.#end)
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
    return this.#point(this.#bearing, lerp(FALL, this.#end, share), 1, 1, taper)
  }

  /** Where the strand ends: inside the skin, unless it hangs. */
  tip(): Point {
    const tip = this.#hangs
      ? this.falling(1, 0.15)
      : point(this.skull.at(this.#bearing * this.look.sweep, this.#end, -0.004), boundTo('head'))
    return Object.assign(tip, { shade: SHADE.tip })
  }

  lining(): Point {
    return point(
      this.skull.at(this.#bearing * this.look.sweep, Math.max(this.#end + 0.004, 1.53), -0.014),
      boundTo('head'),
      SHADE.inside,
    )
  }

  #point(bearing: number, y: number, grown: number, row: number, taper: number): Point {
    const { volume, relief, kind } = this.style
    const jitter = (scramble(row * STRANDS + this.index) % 100) / 100
    const curl = (Math.floor(this.index / 2) + row) % 2 ? -0.4 - 0.5 * jitter : 0.2 + 0.6 * jitter
    const raised = grown * (kind === 'curly' ? curl : LOCK.height[this.index % 3])
    const forward = smoothstep(-0.05, -0.7, directionOf(bearing - QUIFF, latitudeOf(y)).z) * smoothstep(1.665, 1.71, y)
    const high = smoothstep(1.6, 1.73, y)
    const full =
      lerp(volume[1], volume[0], high) +
      volume[2] * forward +
      relief * raised * (kind === 'hanging' ? 1 : lerp(0.3, 1, high))
    const room = this.#hatted ? HAT_CLEARANCE + SWELL * Math.max(hatLine(bearing) - y - 0.012, 0) : Infinity
    const lift = Math.min(full * taper, room)
    const shade =
      lerp(SHADE.ends, SHADE.crown, smoothstep(1.5, 1.72, y)) *
      (1 + SHADE.ridge * raised) *
      (this.#hatted && row === 0 ? SHADE.hat : 1)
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
