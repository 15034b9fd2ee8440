import type { Building, Spot, TownPlan } from 'backlot'

/** Metres: a house's front and depth. */
const PLOT = { width: 10, depth: 12 } as const

export const squareOf = (half: number): Spot[] => [
  [-half, -half],
  [half, -half],
  [half, half],
  [-half, half],
]

/** A plan written by hand: one paved square, `half` metres from its middle to each side, with houses all round. */
export function plazaPlan(half: number): TownPlan {
  const sides = [
    ([x, z]: Spot): Spot => [x, z],
    ([x, z]: Spot): Spot => [-z, x],
    ([x, z]: Spot): Spot => [-x, -z],
    ([x, z]: Spot): Spot => [z, -x],
  ]
  const buildings = sides.flatMap((turn) =>
    Array.from({ length: (2 * half) / PLOT.width }, (_, i): Building => {
      const [from, to, back] = [i * PLOT.width - half, (i + 1) * PLOT.width - half, half + PLOT.depth]
      const corners: Spot[] = [
        [from, half],
        [to, half],
        [to, back],
        [from, back],
      ]
      return { outline: corners.map(turn), levels: 3 + ((i * 7) % 3) }
    }),
  )
  return {
    version: 1,
    nodes: [],
    streets: [],
    buildings,
    areas: [{ kind: 'square', outline: squareOf(half) }],
    lamps: [],
    trees: [],
  }
}
