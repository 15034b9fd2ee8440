import { CURTAIN } from '../plan/planPub.js'
import { BRASS, CHINA, IRON, toned, type Maker } from './decor.js'
import { drawPicture } from './hangings.js'
import { drawFestoon } from './lamps.js'
import { BEERS } from './loosePieces.js'
import type { Paint } from './mesher.js'
import { drawPanels } from './shell.js'
import { parts } from './walls.js'
import { drawPint, stock } from './wares.js'

const BADGES = ['#b8382f', '#2f6a4c', '#e3b23c', '#35557a'] as const
const BRICK: Paint = { color: '#9c5a42', roughness: 0.95 }
/** The lit glass behind a bar's bottles. */
const BACKLIGHT: Paint = { color: '#e09a4e', glow: 0.38, roughness: 0.25 }
/** Metres by which the bare deck is smaller than its mark, so that a gig's own covers it. */
const UNDER_DECK = 0.02
/** Metres from one fold of a curtain to the next. */
const FOLD = 0.17

export const bar: Maker = ({ mesh, decor, random }, { width, height, depth }) => {
  const front = 0.12 - depth / 2
  mesh.box([width - 0.06, height - 0.06, depth - 0.14], [0, 0, 0.05], decor.joinery)
  drawPanels(mesh, width - 0.1, height - 0.42, [0, 0.26, front], decor.joinery)
  mesh.box([width, 0.06, depth], [0, height - 0.06, 0], { ...decor.wood, roughness: 0.25 })
  mesh.rod([-width / 2, height - 0.03, -depth / 2], [width / 2, height - 0.03, -depth / 2], 0.036, decor.wood, 8)
  mesh.rod([-width / 2, 0.2, front - 0.1], [width / 2, 0.2, front - 0.1], 0.02, BRASS, 8)
  for (const x of parts([-width / 2, width / 2], 0.9).middles) {
    mesh.rod([x, 0.2, front - 0.1], [x, 0.12, front], 0.012, BRASS)
    if (random.next() < 0.7) drawPint(mesh, [x + random.range(-0.2, 0.2), height, -0.14], random.pick(BEERS))
  }
  for (const middle of width > 3 ? [-width / 3.2, width / 3.2] : [width / 4]) {
    mesh.box([0.56, 0.012, 0.16], [middle, height, 0.1], decor.cloth)
    for (const x of [middle - 0.17, middle, middle + 0.17]) {
      // prettier-ignore
      const pull = [[0.04, 0], [0.03, 0.04], [0.014, 0.13], [0.013, 0.18], [0.025, 0.34], [0.012, 0.37], [0, 0.39]] as const
      mesh.lathe(pull, [x, height, 0.1], [BRASS, BRASS, BRASS, x === middle ? CHINA : IRON, BRASS], 7)
      mesh.ball([0.042, 0.052, 0.008], [x, height + 0.17, 0.075], { color: random.pick(BADGES) }, 8)
    }
  }
}

export const backBar: Maker = (shop, { width, height, depth }) => {
  const { mesh, decor } = shop
  const { joinery } = decor
  const [top, pitch, back] = [0.98, 0.4, depth / 2 - 0.045]
  mesh.box([width, top - 0.04, depth - 0.02], [0, 0, 0.01], joinery)
  drawPanels(mesh, width, top - 0.3, [0, 0.16, 0.02 - depth / 2], joinery)
  mesh.box([width + 0.06, 0.16, depth + 0.06], [0, height - 0.1, -0.03], joinery)
  mesh.box([width + 0.07, 0.02, depth + 0.07], [0, height - 0.06, -0.03], BRASS)
  const bays = parts([-width / 2, width / 2], 1.05)
  for (let i = 0; i <= bays.middles.length; i++)
    mesh.box([0.07, height - top, depth - 0.04], [(i / bays.middles.length - 0.5) * (width - 0.07), top, 0.02], joinery)
  mesh.panel(width, height - top, [0, top, back], BACKLIGHT)
  for (let y = top; y < height - pitch; y += pitch) {
    mesh.box([width - 0.01, 0.035, depth - 0.05], [0, y - 0.035, 0], decor.wood)
    for (const x of bays.middles) stock(shop, bays.width - 0.16, [x, y, -0.02])
  }
}

