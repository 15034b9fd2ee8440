import { BufferGeometry, Euler, IcosahedronGeometry, Matrix4, PlaneGeometry, Vector3 } from 'three/webgpu'
import { lerp } from '../../base/math.js'
import type { RandomStream } from '../../base/random.js'
import type { Spot } from '../../plan/plan.js'
import type { Finish, PropBuilder, Triple } from '../../props/propBuilder.js'
import { gangwayOf, pitOf, type Platform } from '../platform.js'
import { Cabinets } from './cabinets.js'
import { GEAR } from './finishes.js'
import { addTruss } from './truss.js'

/** The two colours of a roof's stripes. */
const CANVAS = [
  ['#a8322d', '#e8d9b8'],
  ['#1f5566', '#e8d9b8'],
  ['#43306b', '#e2a33c'],
] as const
type Canvas = (typeof CANVAS)[number]
const BUNTING = ['#e0523f', '#f0b43c', '#3f9e8f', '#f3e7cc', '#5a6fc4'] as const
/** Metres that legs and skirts reach under the lowest ground that was found. */
const BURIED = 0.4
/** Samples of the ground along each side of a stage. */
const SAMPLES = 9
/** Metres from the ground to the top of a barrier. */
export const BARRIER = 1.05
/** Metres that the roof reaches past the front of the deck, for each metre of headroom; and that it rises, for each of width. */
const ROOF = { porch: 0.2, crown: 0.13, stripes: 13 } as const

/** Metres: how thick a stage's trusses are, and how wide its wings. */
export const trussOf = ({ headroom }: Platform): number => 0.12 + headroom * 0.048
export const wingOf = ({ width }: Platform): number => width * 0.2
export const porchOf = ({ headroom }: Platform): number => headroom * ROOF.porch
const edgeOf = (platform: Platform): number => platform.width / 2 + trussOf(platform) * 1.5 + wingOf(platform)

/** The height of the ground in a platform's frame. */
export type GroundAt = (x: number, z: number) => number

function bothSides(builder: PropBuilder, sheet: BufferGeometry, front: Finish, back = front): void {
  sheet.computeVertexNormals()
  builder.add(sheet, front)
  const reversed = sheet.clone().setIndex([...sheet.index!.array].reverse())
  reversed.computeVertexNormals()
  builder.add(reversed, back)
}

/** A sheet whose points are given for shares of its two sides. */
function sheetOf(columns: number, at: (u: number, v: number) => Triple): BufferGeometry {
  const sheet = new PlaneGeometry(1, 1, columns, 1)
  const { position, uv } = sheet.attributes
  for (let i = 0; i < position.count; i++) position.setXYZ(i, ...at(uv.getX(i), uv.getY(i)))
  return sheet
}

function addDeck(builder: PropBuilder, platform: Platform, foot: number): void {
  const { width, depth } = platform
  const boards = Math.round(width / 0.6)
  builder.box([width - 0.1, -foot - 0.1, depth - 0.1], [0, (foot - 0.1) / 2, depth / 2], GEAR.cloth)
  builder.box([width + 0.02, 0.09, depth + 0.02], [0, -0.065, depth / 2], GEAR.alloy)
  for (let i = 0; i < boards; i++) {
    const finish = { ...GEAR.boards, color: i % 2 ? GEAR.boards.color : '#433a36' }
    builder.box([width / boards, 0.04, depth], [width * ((i + 0.5) / boards - 0.5), -0.02, depth / 2], finish)
  }
}

