/** Small OpenStreetMap exports, drawn in metres east and south of a point. */

export const ORIGIN = [10, 50]

/** The usual series for the metres in a degree, which owes nothing to the projection under test. */
export function degrees([x, z], [longitude, latitude] = ORIGIN) {
  const cos = (times) => Math.cos((times * latitude * Math.PI) / 180)
  const east = longitude + x / (111412.84 * cos(1) - 93.5 * cos(3))
  return [east > 180 ? east - 360 : east, latitude - z / (111132.92 - 559.82 * cos(2) + 1.175 * cos(4))]
}

const inDegrees = (spots) => spots.map((spot) => degrees(spot))
const feature = ({ id, ...properties }, type, coordinates) => ({
  type: 'Feature',
  id,
  properties,
  geometry: { type, coordinates },
})

export const point = (tags, x, z) => feature(tags, 'Point', degrees([x, z]))

/** Takes x, z, x, z… */
export function line(tags, ...numbers) {
  const spots = Array.from({ length: numbers.length / 2 }, (_, index) => numbers.slice(2 * index, 2 * index + 2))
  return feature(tags, 'LineString', inDegrees(spots))
}

/** Takes the rectangle of the outline, then those of the holes. */
export function box(tags, ...rectangles) {
  const ring = ([west, north, east, south]) => line({}, west, north, east, north, east, south, west, south, west, north)
  return feature(
    tags,
    'Polygon',
    rectangles.map((rectangle) => ring(rectangle).geometry.coordinates),
  )
}

/** 100 m from west to east through the origin. */
export const road = (tags = {}) => line({ highway: 'residential', ...tags }, -50, 0, 50, 0)

export const mapOf = (...features) => ({ type: 'FeatureCollection', features })