export const hearth: Maker = (shop, { width, height, depth }) => {
  const { mesh, decor, shape, random } = shop
  const [mouth, arch, course, front] = [0.76, 0.8, 0.1, 0.08 - depth / 2]
  mesh.box([width, 0.04, depth], [0, 0, 0], { color: '#6f675c' })
  mesh.panel(mouth, arch, [0, 0, depth / 2 - 0.05], { color: '#3a1c10', glow: 0.8 })
  for (let y = 0; y < height - 0.15; y += course) {
    const half = width / 2 - 0.06
    // prettier-ignore
    const spans = y < arch - 0.01 ? ([[-half, -mouth / 2], [mouth / 2, half]] as const) : ([[-half, half]] as const)
    for (const span of spans) {
      const bricks = parts(span, Math.round(y / course) % 2 ? 0.17 : 0.25)
      for (const x of bricks.middles)
        mesh.box(
          [bricks.width - 0.008, course - 0.008, depth - 0.08],
          [x, y, 0.04],
          toned(BRICK, random.range(0.65, 1.2)),
        )
    }
  }
  mesh.box([width, 0.1, depth], [0, height - 0.1, 0], decor.joinery)
  mesh.box([width - 0.2, shape.height - height, 0.2], [0, height, depth / 2 - 0.1], decor.wall)
  drawPicture(shop, 0.8, 0.5, [0, height + 0.65, depth / 2 - 0.2])
  for (const side of [-1, 1]) {
    mesh.rod([-0.26, 0.1, 0.04 + side * 0.05], [0.26, 0.12 + side * 0.03, 0.04 - side * 0.03], 0.045, IRON)
    mesh.drum(0.016, 0.2, [side * 0.6, height, front], [BRASS, CHINA], 6)
    mesh.ball([0.012, 0.026, 0.012], [side * 0.6, height + 0.23, front], { color: '#ffc870', glow: 4 }, 4)
  }
  for (let i = -3; i <= 3; i++) {
    const tall = random.range(0.3, 0.46) - 0.06 * Math.abs(i)
    // prettier-ignore
    const flame = [[0.02, 0], [0.06, tall * 0.25], [0.035, tall * 0.6], [0, tall]] as const
    const heat = ['#ffc85a', '#ff9230', '#f0541c'].map((color) => ({ color, glow: 3 }))
    mesh.lathe(flame, [i * 0.07, 0.12, 0.03 + random.range(-0.04, 0.04)], heat, 5)
  }
}

/** The bare deck, and the curtain behind it. */
export const stage: Maker = (shop, { width, height, depth }) => {
  const { mesh, decor, shape, random } = shop
  const [across, top, along] = [width - 2 * UNDER_DECK, height - UNDER_DECK, depth - 2 * UNDER_DECK]
  mesh.box([across - 0.02, top - 0.03, along - 0.02], [0, 0, 0], toned(decor.joinery, 0.7))
  const boards = parts([-along / 2, along / 2], 0.2)
  for (const z of boards.middles)
    mesh.box([across, 0.03, boards.width - 0.006], [0, top - 0.03, z], toned(decor.wood, random.range(0.6, 0.85)))

  const [rail, z] = [shape.height - 0.22, (depth - CURTAIN) / 2]
  const folds = parts([-width / 2, width / 2], FOLD)
  for (const x of folds.middles) {
    const [half, reach] = [folds.width / 2, random.range(0.04, 0.07)]
    const cloth = toned(decor.cloth, random.range(0.85, 1.1))
    mesh.face([x + half, top, z + 0.02], [-half, 0, -reach], [0, rail - top, 0], cloth)
    mesh.face([x, top, z + 0.02 - reach], [-half, 0, reach], [0, rail - top, 0], toned(cloth, 0.62))
  }
  mesh.box([width, 0.24, CURTAIN], [0, rail - 0.2, z], toned(decor.cloth, 0.8))
  mesh.box([width + 0.01, 0.035, CURTAIN + 0.01], [0, rail - 0.22, z], BRASS)
  const swags = parts([-width / 2, width / 2], 2)
  for (const x of swags.middles)
    drawFestoon(shop, [x - swags.width / 2, rail - 0.24, z - 0.1], [x + swags.width / 2, rail - 0.24, z - 0.1])
}
