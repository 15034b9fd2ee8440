import { MathUtils } from 'three'

/** Metres from the middle of the lake to the path round it. */
const PATH_RADIUS = 26
const LANTERN_COUNT = 7

export const WATER_LEVEL = -0.6

const pathRadius = (angle: number): number => PATH_RADIUS + Math.sin(angle * 3) * 2.5

/** The place that lies an angle round the lake and some metres uphill of the path, as `[x, z]`. */
export function besidePath(angle: number, metres = 0): [number, number] {
  const radius = pathRadius(angle) + metres
  return [Math.sin(angle) * radius, Math.cos(angle) * radius]
}

/** Metres uphill of the path. The lake's side is negative. */
const fromPath = (x: number, z: number): number => Math.hypot(x, z) - pathRadius(Math.atan2(x, z))

/** A lake, a level shore, and hills that grow into mountains. */
export function heightAt(x: number, z: number): number {
  const out = fromPath(x, z)
  const lake = MathUtils.smoothstep(-out, 3, 13) * -1.3
  const hills = MathUtils.smoothstep(out, 2, 70) * (9 + Math.sin(x / 17) * Math.cos(z / 23) * 4)
  const peaks = MathUtils.smoothstep(out, 90, 600) * (70 + Math.sin(x / 90 + 1) * 30 + Math.sin(z / 61 + x / 140) * 24)
  return lake + hills + peaks
}

/** Grass keeps off the path and out of the lake. */
export const isMeadow = (x: number, z: number): boolean =>
  Math.abs(fromPath(x, z)) > 0.9 && heightAt(x, z) > WATER_LEVEL

export const LANTERNS = Array.from({ length: LANTERN_COUNT }, (_, i) =>
  besidePath(((i + 0.3) / LANTERN_COUNT) * Math.PI * 2, -1.4),
)
