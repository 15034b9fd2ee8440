import { TAU, clamp, lerp, wrap } from '../../base/math.js'

export type Curve = (time: number) => number

/** A key with no slope gets one that is smooth and never overshoots its neighbours. */
export type Key = readonly [time: number, value: number, slope?: number]

export type Channels<T> = Record<keyof T, number>

function slopeAt(before: Key | undefined, key: Key, after: Key | undefined): number {
  if (key[2] !== undefined) return key[2]
  if (!before || !after) return 0
  const [early, late] = [key[0] - before[0], after[0] - key[0]]
  const [into, outOf] = [(key[1] - before[1]) / early, (after[1] - key[1]) / late]
  if (into * outOf <= 0) return 0
  return (3 * (early + late)) / ((early + 2 * late) / into + (2 * early + late) / outOf)
}

/** A cubic through keys in order of time. With a period it loops; without one it holds its ends. */
export function curve(keys: readonly Key[], period?: number): Curve {
  const moved = ([time, value, slope]: Key, by: number): Key => [time + by, value, slope]
  const padded = period ? [moved(keys.at(-1)!, -period), ...keys, moved(keys[0], period)] : keys
  const slopes = padded.map((key, i) => slopeAt(padded[i - 1], key, padded[i + 1]))
  if (period) slopes[slopes.length - 1] = slopes[1]
  const [start, end] = [keys[0][0], keys.at(-1)![0]]
  return (time) => {
    const at = period ? start + wrap(time - start, period) : clamp(time, start, end)
    let i = 0
    while (i < padded.length - 2 && at >= padded[i + 1][0]) i++
    const span = padded[i + 1][0] - padded[i][0]
    const u = (at - padded[i][0]) / span
    const bulge = span * u * (1 - u) * (slopes[i] * (1 - u) - slopes[i + 1] * u)
    return lerp(padded[i][1], padded[i + 1][1], u * u * (3 - 2 * u)) + bulge
  }
}

export type PoseKey<T> = readonly [time: number, values: Partial<T>]

export interface KeyedOptions<T> {
  period?: number
  /** How much later than its keys each channel moves, so that the parts of a body do not all arrive at once. */
  lags?: Partial<Channels<T>>
}

/** A curve for every channel. What a key leaves out is taken from the base. */
export function keyed<T extends Channels<T>>(
  base: T,
  keys: readonly PoseKey<T>[],
  { period, lags }: KeyedOptions<T> = {},
): (time: number) => T {
  const moving = (Object.keys(base) as (keyof T)[]).filter((name) => keys.some(([, values]) => name in values))
  const curves = moving.map((name) =>
    curve(
      keys.map(([time, values]) => [time + (lags?.[name] ?? 0), values[name] ?? base[name]]),
      period,
    ),
  )
  return (time) => {
    const values: Channels<T> = { ...base }
    moving.forEach((name, i) => (values[name] = curves[i](time)))
    return values as T
  }
}

export function plus<T extends Channels<T>>(base: T, offsets: Partial<Channels<T>>): T {
  const sum: Channels<T> = { ...base }
  for (const name in offsets) sum[name] += offsets[name]!
  return sum as T
}

export function mix<T extends Channels<T>>(from: T, to: T, share: number): T {
  const blend: Channels<T> = { ...from }
  for (const name in from) blend[name] = lerp(from[name], to[name], share)
  return blend as T
}

/** A cosine with a period of 1, which is at its top at `peak`. */
export const cycle = (phase: number, peak = 0): number => Math.cos(TAU * (phase - peak))
