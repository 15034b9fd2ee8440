import { clamp } from '../../base/math.js'

/** A number for each point of a route. */
export type Series = (i: number) => number

const KEPT = 512
/** Points to each side over which a swerve starts and ends at most, and over which it is smoothed. */
const SPREAD = { most: 60, smoothing: 7 } as const
/** Metres along for each metre of a swerve. */
const RUN_UP = 5

/** Keeps the values that were last asked for. */
export function remember(series: Series): Series {
  const keys = new Float64Array(KEPT).fill(NaN)
  const values = new Float64Array(KEPT)
  return (i) => {
    const slot = i & (KEPT - 1)
    if (keys[slot] !== i) {
      values[slot] = series(i)
      keys[slot] = i
    }
    return values[slot]
  }
}

/** A weighted mean over some points to each side. */
export function blur(series: Series, reach: number): Series {
  return (i) => {
    let sum = 0
    for (let by = -reach; by <= reach; by++) sum += series(i + by) * (reach + 1 - Math.abs(by))
    return sum / (reach + 1) ** 2
  }
}

/**
 * A smooth swerve that is nowhere less than what is needed. Each need is first spread at its full size over more
 * points than the mean and the curve after it take in, so that neither can cut it.
 */
export function cushion(need: Series, spacing: number): Series {
  const needed = remember(need)
  const flat = SPREAD.smoothing + 2
  const spread = remember((i) => {
    let most = 0
    for (let by = -SPREAD.most; by <= SPREAD.most; by++) {
      const size = needed(i + by)
      if (size <= most) continue
      const p = clamp((Math.abs(by) - flat) / clamp((size * RUN_UP) / spacing, 1, SPREAD.most - flat), 0, 1)
      most = Math.max(most, size * (1 - p * p * (3 - 2 * p)))
    }
    return most
  })
  return remember(blur(spread, SPREAD.smoothing))
}