function addRoof(builder: PropBuilder, platform: Platform, colors: Canvas): void {
  const { width, depth, headroom } = platform
  const truss = trussOf(platform)
  const [front, back, eaves] = [-porchOf(platform) - truss, depth + truss * 1.5, headroom + truss]
  const reach = width / 2 + truss * 1.6
  const arch = (share: number): [number, number] => [
    lerp(-reach, reach, share),
    eaves + width * ROOF.crown * 4 * share * (1 - share),
  ]
  for (let stripe = 0; stripe < ROOF.stripes; stripe++) {
    const canvas = { color: colors[stripe % 2], roughness: 0.9 }
    const at = (u: number): [number, number] => arch((stripe + u) / ROOF.stripes)
    const cover = sheetOf(2, (u, v) => [...at(u), lerp(back, front, v)])
    // Daylight comes through canvas.
    bothSides(builder, cover, { ...canvas, glow: 0.02 })
    const scallop = (u: number): number => truss * (0.7 + 0.8 * Math.sqrt(4 * u * (1 - u)))
    const valance = sheetOf(8, (u, v) => [at(u)[0], at(u)[1] - v * scallop(u), front])
    bothSides(builder, valance, { ...canvas, glow: 0.12 })
    const gable = sheetOf(2, (u, v) => [at(u)[0], lerp(at(u)[1], headroom, v), back - truss])
    bothSides(builder, gable, canvas)
    for (const u of [0, 0.5]) {
      const bulb = new IcosahedronGeometry(truss * 0.14).translate(at(u)[0], at(u)[1], front - 0.04)
      builder.add(bulb, GEAR.bulb)
    }
  }
}

function addFrame(builder: PropBuilder, platform: Platform, foot: number): void {
  const { width, depth, headroom } = platform
  const truss = trussOf(platform)
  const [x, y, back] = [(width + truss) / 2 + 0.03, headroom + truss / 2, depth + truss / 2 + 0.03]
  for (const side of [-1, 1]) {
    for (const z of [truss / 2, back]) addTruss(builder, [side * x, foot, z], [side * x, headroom, z], truss)
    addTruss(builder, [side * x, y, -porchOf(platform) - truss / 2], [side * x, y, back + truss / 2], truss)
    builder.box([0.04, headroom, depth * 0.55], [side * (width / 2 + 0.02), headroom / 2, depth * 0.725], GEAR.cloth)
  }
  for (const z of [-porchOf(platform), depth - 0.5])
    addTruss(builder, [truss / 2 - x, y, z], [x - truss / 2, y, z], truss)
  builder.box([width, headroom, 0.04], [0, headroom / 2, depth + 0.02], GEAR.cloth)
}

/** A wing on each side, from which a curved line of loudspeakers hangs over a stack of subwoofers. */
function addSound(builder: PropBuilder, platform: Platform, foot: number, groundAt: GroundAt, colors: Canvas): void {
  const { width, headroom } = platform
  const [truss, wing] = [trussOf(platform), wingOf(platform)]
  const box: Triple = [wing * 0.42, wing * 0.135, wing * 0.22]
  for (const side of [-1, 1]) {
    const [inner, outer] = [side * (width / 2 + truss), side * (width / 2 + truss * 1.5 + wing)]
    const x = inner + (side * wing) / 2
    addTruss(builder, [outer, foot, truss / 2], [outer, headroom + truss, truss / 2], truss)
    addTruss(builder, [inner, headroom + truss / 2, truss / 2], [outer, headroom + truss / 2, truss / 2], truss)
    for (let stripe = 0; stripe < 5; stripe++) {
      const middle: Triple = [x + (wing * (stripe - 2)) / 5, (headroom + foot) / 2, truss]
      builder.box([wing / 5, headroom - foot, 0.04], middle, { color: colors[stripe % 2], roughness: 0.9, glow: 0.04 })
    }
    builder.rod([x, headroom + 0.05, truss / 2], [x, headroom - 0.25, -box[2]], 0.025, GEAR.alloy)
    const hinge = new Vector3(x, headroom - 0.25, -box[2])
    for (let i = 0; i < 8; i++) {
      const tilt = new Euler(-0.008 * i * i, 0, 0)
      hinge.add(new Vector3(0, -box[1], 0).applyEuler(tilt))
      new Cabinets(builder, new Matrix4().makeRotationFromEuler(tilt).setPosition(hinge)).bin(box)
    }
    const bin: Triple = [wing * 0.56, wing * 0.27, 0.7]
    const under = [-0.5, 0.5].flatMap((u) => [-0.5, 0.5].map((v) => groundAt(x + u * bin[0], v * bin[2] - 0.4)))
    const [low, base] = [Math.min(...under) - BURIED, Math.max(...under)]
    builder.box([bin[0], base - low, bin[2]], [x, (base + low) / 2, -0.4], GEAR.cloth)
    for (let i = 0; i < 3; i++) new Cabinets(builder, new Matrix4().makeTranslation(x, base, -0.4)).bin(bin, i * bin[1])
  }
}

