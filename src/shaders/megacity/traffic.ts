import {
  attribute,
  float,
  instanceIndex,
  mix,
  positionGeometry,
  smoothstep,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl'
import { AdditiveBlending } from 'three/webgpu'
import { interpolated } from '../interpolated.js'
import { motionBetween } from '../motion.js'
import { OverlayMaterial } from '../overlay.js'
import { pixelSizeAt } from '../pixel.js'
import type { WorldUniforms } from '../uniforms.js'
import { clearness, distanceColor, throughAir } from './air.js'
import { line } from './filters.js'
import { LAMP } from './layout.js'
import { skyLight, SolidMaterial } from './solid.js'
import { HEADLIGHT, TAIL_LIGHT } from './streets.js'
import type { CityUniforms } from './uniforms.js'
import { PER_AVENUE, TRAFFIC_SPAN, vehicleAt } from './vehicles.js'

/** Avenues along each axis whose traffic has lights. That of the nearest also has bodies. */
export const LIT_AVENUES = 4
/** Metres from the camera between which a body shrinks away, and leaves its light. */
const BODY_RANGE = [170, 260] as const
/** The same for its light, which leaves the streams that are painted on the road. */
const LIGHT_RANGE = [800, 1700] as const
/** Metres from the camera within which a flier is gone, for a camera that drops through its lane. */
const TOO_NEAR = [6, 16] as const

/** A streak of light for each vehicle, never thinner than a pixel. An instance is an avenue, of `PER_AVENUE` squares. */
export function createTrafficLightMaterial(world: WorldUniforms, city: CityUniforms): OverlayMaterial {
  const material = new OverlayMaterial('Backlot megacity traffic lights')
  const { position, heading, side, flies, lamp, present, traits } = vehicleAt(
    world,
    city,
    positionGeometry.z,
    float(instanceIndex),
    LIT_AVENUES,
  )
  const offset = position.sub(world.eye).toVar()
  const distance = offset.length().toVar()
  const ray = offset.div(distance).toVar()
  const facing = heading.dot(ray).toVar()
  const sideways = heading
    .sub(ray.mul(facing))
    .add(vec3(1e-4, 2e-4, 1e-4))
    .toVar()
  const long = sideways.normalize().toVar()

  const size = mix(mix(0.9, 0.8, flies), 1.3, lamp)
  const radius = pixelSizeAt(world, distance).mul(1.6).max(size).toVar()
  const trail = mix(smoothstep(40, 260, distance).mul(5), 10, flies)
    .mul(lamp.oneMinus())
    .toVar()
  const corner = positionGeometry.xy
  const spread = long.mul(corner.x).add(ray.cross(long).mul(corner.y)).mul(radius)
  const lifted = vec3(position.x, position.y.max(radius), position.z)
  material.positionNode = lifted.add(spread.add(heading.mul(trail.mul(corner.x.sub(1)))).mul(present))

  const leaving = smoothstep(-0.25, 0.25, facing.add(side.mul(0.3).mul(ray.y.abs())))
  const car = mix(vec3(...HEADLIGHT), vec3(...TAIL_LIGHT), leaving)
  const flier = mix(
    mix(city.neon[0].rgb, vec3(1), traits.z.mul(0.7)),
    mix(city.neon[1].rgb, city.street.rgb, traits.z),
    side.step(0),
  )
  const hue = mix(mix(car, flier, flies), mix(city.street.rgb, vec3(1), 0.2), lamp)
  const clear = clearness(world, city, position)
  const inRange = smoothstep(0.36, 0.5, offset.x.abs().max(offset.z.abs()).div(TRAFFIC_SPAN)).oneMinus()
  const nearness = mix(
    smoothstep(20, 150, distance).mul(0.9).add(0.1),
    smoothstep(...TOO_NEAR, distance),
    flies.max(lamp),
  )
  const strength = size
    .div(radius)
    .mul(clear.x.sqrt())
    .mul(clear.y)
    .mul(inRange)
    .mul(smoothstep(...LIGHT_RANGE, distance).oneMinus())
    .mul(nearness)
    .mul(mix(lamp.oneMinus().mul(0.3), 1, city.night))
  const color = varying(hue.mul(strength.mul(4)))
  const shape = varying(vec3(corner, smoothstep(0, 3, sideways.length().mul(trail).div(radius))))
  const round = shape.xy.dot(shape.xy).oneMinus().max(0).pow3()
  const comet = shape.y
    .pow2()
    .oneMinus()
    .max(0)
    .pow4()
    .mul(shape.x.mul(0.5).add(0.5).clamp().pow2())
    .mul(smoothstep(0.85, 1, shape.x).oneMinus())
  material.colorNode = vec4(color, mix(round, comet, shape.z))
  material.blending = AdditiveBlending
  return material
}

/** The bodies of the nearest vehicles, and the lamp posts. An instance is a unit prism, and there are two avenues of them. */
export function createTrafficBodyMaterial(world: WorldUniforms, city: CityUniforms): SolidMaterial {
  const material = new SolidMaterial('Backlot megacity traffic')
  const number = float(instanceIndex)
  const { position, before, heading, flies, lamp, present, traits } = vehicleAt(
    world,
    city,
    number.div(2).floor(),
    number.mod(2),
    1,
  )
  const facet = attribute<'vec4'>('facet', 'vec4')
  const distance = position.distance(world.eye).toVar()
  const scale = smoothstep(...BODY_RANGE, distance)
    .oneMinus()
    .mul(mix(1, smoothstep(...TOO_NEAR, distance), flies))
    .mul(present)
  const unit = positionGeometry
  const half = mix(vec2(0.95, traits.y.mul(0.5).add(2.1)).mul(flies.mul(0.25).add(1)), vec2(0.13), lamp).mul(
    mix(vec2(1), vec2(0.78, 0.55), unit.y),
  )
  const rise = mix(unit.y.mul(traits.z.pow4().add(1.25)).sub(0.65), unit.y.sub(1).mul(LAMP.height), lamp)
  const right = vec3(heading.z, 0, heading.x.negate())
  const offset = right
    .mul(unit.x.mul(half.x))
    .add(heading.mul(unit.z.mul(half.y)))
    .add(vec3(0, rise, 0))
    .mul(scale)
    .toVar()
  const vertex = position.add(offset)
  material.positionNode = vertex
  material.motionNode = motionBetween(world, vec4(vertex, 1), vec4(before.add(offset), 1))

  const normal = right
    .mul(facet.x)
    .add(heading.mul(facet.z))
    .add(vec3(0, facet.y, 0))
  const paint = mix(vec3(0.08, 0.12, 0.18), vec3(0.7, 0.62, 0.55), traits.x.pow2().mul(lamp.oneMinus()))
  const fromLamps = city.street.rgb.mul(facet.y.mul(0.5).add(0.35)).mul(flies.mul(-0.7).add(1)).mul(city.night)
  const lit = varying(paint.mul(skyLight(world, city, normal).add(fromLamps)))
  const beam = varying(
    mix(vec3(...TAIL_LIGHT), vec3(...HEADLIGHT), facet.z.step(0)).mul(facet.z.abs().mul(lamp.oneMinus()).mul(6)),
  )
  const at = interpolated(vec4(unit, lamp))
  const blur = at.xy.fwidth().max(0.01)
  const lights = line(at.y.sub(0.36), 0.06, blur.y).mul(line(at.x.abs().sub(0.66), 0.24, blur.x))
  const glass = line(at.y.sub(0.74), 0.17, blur.y).mul(at.w.oneMinus())
  const distant = varying(distanceColor(world, city, vertex.sub(world.eye).normalize()))
  const color = mix(lit, distant.mul(0.12), glass).add(beam.mul(lights))
  material.colorNode = vec4(throughAir(world, city, color, interpolated(vertex), distant), 1)
  return material
}

export const TRAFFIC_BODIES = PER_AVENUE * 2
