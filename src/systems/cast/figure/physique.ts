import { lerp, smoothstep } from '../../base/math.js'
import type { Appearance } from '../appearance.js'
import { lookUp } from './shapes.js'

export type Build = Pick<Appearance, 'weight' | 'frame'>

// prettier-ignore
/** Metres: a height, then half the width, the reach in front and the reach behind, for three builds. */
const TRUNK = [
  //     feminine             masculine            added when heavy
  [0.84, 0.166, 0.082, 0.100, 0.160, 0.086, 0.094, 0.032, 0.034, 0.036],
  [0.90, 0.165, 0.086, 0.116, 0.157, 0.093, 0.106, 0.034, 0.054, 0.040],
  [0.96, 0.151, 0.086, 0.107, 0.148, 0.095, 0.099, 0.044, 0.088, 0.040],
  [1.03, 0.124, 0.081, 0.080, 0.138, 0.096, 0.085, 0.056, 0.112, 0.042],
  [1.11, 0.106, 0.078, 0.069, 0.135, 0.098, 0.083, 0.058, 0.108, 0.042],
  [1.19, 0.115, 0.092, 0.076, 0.141, 0.105, 0.092, 0.044, 0.076, 0.038],
  [1.26, 0.122, 0.122, 0.083, 0.146, 0.110, 0.101, 0.028, 0.048, 0.032],
  [1.32, 0.130, 0.094, 0.085, 0.150, 0.101, 0.102, 0.018, 0.036, 0.026],
  [1.38, 0.132, 0.058, 0.074, 0.146, 0.072, 0.088, 0.010, 0.022, 0.020],
]

/** Metres: the way from the shoulder, then the radius when feminine and masculine, and what weight adds. */
const ARM = [
  [0.03, 0.043, 0.053, 0.014],
  [0.11, 0.04, 0.051, 0.02],
  [0.23, 0.034, 0.043, 0.016],
  [0.276, 0.032, 0.04, 0.014],
  [0.33, 0.034, 0.043, 0.014],
  [0.5, 0.022, 0.028, 0.006],
]

/** Metres: a height, the radius as for the arm, and how far the middle lies behind the centre line. */
const LEG = [
  [0.08, 0.029, 0.034, 0.004, 0.012],
  [0.16, 0.03, 0.036, 0.006, 0.012],
  [0.36, 0.049, 0.054, 0.017, 0.012],
  [0.44, 0.046, 0.051, 0.017, 0.002],
  [0.49, 0.047, 0.052, 0.018, -0.008],
  [0.55, 0.053, 0.057, 0.022, -0.006],
  [0.66, 0.067, 0.068, 0.027, -0.002],
  [0.78, 0.078, 0.075, 0.024, 0.004],
]

export interface Girth {
  width: number
  front: number
  back: number
}

/** The bare trunk at a height. */
export function trunkAt({ weight, frame }: Build, y: number): Girth {
  const row = lookUp(TRUNK, y)
  // Weight goes to the belly on a masculine frame, and less so on a feminine one.
  const belly = lerp(1, lerp(0.62, 1, frame), smoothstep(0.9, 1, y) * smoothstep(1.26, 1.19, y))
  const read = (i: number): number => lerp(row[i], row[i + 3], frame) + row[i + 6] * weight * belly
  return { width: read(0), front: read(1), back: read(2) }
}

export function armRadius({ weight, frame }: Build, reach: number): number {
  const [feminine, masculine, heavy] = lookUp(ARM, reach)
  return lerp(feminine, masculine, frame) + heavy * weight
}

export function legAt({ weight, frame }: Build, y: number): { radius: number; z: number } {
  const [feminine, masculine, heavy, z] = lookUp(LEG, y)
  return { radius: lerp(feminine, masculine, frame) + heavy * weight, z }
}

export const neckRadius = ({ weight, frame }: Build): number => lerp(0.038, 0.049, frame) + 0.014 * weight
