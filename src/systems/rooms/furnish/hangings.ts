import { TAU } from '../../base/math.js'
import type { RandomStream } from '../../base/random.js'
import type { Triple } from '../../props/propBuilder.js'
import { BRASS, CHINA, IRON, toned, type Workshop } from './decor.js'
import type { Mesher, Paint } from './mesher.js'
import { parts, type Wall } from './walls.js'

/** Something on a wall, and the metres along it. */
export interface Hanging {
  kind: 'sconce' | 'picture' | 'pair' | 'slate' | 'darts' | 'clock'
  x: number
}

/** Metres: along a wall for each thing, the least that one needs, and the height of its middle. */
const HANG = { apart: 0.95, least: 0.85, height: 1.85 } as const
/** A painting's sky, its sun, and its land from far to near. */
const VIEWS = [
  ['#e9c98f', '#f6ecd0', '#b08a68', '#6f7a52', '#40563e'],
  ['#a9c6d2', '#f8f0d8', '#7f9fa8', '#3f7088', '#2b4e68'],
  ['#d98a62', '#f6d98a', '#93566a', '#5a3f5c', '#33304a'],
] as const
const SLATE: Paint = { color: '#2c3431', roughness: 0.95 }

/** Lamps and pictures by turns along what is bare of a wall. */
export function hangingsOf(wall: Wall, pub: boolean, random: RandomStream): Hanging[] {
  const rare: Hanging['kind'][] = pub ? ['slate', 'darts'] : ['slate', 'clock']
  const special = (): Hanging['kind'] | undefined => rare.splice(random.int(0, 3), 1)[0]
  return wall.bare
    .filter(([from, to]) => to - from >= HANG.least)
    .flatMap((span) =>
      parts(span, HANG.apart).middles.map((x, i): Hanging => ({
        kind: i % 3 === 1 ? 'sconce' : (special() ?? random.pick(['picture', 'pair'] as const)),
        x,
      })),
    )
}

/** A disc that faces −Z, by its middle. */
const disc = (mesh: Mesher, radius: number, thick: number, middle: Triple, paint: Paint): void =>
  mesh.at(middle, [-Math.PI / 2, 0, 0], () => mesh.drum(radius, thick, [0, 0, 0], paint, 16))

/** A framed landscape, by its middle. */
export function drawPicture({ mesh, random }: Workshop, width: number, height: number, [x, y, z]: Triple): void {
  const [sky, sun, ...land] = random.pick(VIEWS)
  const foot = y - height / 2
  mesh.box([width + 0.14, height + 0.14, 0.03], [x, foot - 0.07, z - 0.015], random.next() < 0.5 ? BRASS : IRON)
  mesh.panel(width + 0.07, height + 0.07, [x, foot - 0.035, z - 0.033], CHINA)
  mesh.panel(width, height, [x, foot, z - 0.036], { color: sky })
  const radius = Math.min(width, height) * 0.12
  disc(mesh, radius, 0.002, [x + random.range(-0.3, 0.3) * width, y + height * 0.25, z - 0.036], { color: sun })
  land.forEach((color, layer) => {
    const [phase, { middles, width: strip }] = [random.range(0, TAU), parts([-width / 2, width / 2], 0.03)]
    for (const along of middles) {
      const rise = 0.56 - 0.17 * layer + 0.08 * Math.sin(phase + (along / width) * (5 + layer))
      mesh.panel(strip, rise * height, [x + along, foot, z - 0.041 - 0.002 * layer], { color })
    }
  })
}

function drawSlate({ mesh, decor, random }: Workshop, x: number): void {
  const foot = HANG.height - 0.42
  mesh.box([0.66, 0.9, 0.025], [x, foot, -0.0125], decor.wood)
  mesh.panel(0.58, 0.82, [x, foot + 0.04, -0.028], SLATE)
  mesh.panel(0.32, 0.04, [x, foot + 0.73, -0.031], { color: '#f0cf7a' })
  for (let y = foot + 0.12; y < foot + 0.66; y += 0.095) {
    const length = random.range(0.18, 0.36)
    mesh.panel(length, 0.016, [x + 0.24 - length / 2, y, -0.031], CHINA)
    mesh.panel(0.05, 0.016, [x - 0.21, y, -0.031], CHINA)
  }
}

function drawDarts({ mesh, decor }: Workshop, x: number): void {
  const y = HANG.height - 0.1
  mesh.box([0.62, 0.66, 0.02], [x, y - 0.33, -0.01], toned(decor.wood, 0.8))
  const rings = ['#26221f', '#b8382f', '#e3d4ae', '#2f7a4c', '#26221f', '#b8382f']
  const radii = [0.24, 0.185, 0.165, 0.115, 0.095, 0.022]
  rings.forEach((color, i) => disc(mesh, radii[i], 0.03 + 0.003 * i, [x, y, -0.02], { color }))
}

function drawClock({ mesh, decor, random }: Workshop, [x, y, z]: Triple): void {
  disc(mesh, 0.22, 0.05, [x, y, z], decor.wood)
  disc(mesh, 0.185, 0.054, [x, y, z], CHINA)
  const hand = (turn: number, from: number, to: number): void =>
    mesh.at([x, y, z - 0.058], [0, 0, turn], () => mesh.panel(0.014, to - from, [0, from, 0], IRON))
  for (let hour = 0; hour < 12; hour++) hand((hour * TAU) / 12, 0.145, 0.17)
  for (const length of [0.09, 0.135]) hand(random.range(0, TAU), 0, length)
}

/** In its wall's space. Sconces are drawn with the lamps. */
export function drawHanging(shop: Workshop, { kind, x }: Hanging): void {
  const { random } = shop
  if (kind === 'slate') drawSlate(shop, x)
  if (kind === 'darts') drawDarts(shop, x)
  if (kind === 'clock') drawClock(shop, [x, HANG.height + 0.2, 0])
  if (kind === 'picture')
    drawPicture(shop, random.range(0.42, 0.56), random.range(0.4, 0.66), [x, HANG.height + 0.05, 0])
  if (kind !== 'pair') return
  for (const side of [-1, 1])
    drawPicture(shop, random.range(0.24, 0.36), 0.24, [x + side * 0.08, HANG.height + side * 0.23 + 0.05, 0])
}
