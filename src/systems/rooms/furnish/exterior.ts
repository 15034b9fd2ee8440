import type { RoomWindow } from '../../world/room.js'
import { CHINA, IRON, LEAF, toned, type Workshop } from './decor.js'
import type { Paint } from './mesher.js'
import { drawPanels, drawPlaster } from './shell.js'
import { parts, type Wall } from './walls.js'

const RENDERS = ['#f0dcb8', '#eccb9c', '#f3e9d8'] as const
const BLOOMS = ['#dc5544', '#f0bb3f', '#ec8fa4'] as const
const TILES: Paint = { color: '#b57454', roughness: 0.85 }
const STONE: Paint = { color: '#b0a48e', roughness: 0.9 }
const TIMBER: Paint = { color: '#7a563a', roughness: 0.85 }
/** The glow that stands for light off the ground. Without it a shaded wall is as blue as the sky. */
export const BOUNCE = 0.09
/** Metres: how far the walls go below the floor and above the ceiling, the eaves reach out, and between timbers. */
const [FOOTING, PARAPET, EAVES, STUDS] = [1.5, 0.45, 0.35, 1.2]
/** Radians, and metres up the slope from one course of tiles to the next. */
const ROOF = { pitch: 0.62, course: 0.34 } as const
/** Metres. */
const AWNING = { out: 1, fall: 0.3, hem: 0.16, stripe: 0.3 } as const

/** These three are in a space whose origin is the middle of the foot of a wall's outer face, which looks along −Z. */
function drawTimbers({ mesh }: Workshop, length: number, top: number): void {
  const { middles, width } = parts([-length / 2, length / 2], STUDS)
  const plinth = 0.55
  mesh.box([length + 0.1, plinth, 0.05], [0, 0, -0.025], STONE)
  for (const y of [plinth, top / 2, top - 0.16]) mesh.box([length, 0.16, 0.03], [0, y, -0.015], TIMBER)
  for (let i = 0; i <= middles.length; i++)
    mesh.box([0.16, top - plinth, 0.04], [(i / middles.length - 0.5) * (length - 0.12), plinth, -0.02], TIMBER)
  for (const side of [-1, 1])
    mesh.rod([(side * length) / 2.04, top / 2, 0], [side * (length / 2 - width), top - 0.1, 0], 0.06, TIMBER, 4)
}

function drawWindow({ mesh, decor, random }: Workshop, { minX, maxX, sill, head }: RoomWindow): void {
  const [x, width] = [(minX + maxX) / 2, maxX - minX]
  for (const side of [minX - 0.03, maxX + 0.03]) mesh.box([0.11, head, 0.14], [side, 0, 0.03], CHINA)
  if (sill === 0) return mesh.box([width + 0.6, 0.3, 0.8], [x, -0.29, -0.4], STONE)
  drawPanels(mesh, width, sill - 0.24, [x, 0.12, 0], decor.joinery)
  mesh.box([width, 0.18, 0.22], [x, sill - 0.19, -0.03], TIMBER)
  for (const at of parts([minX + 0.05, maxX - 0.05], 0.16).middles) {
    mesh.ball(0.09, [at, sill + 0.02, -0.06], toned(LEAF, random.range(0.8, 1.4)), 5)
    mesh.ball(0.04, [at, sill + random.range(0.06, 0.13), -0.12], { color: random.pick(BLOOMS) }, 5)
  }
}

