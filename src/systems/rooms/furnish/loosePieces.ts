import type { Triple } from '../../props/propBuilder.js'
import { BRASS, CHINA, IRON, LEAF, toned, WICKER, type Maker } from './decor.js'
import type { Profile } from './mesher.js'
import { drawCup, drawPint, stock } from './wares.js'

export const BEERS = ['#d98f22', '#a8531a', '#2e1a12', '#e8b23c'] as const
/** The signs of X and Z at each leg. */
// prettier-ignore
export const LEGS = [[-1, -1], [1, -1], [1, 1], [-1, 1]] as const
const FOOT: Triple = [0, 0, 0]
/** Metres. */
const SEAT = 0.45

export const table: Maker = ({ mesh, decor, random }, { width, height }) => {
  const [radius, pub] = [width / 2, decor.kind === 'pub']
  // prettier-ignore
  const pedestal: Profile = [[0.24, 0], [0.22, 0.03], [0.05, 0.08], [0.03, 0.3], [0.055, 0.4], [0.03, 0.5], [0.06, height - 0.04]]
  // prettier-ignore
  const top: Profile = [[0, -0.04], [radius, -0.04], [radius, 0], [0, 0]]
  mesh.lathe(pedestal, FOOT, IRON, 10)
  mesh.lathe(top, [0, height, 0], pub ? decor.wood : CHINA, 20)
  mesh.drum(0.035, 0.07, [0, height, 0], pub ? { color: '#ffb055', glow: 2.4 } : decor.joinery)
  if (!pub) mesh.ball([0.05, 0.04, 0.05], [0, height + 0.11, 0], decor.cloth)
  for (const side of [-1, 1]) {
    const at: Triple = [side * random.range(0.08, 0.17), height, side * 0.18]
    if (random.next() < 0.3) continue
    if (pub) drawPint(mesh, at, random.pick(BEERS))
    else drawCup(mesh, at, decor.cloth)
  }
}

export const chair: Maker = ({ mesh, decor, random }, { height }) => {
  const wood = toned(decor.wood, 0.7)
  mesh.at(FOOT, random.range(-0.2, 0.2), () => {
    for (const [x, z] of LEGS) mesh.rod([x * 0.17, 0, z * 0.17], [x * 0.13, SEAT - 0.04, z * 0.13], 0.018, wood)
    mesh.drum(0.2, 0.035, [0, SEAT - 0.05, 0], wood, 12)
    mesh.ball([0.18, 0.035, 0.18], [0, SEAT - 0.01, 0], decor.cloth, 10)
    const rim = (turn: number, out: number, y: number): Triple => [out * Math.sin(turn), y, out * Math.cos(turn)]
    for (let turn = -1; turn <= 1; turn += 0.5) {
      mesh.rod(rim(turn, 0.17, SEAT - 0.03), rim(turn, 0.21, height - 0.05), 0.011, wood, 4)
      mesh.at(rim(turn, 0.21, height - 0.08), turn, () => mesh.box([0.115, 0.075, 0.024], FOOT, wood))
    }
  })
}

export const stool: Maker = ({ mesh, decor }, { width, height }) => {
  const wood = toned(decor.wood, 0.7)
  LEGS.forEach(([x, z], i) => {
    const [nextX, nextZ] = LEGS[(i + 1) % LEGS.length]
    mesh.rod([x * 0.15, 0, z * 0.15], [x * 0.1, height - 0.08, z * 0.1], 0.02, wood)
    mesh.rod([x * 0.132, 0.25, z * 0.132], [nextX * 0.132, 0.25, nextZ * 0.132], 0.011, BRASS, 4)
  })
  const radius = width / 2
  // prettier-ignore
  const seat: Profile = [[0, -0.09], [radius, -0.09], [radius, -0.06], [radius, -0.025], [radius * 0.75, 0], [0, 0]]
  mesh.lathe(seat, [0, height, 0], [wood, wood, decor.cloth], 12)
}

export const plant: Maker = ({ mesh, random }, { height }) => {
  // prettier-ignore
  mesh.lathe([[0.13, 0], [0.19, 0.32], [0.21, 0.33], [0.21, 0.38], [0.17, 0.38], [0, 0.34]], FOOT, { color: '#b06a48' }, 10)
  mesh.rod([0, 0.3, 0], [0, height - 0.3, 0], 0.014, toned(WICKER, 0.4))
  for (let leaf = 0, count = 26; leaf < count; leaf++) {
    const y = 0.45 + ((height - 0.72) * leaf) / count
    mesh.at([0, y, 0], [random.range(0.5, 1.1) - (0.3 * leaf) / count, leaf * 2.4, 0], () =>
      mesh.ball([0.065, 0.14, 0.012], [0, 0.16, 0], toned(LEAF, random.range(0.6, 1.4))),
    )
  }
}

export const barrel: Maker = ({ mesh, decor, random }, { width, height }) => {
  const shares = [0, 0.1, 0.15, 0.3, 0.35, 0.65, 0.7, 0.85, 0.9, 1]
  const staves = shares.map((share) => [(width / 2) * (1 - 0.85 * (share - 0.5) ** 2), share * height] as const)
  const paints = shares.map((_, i) => (i % 2 === 1 && i < 9 ? IRON : decor.wood))
  mesh.lathe([...staves, [0, height - 0.01]], FOOT, paints, 14)
  drawPint(mesh, [0.08, height - 0.005, -0.05], random.pick(BEERS))
}

export const crates: Maker = (shop, { width, height, depth }) => {
  const { mesh, random } = shop
  const slats = 4
  const slat = (height - 0.25) / slats
  mesh.box([width - 0.03, slats * slat - 0.02, depth - 0.03], FOOT, toned(WICKER, 0.3))
  for (let i = 0; i < slats; i++)
    mesh.box([width, slat - 0.025, depth], [0, i * slat + 0.025, 0], toned(WICKER, random.range(0.8, 1.15)))
  stock(shop, width - 0.04, [0, slats * slat, -0.05])
}
