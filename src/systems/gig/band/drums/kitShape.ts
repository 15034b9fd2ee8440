import { BoxGeometry, Matrix4, SphereGeometry, Vector3 } from 'three/webgpu'
import { TAU } from '../../../base/math.js'
import { createStream } from '../../../base/random.js'
import { PropBuilder, type Finish } from '../../../props/propBuilder.js'
import { KIT } from '../../stagePlot.js'
import { addFoot, addTripod, addTubes, CHROME, RUBBER, triple, TUBE } from './hardware.js'
import type { Disc, KitLayout, Pedal } from './layout.js'
import { addCymbal, addDrum, BOW, frameOf, SKIN, turned } from './shells.js'

// prettier-ignore
/** A kit's parts, in the order of their bones. Those from `hat` on move, and are shaped about their own pivots. */
export const PARTS = [
  'kick', 'snare', 'highTom', 'midTom', 'floorTom', 'hatStand', 'crashStand', 'rideStand', 'stool',
  'hat', 'crash', 'ride', 'beater', 'leftPedal', 'rightPedal', 'leftStick', 'rightStick',
] as const

export type Part = (typeof PARTS)[number]

const SHELLS = ['#b3202c', '#1f6f8b', '#d9822b', '#2e7d5b', '#6b2d73', '#24479a', '#d4a72c', '#c2452d'] as const
const WOOD: Finish = { color: '#e9c48a', roughness: 0.55 }
/** Metres of a full-sized kit. */
const DEPTH = { snare: 0.12, highTom: 0.15, midTom: 0.17, floorTom: 0.36 } as const
export const STOOL = { radius: 0.16, thick: 0.07, back: 0.05, spread: 0.23 } as const
const BEATER = { ball: 0.028, out: 0.07 } as const
/** Metres: a stick's radius, and how far it reaches behind the middle of the fist. */
export const STICK = { radius: 0.009, butt: 0.05 } as const

const at = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z)
const below = (disc: Disc, metres: number): Vector3 => disc.centre.clone().addScaledVector(disc.normal, -metres)

/** Where the beater is hinged, its length, and the radians that it has swung on from upright as it meets the head. */
export function beaterOf({ kick, scale }: KitLayout): { axle: Vector3; length: number; strike: number } {
  const axle = at(kick.centre.x, kick.centre.y * 0.52, kick.centre.z + BEATER.out * scale)
  const [rise, run] = [kick.centre.y * 0.62, (BEATER.out - BEATER.ball) * scale]
  return { axle, length: Math.hypot(rise, run), strike: Math.atan2(run, rise) }
}

/**
 * @param seat The height of the stool.
 * @param stick Metres from the middle of the fist to a stick's tip.
 */
export function shapeKit(layout: KitLayout, seat: number, stick: number, seed: string): PropBuilder {
  const builder = new PropBuilder()
  const part = (name: Part): PropBuilder => Object.assign(builder, { part: PARTS.indexOf(name) })
  const { scale, pieces, pedals } = layout
  const finish: Finish = { color: createStream(seed, 'drum shells').pick(SHELLS), roughness: 0.28, metal: 0.15 }

  addKick(part('kick'), layout, finish)
  for (const name of ['snare', 'highTom', 'midTom', 'floorTom'] as const) {
    const shell = {
      depth: DEPTH[name] * scale,
      finish,
      lugs: name === 'snare' ? 8 : 6,
      hoop: CHROME,
      lip: 0.006 * scale,
    }
    addDrum(part(name), pieces[name], shell, scale)
  }
  addSnareStand(part('snare'), pieces.snare, scale)
  addTomLegs(part('floorTom'), pieces.floorTom, scale)
  addHatStand(part('hatStand'), layout)
  addBoomStand(part('crashStand'), pieces.crash, scale)
  addBoomStand(part('rideStand'), pieces.ride, scale)
  addStool(part('stool'), seat, scale)
  for (const name of ['hat', 'crash', 'ride'] as const) addCymbal(part(name), pieces[name].radius, 1)

  const { length } = beaterOf(layout)
  part('beater').rod([0, 0, 0], [0, length, 0], 0.004 * scale, CHROME, 5)
  builder.add(new SphereGeometry(BEATER.ball * scale, 10, 8).translate(0, length, 0), SKIN)
  for (const side of ['left', 'right'] as const) {
    const board = pedals[side].length
    part(`${side}Pedal`).box([0.08 * scale, 0.008, board], [0, -0.004, -board / 2], CHROME)
    addStick(part(`${side}Stick`), stick)
  }
  return builder
}

