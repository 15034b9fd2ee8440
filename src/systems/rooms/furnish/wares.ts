import { TAU } from '../../base/math.js'
import type { RandomStream } from '../../base/random.js'
import type { Triple } from '../../props/propBuilder.js'
import { BRASS, CHINA, IRON, LEAF, STEEL, toned, WICKER, type Workshop } from './decor.js'
import type { Mesher, Paint, Profile } from './mesher.js'

/** One thing for sale. It stands on the origin and faces −Z, within `width` metres, 0.26 deep and 0.33 high. */
interface Ware {
  readonly width: number
  /** @param paint Is the same along a run of them, and `any` gives another of the trade's colours. */
  draw(mesh: Mesher, paint: Paint, any: () => Paint, random: RandomStream): void
}

const FOOT: Triple = [0, 0, 0]
const CRUST: Paint = { color: '#c78a44' }
const GLASS = ['#2f6b3c', '#8a4a1c', '#c9892c', '#5c1f24', '#b9d2c8', '#2f5c78'] as const
const FRUIT = ['#d2402f', '#f08f26', '#9cbb3f', '#f0cb3c', '#7a3558'] as const

// prettier-ignore
const SHAPES = {
  bottle: [[0.037, 0], [0.037, 0.05], [0.037, 0.13], [0.036, 0.17], [0.013, 0.22], [0.013, 0.29]],
  jar: [[0.06, 0], [0.06, 0.05], [0.06, 0.11], [0.058, 0.16], [0.046, 0.175], [0.046, 0.2], [0, 0.2]],
  vase: [[0.04, 0], [0.08, 0.09], [0.075, 0.14], [0.032, 0.21], [0.05, 0.26], [0, 0.24]],
  pot: [[0.05, 0], [0.072, 0.12], [0, 0.11]],
  cup: [[0.025, 0], [0.045, 0.06], [0, 0.05]],
  pint: [[0.03, 0], [0.04, 0.125], [0.041, 0.15], [0, 0.15]],
  hat: [[0.13, 0.01], [0.08, 0.02], [0.078, 0.05], [0.068, 0.115], [0, 0.125]],
  stand: [[0.05, 0], [0.015, 0.02], [0.015, 0.06], [0.125, 0.07], [0, 0.07]],
} as const satisfies Record<string, Profile>

function drawBottle(mesh: Mesher, paint: Paint, random: RandomStream): void {
  const glass = { color: random.pick(GLASS), roughness: 0.18 }
  const tall = random.range(0.82, 1.08)
  const profile = SHAPES.bottle.map(([radius, y]) => [radius, y * tall] as const)
  mesh.lathe(profile, FOOT, [glass, random.next() < 0.6 ? CHINA : paint, glass], 6)
}

function drawStack(
  mesh: Mesher,
  [width, height, depth]: Triple,
  count: number,
  any: () => Paint,
  random: RandomStream,
): void {
  for (let i = 0; i < count; i++)
    mesh.at([0, i * height, 0], random.range(-0.12, 0.12), () => mesh.box([width, height * 0.94, depth], FOOT, any()))
}

export const drawPint = (mesh: Mesher, foot: Triple, beer: string): void =>
  mesh.lathe(SHAPES.pint, foot, [{ color: beer, roughness: 0.2, glow: 0.25 }, CHINA], 7)

export function drawCup(mesh: Mesher, [x, y, z]: Triple, paint: Paint): void {
  mesh.drum(0.062, 0.008, [x, y, z], CHINA)
  mesh.lathe(SHAPES.cup, [x, y + 0.008, z], [paint, { color: '#5b3a22' }], 7)
}

