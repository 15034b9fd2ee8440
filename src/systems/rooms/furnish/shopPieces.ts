import { BRASS, CHINA, IRON, STEEL, toned, type Maker, type Workshop } from './decor.js'
import { LEGS } from './loosePieces.js'
import { drawPanels } from './shell.js'
import { drawCup, stock } from './wares.js'

/** Metres: the cupboard under a case of shelves, the least between two shelves, and a board. */
const CASE = { cupboard: 0.62, pitch: 0.37, board: 0.03 } as const

export const shelves: Maker = (shop, { width, height, depth }) => {
  const { mesh, decor } = shop
  const { joinery } = decor
  const { cupboard, board } = CASE
  mesh.box([width, cupboard - board, depth - 0.02], [0, 0, 0.01], joinery)
  drawPanels(mesh, width - 0.04, cupboard - 0.22, [0, 0.12, 0.02 - depth / 2], joinery)
  for (const side of [-1, 1]) {
    mesh.ball(0.014, [side * 0.03, cupboard - 0.2, 0.01 - depth / 2], BRASS, 4)
    mesh.box([board, height - cupboard, depth - 0.02], [(side * (width - board)) / 2, cupboard, 0.01], joinery)
  }
  mesh.box([width, 0.09, depth], [0, height - 0.07, 0], joinery)
  if (shop.random.next() < 0.45)
    stock(shop, 0.5, [shop.random.range(-0.2, 0.2), height + 0.02, -0.03], ['herb', 'carton', 'vase'])
  const rows = Math.floor((height - cupboard - 0.07) / CASE.pitch)
  const pitch = (height - cupboard - 0.07) / rows
  for (let row = 0; row < rows; row++) {
    const y = cupboard + row * pitch
    mesh.box([width - 0.002, board, depth - 0.01], [0, y - board, 0], decor.wood)
    // Two tones stand for the shadow of the shelf above.
    mesh.panel(width, pitch * 0.6, [0, y, depth / 2 - 0.045], toned(joinery, 0.8))
    mesh.panel(width, pitch * 0.4, [0, y + pitch * 0.6, depth / 2 - 0.045], toned(joinery, 0.55))
    stock(shop, width - 0.12, [0, y, -0.03])
  }
}

/** Its keys are toward +Z. */
function drawTill({ mesh }: Workshop, x: number, y: number): void {
  mesh.box([0.36, 0.1, 0.34], [x, y, 0], IRON)
  mesh.box([0.32, 0.2, 0.16], [x, y + 0.1, -0.07], BRASS)
  mesh.at([x, y + 0.09, 0.04], [0.6, 0, 0], () => mesh.box([0.3, 0.08, 0.2], [0, 0, 0], BRASS))
  mesh.box([0.2, 0.08, 0.04], [x, y + 0.3, -0.08], IRON)
  mesh.panel(0.16, 0.05, [x, y + 0.315, -0.103], CHINA)
}

function drawCoffeeMachine({ mesh, decor }: Workshop, x: number, y: number): void {
  mesh.box([0.56, 0.06, 0.4], [x, y, 0], STEEL)
  mesh.box([0.54, 0.3, 0.26], [x, y + 0.06, -0.06], { ...decor.cloth, roughness: 0.25 })
  mesh.box([0.56, 0.05, 0.38], [x, y + 0.36, 0], STEEL)
  mesh.ball([0.06, 0.04, 0.01], [x, y + 0.22, -0.19], BRASS)
  for (const along of [-0.17, 0, 0.17]) drawCup(mesh, [x + along, y + 0.41, 0], CHINA)
}

export const counter: Maker = (shop, { width, height, depth }) => {
  const { mesh, decor } = shop
  mesh.box([width - 0.08, height - 0.05, depth - 0.1], [0, 0, 0], decor.joinery)
  mesh.box([width - 0.05, 0.12, depth - 0.07], [0, 0, 0], toned(decor.joinery, 0.6))
  drawPanels(mesh, width - 0.12, height - 0.34, [0, 0.2, 0.05 - depth / 2], decor.joinery)
  mesh.box([width, 0.05, depth], [0, height - 0.05, 0], decor.wood)
  // The middle stays clear, so that the keeper is seen.
  const end = width / 2 - 0.35
  if (decor.kind === 'cafe') drawCoffeeMachine(shop, end, height)
  else drawTill(shop, end, height)
  const length = Math.max(width / 2 - 0.45, 0.34)
  stock(
    shop,
    length,
    [(length - width) / 2 + 0.06, height, -0.08],
    decor.kind === 'cafe' ? ['cake', 'loaf'] : undefined,
  )
}

/** A table of goods with a raised middle. */
export const display: Maker = (shop, { width, height, depth, x: across }) => {
  const { mesh, decor } = shop
  for (const [x, z] of LEGS)
    mesh.box([0.07, height - 0.04, 0.07], [x * (width / 2 - 0.07), 0, z * (depth / 2 - 0.07)], decor.joinery)
  mesh.box([width - 0.1, 0.1, depth - 0.1], [0, height - 0.14, 0], decor.joinery)
  mesh.box([width, 0.04, depth], [0, height - 0.04, 0], decor.wood)
  mesh.box([width - 0.12, 0.03, depth - 0.12], [0, 0.14, 0], toned(decor.wood, 0.6))
  // Straight before the door it stays low, or it would hide the keeper.
  const riser = Math.abs(across) < width / 2 ? 0.01 : 0.2
  mesh.box([width - 0.3, riser, 0.26], [0, height, 0], decor.cloth)
  stock(shop, width - 0.34, [0, height + riser, 0])
  for (const turn of [0, Math.PI])
    mesh.at([0, 0, 0], turn, () => {
      stock(shop, width - 0.08, [0, height, 0.145 - depth / 2])
      stock(shop, width - 0.3, [0, 0.17, 0.22 - depth / 2])
    })
}
