import { KERB } from '../../../shaders/town/floorLayout.js'
import { clamp } from '../../base/math.js'
import { LAYER } from './shapes.js'

/** Metres within which a shape can change what the ground is. */
export const REACH = 9

/** Metres. A gap narrower than this is paved over: between a street and a building, and between a road and a path. */
const GAP = { frontage: 8.5, verge: 5 } as const
/** Metres of paving round a building, beside a carriageway, and along a bank. */
const MARGIN = { yard: 2.2, road: 0.6, bank: 0.45 } as const

// Each of these takes the distances to every layer, which start at `at` in `layers`, and gives a signed distance.

export function roadOf(layers: Float32Array, at: number): number {
  return Math.max(layers[at + LAYER.road], -layers[at + LAYER.refuge])
}

function wayOf(layers: Float32Array, at: number): number {
  return Math.min(
    layers[at + LAYER.road] - MARGIN.road,
    layers[at + LAYER.footway],
    layers[at + LAYER.path],
    layers[at + LAYER.lane],
  )
}

/** Ways bridge it. */
export function waterOf(layers: Float32Array, at: number): number {
  return Math.max(layers[at + LAYER.water], -wayOf(layers, at), -layers[at + LAYER.rail])
}

export function settsOf(layers: Float32Array, at: number): number {
  return Math.min(layers[at + LAYER.lane], Math.max(layers[at + LAYER.square], -layers[at + LAYER.park]))
}

/** Ways lie over it. */
export function railOf(layers: Float32Array, at: number): number {
  return Math.max(layers[at + LAYER.rail], -wayOf(layers, at))
}

/** All that is not turf. */
export function pavingOf(layers: Float32Array, at: number): number {
  const way = wayOf(layers, at)
  const building = layers[at + LAYER.building]
  const infill = Math.min(
    layers[at + LAYER.square],
    building - MARGIN.yard,
    (way + building - GAP.frontage) / 2,
    (layers[at + LAYER.road] + layers[at + LAYER.path] - GAP.verge) / 2,
  )
  return Math.min(
    way,
    building - MARGIN.bank,
    layers[at + LAYER.rail],
    layers[at + LAYER.water] - MARGIN.bank,
    Math.max(infill, -layers[at + LAYER.park]),
  )
}

/** Metres below the pavement, at some distance from a carriageway and a crossing. The floor's shader does the same. */
export function kerbDrop(road: number, crossing: number): number {
  if (road < 0) return KERB.height
  return (KERB.height - KERB.lip) * clamp(1 - road / KERB.ramp, 0, 1) * clamp(1 - crossing / KERB.flare, 0, 1)
}
