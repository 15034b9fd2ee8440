import { DEGREE } from '../../base/math.js'
import type { Spot } from '../plan.js'
import { dot, nearestOn, rounded } from '../polygon.js'
import { cheapest } from './cheapest.js'

export type Degrees = readonly [longitude: number, latitude: number]

/** WGS 84: metres, and the square of the eccentricity. */
const EQUATOR = 6378137
const FLATNESS = 6.69437999014e-3

/** Metres from the Earth's axis and from the plane of the equator. */
function section(latitude: number): [out: number, up: number] {
  const sin = Math.sin(latitude * DEGREE)
  const radius = EQUATOR / Math.sqrt(1 - FLATNESS * sin * sin)
  return [radius * Math.cos(latitude * DEGREE), radius * (1 - FLATNESS) * sin]
}

/** Where a longitude and latitude lie in a plan from `townFromGeoJSON`, given its `report.origin`. */
export function spotFromDegrees([longitude, latitude]: Degrees, origin: Degrees): Spot {
  const [out, up] = section(latitude)
  const [originOut, originUp] = section(origin[1])
  const turn = (longitude - origin[0]) * DEGREE
  const sin = Math.sin(origin[1] * DEGREE)
  const cos = Math.cos(origin[1] * DEGREE)
  const outward = out * Math.cos(turn) - originOut
  const north = (up - originUp) * cos - outward * sin
  const height = (up - originUp) * sin + outward * cos
  // Stereographic, so that the far side of the Earth does not fold back onto the town.
  const scale = 1 / Math.max(1 + height / (2 * EQUATOR), 1e-3)
  return rounded([out * Math.sin(turn) * scale, -north * scale])
}

/**
 * The point on some lines that is nearest to the median of their points, which is where the streets are thickest. They
 * may lie across the antimeridian.
 */
export function middleOf(lines: readonly (readonly Degrees[])[]): Degrees {
  const near = (longitude: number, to: number) => longitude - Math.round((longitude - to) / 360) * 360
  const median = (values: number[]) =>
    (values.sort((a, b) => a - b)[values.length >> 1] + values[(values.length - 1) >> 1]) / 2
  const points = lines.flat()
  const longitude = median(points.map((point) => near(point[0], points[0][0])))
  const latitude = median(points.map((point) => point[1]))
  const squeeze = Math.cos(latitude * DEGREE)
  const flat = (point: Degrees): Spot => [(near(point[0], longitude) - longitude) * squeeze, point[1] - latitude]
  const nearest = lines.flatMap((line) =>
    line.map((point, index) => nearestOn([0, 0], flat(line[Math.max(index - 1, 0)]), flat(point))),
  )
  const [east, north] = cheapest(nearest, (spot) => dot(spot, spot))!
  const tidy = (degrees: number) => Math.round(degrees * 1e7) / 1e7 + 0
  return [tidy(near(longitude + east / squeeze, 0)), tidy(latitude + north)]
}
