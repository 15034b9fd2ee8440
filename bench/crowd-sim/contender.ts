/** A crowd on an open square, as the benchmark drives it. */
export interface Contender {
  /** Advances it by 1/60 s. Only this is timed. */
  step(): void
  /** Whatever an app would do between steps, such as giving new targets. */
  tend?(): void
  positions(): [x: number, z: number][]
  dispose(): void
}

/** Square metres to a person. */
const ROOM = 4

/** Metres from the middle of the square for some people to its side. */
export const halfSideFor = (count: number): number => Math.sqrt(count * ROOM) / 2

/** The share of people who have another within some metres. */
export function overlapOf(positions: [number, number][], within: number): number {
  const sorted = positions.toSorted((a, b) => a[0] - b[0])
  const close = new Set<number>()
  sorted.forEach(([x, z], i) => {
    for (let j = i + 1; j < sorted.length && sorted[j][0] - x < within; j++)
      if (Math.hypot(sorted[j][0] - x, sorted[j][1] - z) < within) close.add(i).add(j)
  })
  return close.size / sorted.length
}
