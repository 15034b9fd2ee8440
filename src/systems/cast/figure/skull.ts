import { Vector3 } from 'three/webgpu'
import { DEGREE, lerp, smoothstep } from '../../base/math.js'
import type { Appearance } from '../appearance.js'
import { CAST_HEIGHT } from '../skeleton.js'
import { lookUp, vector } from './shapes.js'

/** Metres: the height above which the head is a dome, and the dome's half width, reach in front and reach behind. */
export const BROW = 1.63
const DOME = [0.104, 0.11, 0.118] as const
export const CHIN = 1.476

// prettier-ignore
/** Metres: a height, half the width with a narrow and a broad jaw, and the z of the front and of the back. */
const JAW = [
  [CHIN,  0.016, 0.032, -0.080, -0.040],
  [1.485, 0.036, 0.056, -0.097,  0.005],
  [1.506, 0.062, 0.082, -0.106,  0.046],
  [1.532, 0.083, 0.095, -0.112,  0.074],
  [1.562, 0.097, 0.101, -0.114,  0.097],
  [1.596, 0.102, 0.103, -0.111,  0.112],
  [BROW, DOME[0], DOME[0], -DOME[1], DOME[2]],
]
/** How much fuller than an ellipse the face is, which flattens it so that both eyes look ahead. */
const FULLNESS = 0.075

/** Radians up the dome to a height; below the dome, the same scale carried on. Rows evenly spaced in it look even. */
export const latitudeOf = (y: number): number =>
  y > BROW ? Math.asin(Math.min((y - BROW) / (CAST_HEIGHT - BROW), 1)) : (y - BROW) / (CAST_HEIGHT - BROW)

export const heightOf = (latitude: number): number =>
  BROW + (CAST_HEIGHT - BROW) * (latitude > 0 ? Math.sin(latitude) : latitude)

/** The smooth shape of a head, on which the face, hair and hats are all laid out. */
export class Skull {
  readonly #jaw: number

  constructor({ face, frame, weight }: Appearance) {
    this.#jaw = 0.25 * face.jaw + 0.45 * frame + 0.4 * weight
  }

  /** The place at some degrees round from the nose toward the right ear and at a height, lifted off by some metres. */
  at(bearing: number, y: number, lift = 0): Vector3 {
    const [narrow, broad, front, back] = lookUp(JAW, y)
    const [sin, cos] = [Math.sin(bearing * DEGREE), Math.cos(bearing * DEGREE)]
    const dome = y > BROW ? Math.max(Math.cos(latitudeOf(y)), 0) ** 0.88 : 1
    const full = dome * (1 + (cos > 0 ? FULLNESS * (2 * sin * cos) ** 2 : 0))
    const at = vector(
      lerp(narrow, broad, this.#jaw) * sin * full,
      y,
      (front + back) / 2 - ((back - front) / 2) * cos * full,
    )
    return lift === 0 ? at : at.addScaledVector(this.outward(at), lift)
  }

  /** A soft stand-in for the normal, as of an egg. Lit by it, a face has no facets. */
  outward({ x, y, z }: Vector3): Vector3 {
    const low = smoothstep(1.58, CHIN, y)
    return new Vector3(
      x,
      y > BROW ? y - BROW : -0.075 * low * low - 0.1 * (BROW - y),
      z + 0.03 * low - 0.004,
    ).normalize()
  }
}
