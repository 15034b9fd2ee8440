import { clamp, lerp, TAU } from '../../base/math.js'
import { scramble } from '../../base/random.js'
import type { Layout } from '../../plan/layout.js'
import type { Spot } from '../../plan/plan.js'
import { parapetsOf } from '../survey/banks.js'
import type { Strip } from '../survey/shapes.js'
import type { Survey } from '../survey/survey.js'
import { RAILING } from './ironwork.js'
import { TREE } from './treeModel.js'

/** A tree, a lamp, a bench or a panel of railing as it stands. */
export interface Item {
  x: number
  z: number
  /** Metres below the pavement. */
  depth: number
  heading: number
  /** Scales. */
  width: number
  height: number
  /** From 0 to 1. */
  hue: number
  phase: number
}

export type Items = Record<'trees' | 'lamps' | 'benches' | 'railings', Item[]>

/** The scale of trees in a street and in a park, and the least that one near a wall is pruned to. */
const TREE_SCALE = { street: [0.72, 0.95], park: [0.9, 1.35], least: 0.5 } as const

/** Fractions that depend on a point alone. */
function chancesAt([x, z]: Spot): number[] {
  const bits = scramble(scramble(Math.round(x * 10)) + Math.round(z * 10))
  return [0, 8, 16, 24].map((shift) => ((bits >>> shift) & 255) / 255)
}

export function itemsOf(layout: Layout, survey: Survey): Items {
  const plain = ([x, z]: Spot, heading: number): Item => ({
    x,
    z,
    heading,
    depth: survey.depthAt(x, z),
    width: 1,
    height: 1,
    hue: 0,
    phase: 0,
  })
  const tree = (spot: Spot): Item => {
    const [turn, size, hue, phase] = chancesAt(spot)
    const [small, large] = TREE_SCALE[survey.inPark(...spot) ? 'park' : 'street']
    const scale = lerp(small, large, size)
    const width = clamp(survey.wallAt(...spot) / TREE.radius, TREE_SCALE.least, scale)
    return { ...plain(spot, turn * TAU), width, height: scale * lerp(0.92, 1.1, phase), hue: hue * hue, phase }
  }
  const panels = (line: Strip): Item[] => {
    const count = Math.ceil(line.length / RAILING.length)
    const length = line.length / count
    return Array.from({ length: count }, (_, i) => ({
      ...plain(line.at((i + 0.5) * length, 0), Math.atan2(-line.alongZ, line.alongX)),
      depth: 0,
      width: length / RAILING.length,
    }))
  }
  return {
    railings: parapetsOf(survey).flatMap(panels),
    trees: layout.trees.map(tree),
    lamps: layout.lamps.map((spot) => plain(spot, Math.PI / 4)),
    benches: layout.benches.map(({ at, facing }) => plain(at, facing)),
  }
}