/** The ends of each run of barrier: before the stage, and down each side of a gangway. */
export function barriersOf(platform: Platform): [Spot, Spot][] {
  const reach = platform.width / 2 + trussOf(platform) + wingOf(platform)
  const z = 0.1 - pitOf(platform)
  const gangway = gangwayOf(platform)
  const runs: [Spot, Spot][] = [
    [
      [-reach, z],
      [reach, z],
    ],
  ]
  if (gangway)
    for (const x of [-gangway.half, gangway.half])
      runs.push([
        [x, z],
        [x, -gangway.length],
      ])
  return runs
}

function addBarrier(builder: PropBuilder, [start, end]: [Spot, Spot], groundAt: GroundAt): void {
  const panels = Math.round(Math.hypot(end[0] - start[0], end[1] - start[1]) / 2)
  const at = (share: number, height: number): Triple => {
    const [x, z] = [lerp(start[0], end[0], share), lerp(start[1], end[1], share)]
    return [x, groundAt(x, z) + height, z]
  }
  for (let panel = 0; panel < panels; panel++) {
    const [from, to] = [(panel + 0.015) / panels, (panel + 0.985) / panels]
    for (const height of [0.2, BARRIER]) builder.rod(at(from, height), at(to, height), 0.022, GEAR.alloy, 6)
    for (let bar = 0; bar <= 10; bar++) {
      const [share, post] = [lerp(from, to, bar / 10), bar % 10 === 0]
      builder.rod(at(share, post ? -0.1 : 0.2), at(share, BARRIER), post ? 0.022 : 0.009, GEAR.alloy, 4)
    }
  }
}

/** Where the poles stand that hold the far ends of the bunting. */
export function polesOf(platform: Platform): Spot[] {
  const { width } = platform
  return [-1, 1].map((side) => [side * (edgeOf(platform) + width * 0.95), -width * 0.35])
}

/** Strings of flags and bulbs from the wings out to poles at the sides of the field. */
function addBunting(builder: PropBuilder, platform: Platform, groundAt: GroundAt): void {
  const { width, headroom } = platform
  for (const [x, z] of polesOf(platform)) {
    const from = new Vector3(Math.sign(x) * edgeOf(platform), headroom, 0)
    const to = new Vector3(x, groundAt(x, z) + headroom * 0.8, z)
    const flags = Math.round(from.distanceTo(to) / 0.55)
    const at = (step: number, drop = 0): Triple => {
      const share = step / flags
      const { x, y, z } = from.clone().lerp(to, share)
      return [x, y - width * 0.4 * share * (1 - share) - drop, z]
    }
    builder.rod([x, groundAt(x, z) - BURIED, z], to.toArray(), 0.05, GEAR.ivory)
    for (let i = 0; i < flags; i++) {
      builder.rod(at(i), at(i + 1), 0.008, GEAR.cloth, 3)
      const flag = sheetOf(1, (u, v) => at(i + lerp(0.18 + 0.64 * u, 0.5, v * 0.98), v * 0.42))
      bothSides(builder, flag, { color: BUNTING[i % BUNTING.length], glow: 0.1 })
      builder.add(new IcosahedronGeometry(0.045).translate(...at(i, 0.05)), GEAR.bulb)
    }
  }
}

/** A festival's stage: its deck, trusses, striped roof, loudspeakers and barrier. */
export function buildOutdoorStage(
  builder: PropBuilder,
  platform: Platform,
  groundAt: GroundAt,
  random: RandomStream,
): void {
  const [reach, back] = [edgeOf(platform), platform.depth + trussOf(platform)]
  const shares = Array.from({ length: SAMPLES }, (_, i) => i / (SAMPLES - 1))
  const under = shares.flatMap((u) => shares.map((v) => groundAt(lerp(-reach, reach, u), v * back)))
  const foot = Math.min(...under, -platform.rise) - BURIED
  const colors = random.pick(CANVAS)
  addDeck(builder, platform, foot)
  addFrame(builder, platform, foot)
  addRoof(builder, platform, colors)
  addSound(builder, platform, foot, groundAt, colors)
  for (const run of barriersOf(platform)) addBarrier(builder, run, groundAt)
  addBunting(builder, platform, groundAt)
}