function drawShopfront(shop: Workshop, wall: Wall, head: number): void {
  const { mesh, decor } = shop
  const { length, openings } = wall
  drawPlaster(mesh, wall, [0, head], 0, decor.joinery)
  mesh.box([length + 0.1, 0.5, 0.12], [0, head, -0.06], decor.joinery)
  mesh.box([length + 0.2, 0.07, 0.24], [0, head + 0.5, -0.12], CHINA)
  for (const opening of openings) drawWindow(shop, opening)
  for (const side of [-1, 1]) {
    const x = side * (length / 2 - 0.25)
    mesh.box([0.15, 0.24, 0.15], [x, 1.85, -0.16], { color: '#ffcf94', glow: 1.5 })
    mesh.box([0.2, 0.05, 0.28], [x, 2.09, -0.14], IRON)
  }
  const { middles, width } = parts([-length / 2, length / 2], AWNING.stripe)
  middles.forEach((x, i) => {
    const canvas = i % 2 ? CHINA : decor.cloth
    const { out, fall, hem } = AWNING
    mesh.at([x, head + 0.12, -0.1], [-Math.atan(fall / out), 0, 0], () =>
      mesh.box([width, 0.01, Math.hypot(out, fall)], [0, 0, -Math.hypot(out, fall) / 2], canvas),
    )
    mesh.box([width, hem, 0.01], [x, head + 0.125 - fall - hem, -0.1 - out], canvas)
  })
}

/** In a space whose origin is the middle of the top of the walls. */
function drawRoof({ mesh, random }: Workshop, half: number, depth: number, render: Paint): void {
  const rise = Math.tan(ROOF.pitch)
  const courses = parts([0, half * rise], 0.1)
  for (const end of [0, Math.PI])
    mesh.at([0, 0, 0], end, () => {
      // The gables are stepped, and the roof's thickness hides the steps.
      for (const y of courses.middles)
        mesh.panel(2 * (half - y / rise) + 0.1, courses.width, [0, y - courses.width / 2, -depth / 2], render)
      for (const x of parts([-half, half], STUDS).middles)
        mesh.box([0.14, (half - Math.abs(x)) * rise, 0.04], [x, 0, -depth / 2 - 0.02], TIMBER)
      mesh.box([2 * half, 0.16, 0.05], [0, -0.08, -depth / 2 - 0.025], TIMBER)
    })
  const slope = parts([0, (half + EAVES) / Math.cos(ROOF.pitch)], ROOF.course)
  for (const side of [-1, 1])
    mesh.at([0, half * rise - 0.02, 0], [0, 0, -side * ROOF.pitch], () => {
      for (const along of slope.middles)
        mesh.at([side * along, 0, 0], [0, 0, side * 0.09], () =>
          mesh.box([slope.width + 0.06, 0.14, depth + 2 * EAVES], [0, 0, 0], toned(TILES, random.range(0.8, 1.1))),
        )
    })
  mesh.box([0.26, 0.14, depth + 2 * EAVES + 0.04], [0, half * rise + 0.02, 0], toned(TILES, 0.7))
  mesh.box([0.7, 1.7, 0.7], [0.8, half * rise - 1, depth / 4], STONE)
  mesh.drum(0.13, 0.4, [0.8, half * rise + 0.7, depth / 4], [TILES, IRON])
}

/** The outside of a room that stands by itself: timbered walls, a shopfront and a tiled roof. */
export function drawExterior(shop: Workshop, walls: readonly Wall[]): void {
  const { mesh, shape, random } = shop
  const { minX, maxX, minZ: thick, maxZ, height } = shape
  const render: Paint = { color: random.pick(RENDERS), roughness: 0.95 }
  const top = height + PARAPET
  for (const wall of walls) {
    const length = wall.length + 2 * thick
    const openings = wall.openings.map((opening) => ({ ...opening, minX: -opening.maxX, maxX: -opening.minX }))
    const head = Math.max(...openings.map((opening) => opening.head), 0)
    mesh.at([wall.x, 0, wall.z], wall.heading, () =>
      mesh.at([0, 0, thick], Math.PI, () => {
        mesh.panel(length, top - head, [0, head, 0], render)
        mesh.box([length + 0.1, FOOTING, thick], [0, -FOOTING - 0.002, thick / 2 - 0.05], STONE)
        if (head > 0) drawShopfront(shop, { ...wall, length, openings }, head)
        else drawTimbers(shop, length, top)
      }),
    )
  }
  const depth = maxZ + thick
  mesh.at([(minX + maxX) / 2, top, depth / 2], 0, () => drawRoof(shop, (maxX - minX) / 2 + thick, depth, render))
}
