import type { Layout } from '../plan/layout.js'
import type { Spot } from '../plan/plan.js'
import { distance } from '../plan/polygon.js'

/** The corners of a town's longest high street, from its end that lies furthest toward +X. Empty if it has none. */
export function highStreetOf({ nodes, streets }: Layout): Spot[] {
  const links = new Map<number, number[]>()
  for (const { from, to, kind } of streets) {
    if (kind !== 'high' || distance(nodes[from], nodes[to]) === 0) continue
    links.set(from, [...(links.get(from) ?? []), to])
    links.set(to, [...(links.get(to) ?? []), from])
  }

  /** It takes the straightest way on at each fork, and ends where that would turn back. */
  const follow = (start: number): Spot[] => {
    const run = new Set([start])
    for (let [before, here] = [-1, start]; ;) {
      const onward = (next: number): number =>
        before < 0
          ? 1
          : distance(nodes[before], nodes[next]) /
            Math.hypot(distance(nodes[before], nodes[here]), distance(nodes[here], nodes[next]))
      const [next] = links
        .get(here)!
        .filter((other) => !run.has(other) && onward(other) >= 1)
        .toSorted((a, b) => onward(b) - onward(a))
      if (next === undefined) return [...run].map((node) => nodes[node])
      run.add(next)
      ;[before, here] = [here, next]
    }
  }

  const ends = [...links].filter(([, others]) => others.length === 1).map(([node]) => node)
  const lengthOf = (run: Spot[]): number => run.reduce((sum, spot, i) => sum + (i && distance(run[i - 1], spot)), 0)
  const [longest = []] = (ends.length > 0 ? ends : [...links.keys()].slice(0, 1))
    .map(follow)
    .toSorted((a, b) => lengthOf(b) - lengthOf(a))
  return longest.length > 0 && longest[0][0] < longest.at(-1)![0] ? longest.toReversed() : longest
}
