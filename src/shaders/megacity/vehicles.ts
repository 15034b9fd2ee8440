import { mix, vec2, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { fractions, scramble } from '../hash.js'
import { TIME_PERIOD, type WorldUniforms } from '../uniforms.js'
import { AIR_LANE_OFFSET, AIR_LANES, AVENUE, LAMP, ROADWAY, WARD, WARD_PERIOD } from './layout.js'
import type { CityUniforms } from './uniforms.js'

type Float = Node<'float'>

/** Metres of avenue after which its traffic repeats. The repeat nearest to the camera is the one that is drawn. */
export const TRAFFIC_SPAN = WARD * 4
const CARS = { lanes: ROADWAY.lanes * 2, each: 56, laps: 22 } as const
const FLIERS = { lanes: AIR_LANES.length * 2, each: 40, laps: 58 } as const
const FIRST_FLIER = CARS.lanes * CARS.each
const FIRST_LAMP = FIRST_FLIER + FLIERS.lanes * FLIERS.each
/** The cars, fliers and lamps of one avenue. */
export const PER_AVENUE = FIRST_LAMP + (TRAFFIC_SPAN / LAMP.pitch) * 2

export interface Vehicle {
  /** In local space, now and a frame ago. */
  readonly position: Node<'vec3'>
  readonly before: Node<'vec3'>
  readonly heading: Node<'vec3'>
  /** 1 or −1, for the side of the avenue. */
  readonly side: Float
  /** Each is 1 or 0. A street lamp counts as a vehicle that stands still. */
  readonly flies: Float
  readonly lamp: Float
  readonly present: Float
  /** Four numbers of its own, from 0 to 1. */
  readonly traits: Node<'vec4'>
}

/**
 * Where one of an avenue's vehicles is, from the time alone.
 * @param avenue Even ones run along Z and odd ones along X. Half of it picks among the `count` nearest to the camera.
 */
export function vehicleAt(
  world: WorldUniforms,
  city: CityUniforms,
  number: Float,
  avenue: Float,
  count: number,
): Vehicle {
  const alongX = avenue.mod(2).toVar()
  const turn = (pair: Node<'vec2'>): Node<'vec2'> => mix(pair, pair.yx, alongX).toVar()
  const [eye, inWard, ward] = [turn(world.eye.xz), turn(city.inWard), turn(city.ward)]
  const line = eye.x
    .add(inWard.x)
    .div(WARD)
    .sub(count / 2)
    .ceil()
    .add(avenue.div(2).floor())
    .toVar()
  const name = line.add(ward.x).mod(WARD_PERIOD).mul(2).add(alongX).mul(2048)

  const lamp = number.step(FIRST_LAMP - 0.5).toVar()
  const flies = number
    .step(FIRST_FLIER - 0.5)
    .sub(lamp)
    .toVar()
  const byKind = (car: Float | number, flier: Float | number, post: number): Float =>
    lamp.add(flies).oneMinus().mul(car).add(flies.mul(flier)).add(lamp.mul(post)).toVar()
  const rank = number.sub(byKind(0, FIRST_FLIER, FIRST_LAMP))
  const each = byKind(CARS.each, FLIERS.each, TRAFFIC_SPAN / LAMP.pitch)
  const lane = rank.add(0.5).div(each).floor().toVar()
  const side = lane.mod(2).mul(2).sub(1).toVar()
  const tier = lane.div(2).floor().toVar()
  const traits = fractions(scramble(name.add(number).toUint().add(city.key)))

  const slot = rank
    .sub(lane.mul(each))
    .add(mix(traits.x.mul(flies.mul(-0.45).add(0.75)), 0.5, lamp))
    .div(each)
  // Whole laps in the clock's period, so that its wrap does not show.
  const laps = byKind(tier.mul(-3).add(CARS.laps + 9), tier.mul(7).mod(4).mul(9).add(FLIERS.laps), 0).mul(side.negate())
  const start = inWard.y
    .add(ward.y.mod(TRAFFIC_SPAN / WARD).mul(WARD))
    .add(eye.y)
    .div(TRAFFIC_SPAN)
  const along = slot
    .add(world.time.div(TIME_PERIOD).mul(laps).fract())
    .sub(start)
    .add(0.5)
    .fract()
    .sub(0.5)
    .mul(TRAFFIC_SPAN)
  const sway = traits.yz.sub(0.5).mul(1.6).toVar()
  const across = byKind(tier.add(0.5).mul(ROADWAY.lane).add(ROADWAY.inner), sway.x.add(AIR_LANE_OFFSET), LAMP.offset)
  const height = byKind(
    0.8,
    tier
      .mul(AIR_LANES[1] - AIR_LANES[0])
      .add(AIR_LANES[0])
      .add(sway.y),
    LAMP.height,
  )
  const ground = turn(vec2(line.mul(WARD).sub(inWard.x).add(across.mul(side)), along.add(eye.y)))
  const position = vec3(ground.x, height, ground.y).toVar()
  const axis = vec3(alongX, 0, alongX.oneMinus())
  const offCrossing = slot
    .mul(TRAFFIC_SPAN / WARD)
    .add(0.5)
    .fract()
    .sub(0.5)
    .abs()
    .step(AVENUE / WARD)
  // Only some air lanes are open, and their fliers keep to convoys, which read as streams where an even scatter would not.
  const air = fractions(scramble(name.add(lane).add(PER_AVENUE).toUint().add(city.key)))
  const convoy = slot.mul(3).add(air.y).fract().step(0.4).mul(air.x.step(0.38)).mul(1.4)
  const elapsed = world.time.sub(world.before.time).mod(TIME_PERIOD)
  return {
    position,
    before: position.sub(axis.mul(laps.mul(elapsed).mul(TRAFFIC_SPAN / TIME_PERIOD))),
    heading: axis.mul(side.negate()).toVar(),
    side,
    flies,
    lamp,
    present: mix(city.traffic.mul(mix(1, convoy, flies)).step(traits.w), offCrossing, lamp).toVar(),
    traits,
  }
}
