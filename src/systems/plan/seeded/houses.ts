import { lerp, smoothstep } from '../../base/math.js'
import { createStream, type RandomStream } from '../../base/random.js'
import type { Building, Place, PlaceKind, Spot } from '../plan.js'
import { between, direction, distance, headingOf, leftOf, rounded, toCentimetres } from '../polygon.js'
import type { Block } from './blocks.js'
import type { Lattice } from './lattice.js'
import { nameOf } from './names.js'
import { plotsOf, type Front, type Plot } from './plots.js'

export interface House {
  building: Building
  place: Place | null
}

/** Storeys in the middle and at the edge, and the metres from the origin between which they fall. */
const LEVELS = { middle: 4.2, edge: 2.1, from: 40, to: 230, spread: 0.95 }
const TRADES = ['shop', 'shop', 'shop', 'shop', 'shop', 'cafe', 'cafe', 'restaurant', 'service'] as const
/** The share of corners with a pub, at the edge and in the middle. */
const PUBS = { edge: 0.035, middle: 0.11 }
/** Metres of wall left at each end of a shopfront. */
const PIER = 0.5
const NARROWEST = { door: 3, shop: 4.2 }

/** The buildings of a block, each with the place behind its door, and the yard that they stand round. */
export function housesOf(block: Block, lattice: Lattice): { houses: House[]; yard: Spot[] } {
  const random = createStream(lattice.seed, `town block ${block.id}`)
  const { plots, yard } = plotsOf(block, random)
  const onSquare = (plot: Plot): boolean => plot.fronts.some(({ side }) => side.onSquare)
  const fixed = new Map<Plot | undefined, PlaceKind>()
  if (block.hasVenue) {
    const terrace = plots.filter((plot) => onSquare(plot) && plot.fronts.length === 1)
    fixed.set(terrace.toSorted((a, b) => widthOf(b.fronts[0]) - widthOf(a.fronts[0]))[0], 'venue')
    fixed.set(plots[0], 'pub')
  }
  const houses = plots.map((plot, i): House => {
    const front = plot.fronts.reduce((best, other) => (rank(other) > rank(best) ? other : best))
    const middle = between(front.from, front.to, 0.5)
    const central = Math.max(
      1 - smoothstep(LEVELS.from, LEVELS.to, distance(middle, [0, 0])),
      0.55 *
        smoothstep(0.4, 0.9, lattice.liveliness(middle)) *
        smoothstep(LEVELS.to, 2 * LEVELS.to, distance(middle, [0, 0])),
    )
    const storeys = lerp(LEVELS.edge, LEVELS.middle, central) + random.range(-LEVELS.spread, LEVELS.spread)
    const building = { outline: plot.outline.map(rounded), levels: Math.max(2, Math.round(storeys)) }
    if (widthOf(front) < NARROWEST.door) return { building, place: null }
    const kind = fixed.get(plot) ?? useOf(plot, front, central, random)
    const place = placeOf(`${kind}:${block.id}:${i}`, kind, front, random)
    if (fixed.has(plot)) place.hours = [kind === 'pub' ? { open: 11, close: 3 } : { open: 17, close: 4 }]
    return { building, place }
  })
  return { houses, yard: yard.map(rounded) }
}

function widthOf({ from, to }: Front): number {
  return distance(from, to)
}

function rank({ side }: Front): number {
  return (side.onSquare ? 4 : 0) + ['alley', 'lane', 'street', 'high'].indexOf(side.kind)
}

function useOf(plot: Plot, front: Front, central: number, random: RandomStream): PlaceKind {
  const { kind, onSquare } = front.side
  const corner = plot.fronts.length > 1
  if (widthOf(front) < NARROWEST.shop || kind === 'alley') return 'home'
  if (corner && random.next() < lerp(PUBS.edge, PUBS.middle, central)) return 'pub'
  const trading =
    kind === 'high' || onSquare ? 1 : (corner ? 0.12 : 0.01) + central ** 2 * (kind === 'lane' ? 0.6 : 0.35)
  return random.next() < trading ? random.pick(TRADES) : 'home'
}

function placeOf(id: string, kind: PlaceKind, front: Front, random: RandomStream): Place {
  const { from, to } = front
  const facing = Math.round(headingOf(leftOf(direction(from, to))) * 1e4) / 1e4 + 0
  if (kind === 'home') return { id, kind, door: rounded(between(from, to, random.pick([0.25, 0.5, 0.75]))), facing }
  const frontage = toCentimetres(widthOf(front) - 2 * PIER)
  return { id, kind, name: nameOf(kind, random), door: rounded(between(from, to, 0.5)), facing, frontage }
}
