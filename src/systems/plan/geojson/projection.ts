import type { Spot } from '../plan.js'

export type Degrees = readonly [longitude: number, latitude: number]

/** WGS 84: metres, and the square of the eccentricity. */
const EQUATOR = 6378137
const FLATNESS = 6.69437999014e-3
const RADIANS = Math.PI / 180

/** Metres from the Earth's axis and from the plane of the equator. */
function section(latitude: number): [out: number, up: number] {
  const sin = Math.sin(latitude * RADIANS)
  const radius = EQUATOR / Math.sqrt(1 - FLATNESS * sin * sin)
  return [radius * Math.cos(latitude * RADIANS), radius * (1 - FLATNESS) * sin]
}

/** To the centimetre, and never −0, which JSON would lose. */
export function round(value: number): number {
  return Math.round(value * 100) / 100 + 0
}

export function roundSpot([x, z]: Spot): Spot {
  return [round(x), round(z)]
}

/** Where a longitude and latitude lie in a plan from `townFromGeoJSON`, given its `report.origin`. */
export function spotFromDegrees([longitude, latitude]: Degrees, origin: Degrees): Spot {
  const [out, up] = section(latitude)
  const [originOut, originUp] = section(origin[1])
  const turn = (longitude - origin[0]) * RADIANS
  const sin = Math.sin(origin[1] * RADIANS)
  const cos = Math.cos(origin[1] * RADIANS)
  const outward = out * Math.cos(turn) - originOut
  const north = (up - originUp) * cos - outward * sin
  const height = (up - originUp) * sin + outward * cos
  // Stereographic, so that the far side of the Earth does not fold back onto the town.
  const scale = 1 / Math.max(1 + height / (2 * EQUATOR), 1e-3)
  return roundSpot([out * Math.sin(turn) * scale, -north * scale])
}

/** The middle of the range of some points, which may lie across the antimeridian. */
export function middleOf(points: readonly Degrees[]): Degrees {
  const near = (longitude: number, to: number) => longitude - Math.round((longitude - to) / 360) * 360
  let [west, east, south, north] = [Infinity, -Infinity, Infinity, -Infinity]
  for (const [given, latitude] of points) {
    const longitude = near(given, points[0][0])
    west = Math.min(west, longitude)
    east = Math.max(east, longitude)
    south = Math.min(south, latitude)
    north = Math.max(north, latitude)
  }
  const tidy = (degrees: number) => Math.round(degrees * 1e7) / 1e7 + 0
  return [tidy(near((west + east) / 2, 0)), tidy((south + north) / 2)]
}