function addKick(builder: PropBuilder, layout: KitLayout, finish: Finish): void {
  const { kick, pieces, scale } = layout
  const { centre, radius, depth } = kick
  const badge: [number, Finish][] = [
    [0.2, SKIN],
    [0.46, finish],
    [0.53, SKIN],
    [0.58, RUBBER],
    [1, SKIN],
  ]
  addDrum(builder, kick, { depth, finish, lugs: 10, hoop: { color: '#3a2418' }, lip: 0.025 * scale, badge }, scale)
  for (const side of [-1, 1]) {
    const spur = at(centre.x + side * (radius + 0.05 * scale), 0.01, centre.z - depth * 0.95)
    addTubes(builder, [at(centre.x + side * radius, centre.y, centre.z - depth * 0.7), spur], 0.7 * TUBE * scale)
    addFoot(builder, spur, scale)
  }

  const { highTom, midTom } = pieces
  const post = at(centre.x - 0.1 * scale, centre.y + radius * 0.88, centre.z - depth * 0.75)
  const fork = post.clone().setY(highTom.centre.y - 0.07 * scale)
  for (const tom of [highTom, midTom]) {
    const middle = below(tom, 0.08 * scale)
    const out = fork.clone().sub(middle).projectOnPlane(tom.normal).setLength(tom.radius)
    addTubes(builder, [post, fork, middle.add(out)], TUBE * scale)
  }

  const { axle } = beaterOf(layout)
  const half = 0.055 * scale
  const [left, right] = [axle.x - half, axle.x + half]
  addTubes(
    builder,
    [at(left, 0, axle.z), at(left, axle.y, axle.z), at(right, axle.y, axle.z), at(right, 0, axle.z)],
    0.007 * scale,
  )
  addPlate(builder, layout.pedals.right, 0.08 * scale, scale)
}

/** What a pedal's board stands on, out to some metres beyond its end. */
function addPlate(builder: PropBuilder, { hinge, heading, length }: Pedal, beyond: number, scale: number): void {
  const place = new Matrix4().makeRotationY(heading).setPosition(hinge.x, 0, hinge.z)
  const [long, block] = [length + beyond, hinge.y - 0.008]
  builder.add(new BoxGeometry(0.1 * scale, 0.006, long).translate(0, 0.003, -long / 2).applyMatrix4(place), RUBBER)
  builder.add(new BoxGeometry(0.08 * scale, block, 0.03).translate(0, block / 2, 0).applyMatrix4(place), CHROME)
}

function addSnareStand(builder: PropBuilder, snare: Disc, scale: number): void {
  const floor = (DEPTH.snare + 0.01) * scale
  const basket = below(snare, floor + 0.07 * scale)
  const hub = Math.min(0.24 * scale, basket.y * 0.7)
  addTripod(builder, { x: basket.x, z: basket.z, spread: 0.16 * scale, hub, heading: Math.PI }, scale)
  addTubes(builder, [basket.clone().setY(hub), basket], TUBE * scale)
  for (let i = 0; i < 3; i++) {
    const claw = at(Math.sin((i * TAU) / 3) * snare.radius, -floor, Math.cos((i * TAU) / 3) * snare.radius)
    addTubes(builder, [basket, claw.applyMatrix4(frameOf(snare))], 0.5 * TUBE * scale)
  }
}

