import { Vector3 } from 'three/webgpu'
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
