import { Vector3 } from 'three/webgpu'
import { TAU } from '../../../base/math.js'
import type { Finish, PropBuilder, Triple } from '../../../props/propBuilder.js'

export const CHROME: Finish = { color: '#d5d9de', roughness: 0.3, metal: 0.8 }
export const RUBBER: Finish = { color: '#1d1b1e', roughness: 0.85 }

/** Metres of a full-sized kit. */
export const TUBE = 0.011
const LEG = 0.007
const FOOT = 0.014

export const triple = ({ x, y, z }: Vector3): Triple => [x, y, z]

/** Tubes from point to point, with a clamp at each bend. */
export function addTubes(builder: PropBuilder, points: Vector3[], radius: number): void {
  points.slice(1).forEach((to, i) => {
    builder.rod(triple(points[i]), triple(to), radius, CHROME, 6)
    if (i === 0) return
    const along = to
      .clone()
      .sub(points[i])
      .setLength(1.8 * radius)
    builder.rod(triple(points[i].clone().sub(along)), triple(along.add(points[i])), 1.7 * radius, RUBBER, 6)
  })
}

export function addFoot(builder: PropBuilder, { x, z }: Vector3, scale: number): void {
  builder.rod([x, 0, z], [x, 2 * FOOT * scale, z], FOOT * scale, RUBBER, 6)
}

export interface Tripod {
  x: number
  z: number
  /** Metres: how far out its feet are, and how high its legs meet. */
  spread: number
  hub: number
  /** The radians about Y that one leg points along. At 0 that is −Z. */
  heading: number
}

/** Three braced legs, and the tube between them up to their hub. */
export function addTripod(builder: PropBuilder, { x, z, spread, hub, heading }: Tripod, scale: number): void {
  const top = new Vector3(x, hub, z)
  builder.rod([x, hub * 0.3, z], triple(top), 1.2 * TUBE * scale, CHROME, 6)
  builder.rod([x, hub - 0.02 * scale, z], [x, hub + 0.02 * scale, z], 1.9 * TUBE * scale, RUBBER, 6)
  for (let i = 0; i < 3; i++) {
    const angle = heading + (i * TAU) / 3
    const foot = new Vector3(x - Math.sin(angle) * spread, FOOT * scale, z - Math.cos(angle) * spread)
    builder.rod(triple(top), triple(foot), LEG * scale, CHROME, 5)
    builder.rod([x, hub * 0.33, z], triple(top.clone().lerp(foot, 0.55)), 0.6 * LEG * scale, CHROME, 4)
    addFoot(builder, foot, scale)
  }
}