function addTomLegs(builder: PropBuilder, tom: Disc, scale: number): void {
  for (let i = 0; i < 3; i++) {
    const out = at(Math.sin((i * TAU) / 3), 0, Math.cos((i * TAU) / 3))
    const top = below(tom, 0.15 * scale).addScaledVector(out, tom.radius + 0.016 * scale)
    const foot = top
      .clone()
      .addScaledVector(out, 0.04 * scale)
      .setY(0.01)
    addTubes(builder, [top, top.clone().setY(top.y * 0.3), foot], 0.6 * TUBE * scale)
    addFoot(builder, foot, scale)
  }
}

function addHatStand(builder: PropBuilder, { pieces: { hat }, pedals, scale }: KitLayout): void {
  const { x, y, z } = hat.centre
  const lower = y - 2 * BOW * hat.radius - 0.008
  addTripod(builder, { x, z, spread: 0.17 * scale, hub: 0.26 * scale, heading: pedals.left.heading }, scale)
  addTubes(builder, [at(x, 0, z), at(x, y * 0.65, z), at(x, lower - 0.1 * hat.radius, z)], TUBE * scale)
  builder.rod([x, lower, z], [x, y + 0.09 * scale, z], 0.004 * scale, CHROME, 5)
  addCymbal(builder, hat.radius, -1, new Matrix4().makeTranslation(x, lower, z))
  addPlate(builder, pedals.left, 0.06 * scale, scale)
}

function addBoomStand(builder: PropBuilder, cymbal: Disc, scale: number): void {
  const { centre } = cymbal
  const [side, spread, hub] = [Math.sign(centre.x), 0.18 * scale, 0.28 * scale]
  const x = side * Math.min(Math.abs(centre.x) + 0.17 * scale, KIT.side - spread)
  const z = Math.max(centre.z - 0.04 * scale, spread - KIT.before)
  addTripod(builder, { x, z, spread, hub, heading: (side * Math.PI) / 2 }, scale)
  const knee = at(x, centre.y - 0.26 * scale, z)
  addTubes(
    builder,
    [at(x, hub, z), at(x, (hub + knee.y) / 2, z), knee, below(cymbal, 0.07 * scale)],
    0.85 * TUBE * scale,
  )
  builder.rod(
    triple(below(cymbal, 0.07 * scale)),
    triple(below(cymbal, -0.09 * cymbal.radius)),
    0.005 * scale,
    CHROME,
    5,
  )
}

function addStool(builder: PropBuilder, seat: number, scale: number): void {
  const [radius, thick, z] = [STOOL.radius * scale, Math.min(STOOL.thick * scale, seat / 2), STOOL.back * scale]
  const cushion = turned([
    [0, -thick],
    [0.92 * radius, -thick],
    [radius, -0.7 * thick],
    [radius, -0.3 * thick],
    [0.88 * radius, 0],
    [0, 0],
  ])
  builder.add(cushion.translate(0, seat, z), { color: '#33262a', roughness: 0.5 })
  const hub = (seat - thick) * 0.62
  addTripod(builder, { x: 0, z, spread: STOOL.spread * scale, hub, heading: 0 }, 1.4 * scale)
  addTubes(builder, [at(0, hub, z), at(0, seat - thick, z)], 1.4 * TUBE * scale)
}

/** It points along −Z, with the middle of the fist at the origin. */
function addStick(builder: PropBuilder, length: number): void {
  const { radius, butt } = STICK
  const outline: [number, number][] = [
    [0, -butt],
    [radius, -butt + 0.003],
    [radius, length * 0.65],
    [radius * 0.55, length - 0.02],
    [radius * 0.8, length - 0.009],
    [0, length],
  ]
  builder.add(turned(outline, 6).rotateX(-Math.PI / 2), WOOD)
}
