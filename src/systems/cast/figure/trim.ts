import type { Appearance } from '../appearance.js'
import { cutOf, wearsSkirt } from './cuts.js'
import { between, creased, type Paint, type Point, type Sculpt } from './sculpt.js'
import { addTube, around, vector, type Projector } from './shapes.js'
import type { Torso } from './torso.js'

/** Metres that sewn-on things stand off the cloth. */
const PROUD = 0.005
/** Metres: the width of a jacket's or a coat's facing at each row from the neckline down. It widens into a lapel. */
const FACING = [0.012, 0.052, 0.042, 0.016]

function addButton(sculpt: Sculpt, onto: Projector, x: number, y: number, radius: number, paint: Paint): void {
  sculpt.fill(
    around(6, (angle) => onto(x + radius * Math.sin(angle), y + radius * Math.cos(angle), PROUD * 1.4)),
    paint,
  )
}

/** A piece sewn on, given as rows of a height and the x of each column. Its lower edge throws a thin shadow. */
function addPatch(sculpt: Sculpt, onto: Projector, rows: number[][], paint: Paint): void {
  const lifted = rows.map(([y, ...columns]) => columns.map((x) => onto(x, y, PROUD)))
  const [y, ...columns] = rows.at(-1)!
  sculpt.loft(lifted, paint)
  sculpt.band(
    creased(lifted.at(-1)!),
    columns.map((x) => onto(x, y - 0.004, 0.003)),
    ['top', 0.45],
  )
}

function addFacing(sculpt: Sculpt, rows: Point[][]): void {
  const lifted = (row: Point[], width: number, lift: number, shade: number): Point => {
    const moved = between(row[1], row[2], Math.min(width / row[1].at.distanceTo(row[2].at), 1))
    moved.at.z -= lift
    moved.shade = shade
    return moved
  }
  const edge = rows.map((row) => lifted(row, 0, 0.011, 1))
  const outer = rows.map((row, i) => lifted(row, FACING[Math.min(i, FACING.length - 1)], i < 3 ? 0.009 : 0.002, 1))
  const shadow = rows.map((row) => Object.assign(between(row[1], row[0], 0.12), { shade: 0.5 }))
  sculpt.band(edge, shadow, ['top', 0.6])
  sculpt.band(outer, creased(edge), ['top', 0.76])
}

/** A sun setting on two waves. */
function addPrint(sculpt: Sculpt, onto: Projector): void {
  const row = (y: number, half: number): Point[] => [-half, 0, half].map((x) => onto(x, y, PROUD * 0.6))
  sculpt.loft(
    [
      [1.312, 0.014],
      [1.3, 0.034],
      [1.281, 0.046],
      [1.258, 0.05],
    ].map(([y, half]) => row(y, half)),
    'shirt',
  )
  sculpt.band(row(1.249, 0.049), row(1.236, 0.045), 'accent')
  sculpt.band(row(1.227, 0.039), row(1.215, 0.024), 'accent')
}

/** The right half of what is sewn on both sides of a top. */
export function addPairedTrim(sculpt: Sculpt, look: Appearance, { rows }: Torso, onto: Projector): void {
  const hem = rows.at(-1)![0].at.y
  if (look.top === 'jacket') {
    addFacing(sculpt, rows)
    addPatch(
      sculpt,
      onto,
      [
        [hem + 0.095, 0.075, 0.1, 0.122],
        [hem + 0.07, 0.075, 0.1, 0.122],
      ],
      ['top', 0.76],
    )
  }
  if (look.top === 'coat') {
    addFacing(sculpt, rows.slice(0, 4))
    for (const y of [1.225, 1.15]) addButton(sculpt, onto, 0.036, y, 0.011, 'leather')
    addPatch(
      sculpt,
      onto,
      [
        [0.985, 0.07, 0.105, 0.135],
        [0.96, 0.07, 0.105, 0.135],
      ],
      ['top', 0.72],
    )
  }
  if (look.top === 'hoodie') {
    addPatch(
      sculpt,
      onto,
      [
        [hem + 0.125, 0, 0.045, 0.06],
        [hem + 0.06, 0, 0.052, 0.1],
        [hem + 0.012, 0, 0.052, 0.1],
      ],
      ['top', 0.84],
    )
    sculpt.loft(
      [1.39, 1.33, 1.265].map((y) => [0.024, 0.031].map((x) => onto(x, y, 0.008))),
      'shirt',
    )
  }
}

/** What lies along the middle of a top, or on one side of it. */
export function addSingleTrim(sculpt: Sculpt, look: Appearance, { rows }: Torso, onto: Projector): void {
  const { hem } = cutOf(look)
  const end = rows.at(-1)![0].at.y
  if (look.top === 'shirt') {
    const heights = rows.map((row) => row[0].at.y)
    sculpt.loft(
      heights.map((y) => [-0.01, 0.01].map((x) => onto(x, y, 0.003))),
      ['top', 0.8],
    )
    addPatch(
      sculpt,
      onto,
      [
        [1.3, -0.095, -0.048],
        [1.258, -0.095, -0.048],
        [1.24, -0.09, -0.053],
      ],
      ['top', 0.82],
    )
    for (const y of [1.345, 1.265, 1.185]) addButton(sculpt, onto, 0, y, 0.0058, 'shirt')
  }
  if (look.top === 'waistcoat') {
    for (const y of [1.23, 1.165, 1.1, 1.035]) addButton(sculpt, onto, 0, y, 0.007, 'shirt')
    sculpt.loft(
      [
        [1.392, 0.011],
        [1.368, 0.006],
        [1.32, 0.013],
        [1.285, 0.012],
        [1.262, 0.001],
      ].map(([y, half]) => [-half, half].map((x) => onto(x, y, PROUD))),
      'accent',
    )
  }
  if (look.top === 'tee' && look.pattern === 'print') addPrint(sculpt, onto)
  if (look.top === 'coat') {
    const heights = [1.06, 1.02, 0.955, 0.89, 0.81, 0.71, 0.625]
    sculpt.loft(
      heights.map((y) => [0, 0.006].map((x) => onto(x, y, 0.002))),
      ['top', 0.4],
    )
  }
  if (hem === 'skirted' || (hem === 'tucked' && !wearsSkirt(look)))
    sculpt.loft(
      [end - 0.002, end - 0.032].map((y) => [-0.018, 0.018].map((x) => onto(x, y, PROUD))),
      look.top === 'coat' ? 'leather' : ['white', 0.55],
    )
  if (look.scarf) {
    const knots = [1.41, 1.33, 1.26, 1.16].map((y, i) => {
      const { at, skin } = onto(look.sweep * (0.035 + 0.006 * i), y, 0.016)
      return {
        at,
        skin,
        width: 0.028 + 0.003 * i,
        depth: i < 3 ? 0.01 : 0.0005,
        up: vector(0, 0, -1),
        shade: i ? 1 : 0.6,
      }
    })
    addTube(sculpt, knots, 4, 'accent')
  }
}