export const WARES = {
  books: {
    width: 0.23,
    draw(mesh, _, any, random) {
      for (let x = -0.115, thick = 0.04; x + thick < 0.125; x += thick, thick = random.range(0.03, 0.055)) {
        const [height, z] = [random.range(0.19, 0.29), random.range(-0.02, 0.01)]
        mesh.box([thick - 0.004, height, 0.17], [x + thick / 2, 0, z], toned(any(), random.range(0.7, 1.1)))
        if (random.next() < 0.6) mesh.panel(thick - 0.012, 0.025, [x + thick / 2, height * 0.68, z - 0.087], CHINA)
      }
    },
  },
  pile: {
    width: 0.26,
    draw: (mesh, _, any, random) => drawStack(mesh, [0.21, 0.038, 0.16], random.int(2, 5), any, random),
  },
  folded: {
    width: 0.31,
    draw: (mesh, _, any, random) => drawStack(mesh, [0.26, 0.05, 0.22], random.int(2, 5), any, random),
  },
  bottle: { width: 0.1, draw: (mesh, paint, _, random) => drawBottle(mesh, paint, random) },
  glasses: {
    width: 0.1,
    draw: (mesh) => mesh.lathe(SHAPES.pint, FOOT, { color: '#b7c6c2', roughness: 0.15 }, 6),
  },
  jar: {
    width: 0.15,
    draw: (mesh, paint) => mesh.lathe(SHAPES.jar, FOOT, [paint, CHINA, paint, paint, BRASS], 7),
  },
  vase: {
    width: 0.22,
    draw: (mesh, _, any) => mesh.lathe(SHAPES.vase, FOOT, ((glaze) => [glaze, CHINA, glaze])(any())),
  },
  cups: { width: 0.14, draw: (mesh) => drawCup(mesh, FOOT, CHINA) },
  tins: {
    width: 0.13,
    draw(mesh, paint, _, random) {
      for (let i = random.int(0, 1); i >= 0; i--) mesh.drum(0.055, 0.115, [0, i * 0.12, 0], [paint, STEEL], 7)
    },
  },
  carton: {
    width: 0.18,
    draw(mesh, paint) {
      mesh.box([0.16, 0.24, 0.12], FOOT, paint)
      mesh.panel(0.11, 0.08, [0, 0.11, -0.063], CHINA)
    },
  },
  sleeve: {
    width: 0.31,
    draw: (mesh, _, any) =>
      mesh.at([0, 0, -0.05], [0.25, 0, 0], () => {
        mesh.box([0.28, 0.28, 0.015], FOOT, any())
        mesh.panel(0.28, 0.04, [0, 0.03, -0.01], any())
        mesh.at([0, 0.17, -0.008], [-Math.PI / 2, 0, 0], () => mesh.drum(0.08, 0.003, FOOT, any(), 10))
      }),
  },
  loaf: {
    width: 0.24,
    draw(mesh, _, __, random) {
      mesh.ball([0.105, 0.07, 0.09], [0, 0.05, 0], toned(CRUST, random.range(0.6, 1.15)), 8)
      for (const x of [-0.04, 0, 0.04]) mesh.ball([0.009, 0.02, 0.06], [x, 0.1 - Math.abs(x) / 6, 0], CHINA, 4)
    },
  },
  sticks: {
    width: 0.2,
    draw(mesh) {
      mesh.drum(0.085, 0.15, FOOT, WICKER)
      for (let i = 0; i < 4; i++)
        mesh.at(FOOT, [0.2, (i * TAU) / 4, 0], () => mesh.ball([0.028, 0.15, 0.028], [0, 0.18, 0.01], CRUST))
    },
  },
  cake: {
    width: 0.28,
    draw(mesh, _, any) {
      mesh.lathe(SHAPES.stand, FOOT, CHINA, 10)
      mesh.drum(0.1, 0.09, [0, 0.07, 0], [any(), CHINA], 10)
      mesh.ball(0.02, [0, 0.175, 0], { color: FRUIT[0] }, 5)
    },
  },
  cheese: {
    width: 0.27,
    draw(mesh, _, __, random) {
      for (let i = random.int(0, 2); i >= 0; i--) {
        const rind = { color: random.pick(['#e8b84a', '#eddca6', '#d98a35', '#b8402f']) }
        mesh.drum(0.12 - 0.02 * i, 0.08, [0, i * 0.082, 0], [rind, toned(rind, 1.15)], 10)
      }
    },
  },
  fruit: {
    width: 0.33,
    draw(mesh, _, __, random) {
      const skin = { color: random.pick(FRUIT), roughness: 0.4 }
      mesh.box([0.3, 0.07, 0.24], FOOT, WICKER)
      for (let i = 0; i < 8; i++) {
        const at: Triple = i < 6 ? [((i % 3) - 1) * 0.09, 0.095, i < 3 ? -0.055 : 0.055] : [(i - 6.5) * 0.09, 0.155, 0]
        mesh.ball(0.048, at, toned(skin, random.range(0.8, 1.1)), 5)
      }
    },
  },
  bouquet: {
    width: 0.25,
    draw(mesh, _, any, random) {
      const petals = any()
      mesh.lathe(SHAPES.pot, FOOT, STEEL, 7)
      mesh.ball([0.085, 0.07, 0.085], [0, 0.17, 0], LEAF, 5)
      for (let i = 0; i < 6; i++) {
        const [out, turn] = [i ? 0.075 : 0, (i * TAU) / 5]
        const at: Triple = [out * Math.sin(turn), random.range(0.26, 0.29) - out / 2, out * Math.cos(turn)]
        mesh.ball([0.04, 0.03, 0.04], at, petals, 5)
      }
    },
  },
  herb: {
    width: 0.22,
    draw(mesh, _, __, random) {
      mesh.lathe(SHAPES.pot, FOOT, { color: '#b86a45' }, 7)
      for (let i = 0; i < 6; i++)
        mesh.at([0, 0.1, 0], [random.range(0.15, 0.6), i * 2.4, 0], () =>
          mesh.ball([0.035, 0.1, 0.015], [0, 0.1, 0], toned(LEAF, random.range(0.8, 1.5)), 4),
        )
    },
  },
  balls: {
    width: 0.26,
    draw(mesh, paint) {
      for (const side of [-1, 0, 1]) mesh.ball(0.062, [side * 0.062, side ? 0.06 : 0.165, 0], paint, 7)
    },
  },
  blocks: {
    width: 0.23,
    draw(mesh, _, any) {
      for (const side of [-1, 0, 1]) mesh.box([0.09, 0.09, 0.09], [side * 0.052, side ? 0 : 0.09, 0], any())
    },
  },
  bear: {
    width: 0.21,
    draw(mesh, paint, _, random) {
      const fur = toned(CRUST, random.range(0.5, 1.3))
      mesh.ball([0.065, 0.08, 0.06], [0, 0.08, 0], paint)
      mesh.ball(0.058, [0, 0.2, 0], fur)
      mesh.ball(0.024, [0, 0.19, -0.05], CHINA, 4)
      for (const side of [-1, 1]) {
        mesh.ball(0.022, [side * 0.045, 0.25, 0], fur, 4)
        mesh.ball([0.028, 0.028, 0.05], [side * 0.05, 0.028, -0.06], fur, 4)
        mesh.ball([0.022, 0.045, 0.025], [side * 0.072, 0.1, -0.015], fur, 4)
      }
    },
  },
  shoes: {
    width: 0.25,
    draw(mesh, _, any) {
      const leather = { ...any(), roughness: 0.4 }
      for (const x of [-0.05, 0.05]) {
        mesh.ball([0.042, 0.04, 0.12], [x, 0.03, 0], leather)
        mesh.drum(0.038, 0.13, [x, 0, 0.07], [leather, IRON], 6)
      }
    },
  },
  hat: {
    width: 0.29,
    draw(mesh, _, any) {
      const felt = any()
      mesh.drum(0.035, 0.1, FOOT, WICKER, 5)
      mesh.at([0, 0.08, 0], [-0.3, 0, 0], () => mesh.lathe(SHAPES.hat, FOOT, [felt, IRON, felt], 10))
    },
  },
} as const satisfies Record<string, Ware>

export type WareName = keyof typeof WARES

/** Metres between two runs of wares, and that one run takes at the least and at the most. */
const RUN = { gap: 0.04, least: 0.35, most: 0.7 } as const

/** Fills a length of shelf, given by its middle, with runs of some wares. */
export function stock(
  { mesh, decor, random }: Workshop,
  length: number,
  [x, y, z]: Triple,
  wares = decor.trade.wares,
): void {
  const any = (): Paint => ({ color: random.pick(decor.trade.colors), roughness: 0.6 })
  const laid: { ware: Ware; paint: Paint; at: number }[] = []
  let used = 0
  for (;;) {
    const fitting = wares.filter((name) => used + WARES[name].width <= length)
    if (fitting.length === 0) break
    const [ware, paint] = [WARES[random.pick(fitting)], any()]
    const end = Math.min(used + random.range(RUN.least, RUN.most), length)
    do laid.push({ ware, paint, at: (used += ware.width) - ware.width / 2 })
    while (used + ware.width <= end)
    used += RUN.gap
  }
  const spread = length / (used - RUN.gap)
  for (const { ware, paint, at } of laid)
    mesh.small([x + at * spread - length / 2, y, z], () => ware.draw(mesh, paint, any, random))
}
