import { Vector3, type Matrix3 } from 'three/webgpu'
import { TAU } from '../base/math.js'

/** Radians. A summer's day in the temperate north: the sun is up from about 4:45 to 19:15, and 60° high at noon. */
const LATITUDE = 0.83
const DECLINATION = 0.29

/** The unit vector toward the sun at an hour. It rises toward −X, stands toward −Z at noon, and sets toward +X. */
export function sunDirectionAt(hour: number, heading: number, target = new Vector3()): Vector3 {
  const angle = ((hour - 12) / 24) * TAU
  const west = Math.cos(DECLINATION) * Math.sin(angle)
  const meridian = Math.cos(DECLINATION) * Math.cos(angle)
  const up = Math.sin(LATITUDE) * Math.sin(DECLINATION) + Math.cos(LATITUDE) * meridian
  const south = Math.sin(LATITUDE) * meridian - Math.cos(LATITUDE) * Math.sin(DECLINATION)
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)]
  return target.set(west * cos - south * sin, up, -south * cos - west * sin)
}

/** The turn that takes a world direction to the fixed stars, which wheel round the pole with the sun. */
export function heavensAt(hour: number, heading: number, target: Matrix3): Matrix3 {
  const angle = ((hour - 12) / 24) * TAU
  const [sin, cos, sinLatitude, cosLatitude] = [
    Math.sin(angle),
    Math.cos(angle),
    Math.sin(LATITUDE),
    Math.cos(LATITUDE),
  ]
  const [westX, westZ] = [Math.cos(heading), -Math.sin(heading)]
  const [southX, southZ] = [westZ, -westX]
  // The celestial equator's highest point, and west, turned by the hour; then the pole.
  const [topX, topZ] = [sinLatitude * southX, sinLatitude * southZ]
  // prettier-ignore
  return target.set(
    topX * cos + westX * sin, cosLatitude * cos, topZ * cos + westZ * sin,
    -cosLatitude * southX, sinLatitude, -cosLatitude * southZ,
    westX * cos - topX * sin, -cosLatitude * sin, westZ * cos - topZ * sin,
  )
}
