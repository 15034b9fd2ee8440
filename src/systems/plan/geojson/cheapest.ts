/** The item that costs least. One whose cost is infinite is never chosen. */
export function cheapest<T>(items: Iterable<T>, costOf: (item: T) => number): T | undefined {
  let best: T | undefined
  let least = Infinity
  for (const item of items) {
    const cost = costOf(item)
    if (cost < least) [best, least] = [item, cost]
  }
  return best
}
