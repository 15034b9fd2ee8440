import { CatmullRomCurve3, Vector3, type Vector3Like } from 'three/webgpu'
import { clamp, wrap } from '../../base/math.js'

/** Where a flight is meant to go, as evenly spaced points. */
export interface Route {
  /** Metres between points. */
  readonly spacing: number
  /** How many spaces it has from end to end, or once round. Infinity for one that goes on. */
  readonly count: number
  readonly closed: boolean
  /** Whether its heights are over the ground, and not over 0. */
  readonly hugs: boolean
  /** Any whole number will do: past an open end it runs straight on. The vector may be reused. */
  at(i: number): Vector3Like
}

/** Metres between points at most, and how many a spline is given. */
const SPLINE = { spacing: 1.5, least: 160, most: 40_000 } as const
/** How many points of an endless route are kept. */
const KEPT = 1024

export function splineRoute(points: readonly (readonly number[])[], closed: boolean): Route {
  const curve = new CatmullRomCurve3(
    points.map((point) => new Vector3(...point)),
    closed,
  )
  curve.arcLengthDivisions = Math.min(points.length * 200, SPLINE.most * 4)
  const length = curve.getLength()
  const count = clamp(Math.ceil(length / SPLINE.spacing), SPLINE.least, SPLINE.most)
  const spaced = curve.getSpacedPoints(count)
  const beyond = new Vector3()
  const at = (i: number): Vector3 => {
    if (closed || (i >= 0 && i <= count)) return spaced[closed ? wrap(i, count) : i]
    return i < 0
      ? beyond.lerpVectors(spaced[0], spaced[1], i)
      : beyond.lerpVectors(spaced[count], spaced[count - 1], count - i)
  }
  return { spacing: length / count, count, closed, hugs: false, at }
}

/** A route from points that come about `spacing` metres apart, without end. It can be read only near the latest. */
export function endlessRoute(points: Iterator<Vector3Like>, spacing: number, hugs: boolean): Route {
  const kept = Array.from({ length: KEPT }, () => new Vector3())
  const beyond = new Vector3()
  let made = 0
  const at = (i: number): Vector3 => {
    for (; made <= Math.max(i, 1); made++) kept[made % KEPT].copy(points.next().value)
    return i < 0 ? beyond.lerpVectors(kept[0], kept[1], i) : kept[i % KEPT]
  }
  return { spacing, count: Infinity, closed: false, hugs, at }
}
