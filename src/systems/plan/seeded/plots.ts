import type { RandomStream } from '../../base/random.js'
import type { Spot } from '../plan.js'
import { between, direction, dot, leftOf, moved } from '../polygon.js'
import { setbackOf, type Block, type Side } from './blocks.js'

/** A wall on a street. The building is on its right. */
export interface Front {
  from: Spot
  to: Spot
  side: Side
}

export interface Plot {
  outline: Spot[]
  /** Two for a plot on a corner. */
  fronts: Front[]
}

/** Metres. */
const DEPTH = { least: 8.5, most: 11.5, cramped: 5 }
const WIDTH = { least: 5.5, most: 10.5, cramped: 4.5 }
/** Metres that the back of a terraced house may fall short of its block's depth. */
const BACK_STEPS = [0, 0, 0.8, 1.6]

/** A block's outline, with each side moved inwards by some metres. */
export function inset(sides: readonly Side[], by: (side: Side) => number): Spot[] {
  return sides.map((side, i) => {
    const last = sides.at(i - 1)!
    const before = leftOf(direction(last.at, side.at))
    const after = leftOf(direction(side.at, sides[(i + 1) % sides.length].at))
    const cosine = dot(before, after)
    // Sides that run on nearly straight meet far away if their setbacks differ, so both take the larger.
    if (!side.corner) {
      const metres = -Math.max(by(last), by(side)) / (1 + cosine)
      return moved(moved(side.at, before, metres), after, metres)
    }
    const scale = -1 / (1 - cosine * cosine)
    return moved(
      moved(side.at, before, (by(last) - by(side) * cosine) * scale),
      after,
      (by(side) - by(last) * cosine) * scale,
    )
  })
}

/** Divides the edge of a block into plots that stand wall to wall round a yard. */
export function plotsOf({ sides }: Block, random: RandomStream): { plots: Plot[]; yard: Spot[] } {
  let depth = random.range(DEPTH.least, DEPTH.most)
  let band = bandOf(sides, depth)
  while (depth > DEPTH.cramped && band.terraces.some(({ length }) => length < WIDTH.cramped))
    band = bandOf(sides, (depth -= 1))
  const { front, back, terraces } = band
  const next = (i: number): number => (i + 1) % sides.length
  const plots: Plot[] = []
  sides.forEach((side, i) => {
    const { start, end, length } = terraces[i]
    if (side.corner) {
      const before = terraces.at(i - 1)!.end
      const fronts = [
        { from: before, to: front[i], side: sides.at(i - 1)! },
        { from: front[i], to: start, side },
      ]
      plots.push({ outline: [before, front[i], start, back[i]], fronts })
    }
    const shares = cuts(length, random)
    for (let k = 1; k < shares.length; k++) {
      const [from, to] = [shares[k - 1], shares[k]].map((share) => between(start, end, share))
      const deep = 1 - random.pick(BACK_STEPS) / depth
      const behind = (spot: Spot, share: number): Spot => between(spot, between(back[i], back[next(i)], share), deep)
      plots.push({
        outline: [from, to, behind(to, shares[k]), behind(from, shares[k - 1])],
        fronts: [{ from, to, side }],
      })
    }
  })
  return { plots, yard: back }
}

interface Terrace {
  start: Spot
  end: Spot
  /** Negative where the plots on corners leave it no room. */
  length: number
}

/** The front and back walls round a block, and what the plots on its corners leave of each side. */
function bandOf(sides: readonly Side[], depth: number): { front: Spot[]; back: Spot[]; terraces: Terrace[] } {
  const front = inset(sides, (side) => setbackOf(side.kind))
  const back = inset(sides, (side) => setbackOf(side.kind) + depth)
  const terraces = sides.map((_, i) => {
    const next = (i + 1) % sides.length
    const along = direction(front[i], front[next])
    const [from, to] = [i, next].map((k) => {
      const [x, z] = sides[k].corner ? back[k] : front[k]
      return dot([x - front[i][0], z - front[i][1]], along)
    })
    return { start: moved(front[i], along, from), end: moved(front[i], along, to), length: to - from }
  })
  return { front, back, terraces }
}

/** Shares of a length, from 0 to 1, between plots of unequal width. */
function cuts(length: number, random: RandomStream): number[] {
  const ends = [0]
  do ends.push(ends.at(-1)! + random.range(WIDTH.least, WIDTH.most))
  while (ends.at(-1)! < length - WIDTH.least * 0.7)
  return ends.map((end) => end / ends.at(-1)!)
}
