import {
  cameraProjectionMatrixInverse,
  cameraWorldMatrix,
  float,
  Fn,
  mix,
  positionGeometry,
  smoothstep,
  vec2,
  vec3,
  vec4,
} from 'three/tsl'
import { CustomBlending, OneFactor, OneMinusSrcAlphaFactor, type Node } from 'three/webgpu'
import { airColor } from '../haze.js'
import { OverlayMaterial } from '../overlay.js'
import type { WorldUniforms } from '../uniforms.js'
import { WARD } from './layout.js'
import type { CityUniforms } from './uniforms.js'

/** Layers of haze: the extinction for each metre at the ground, and the metres of height in which it falls by e. */
const STREET_HAZE = { density: 0.0017, height: 70, onset: 700 } as const
const HIGH_HAZE = { density: 0.00062, height: 520 } as const
/** Metres from an avenue in which its light on the haze falls by e. */
const AVENUE_GLOW = 48
/** The world's haze on a clear day. Only what weather adds to it thickens the city's. */
const CLEAR_HAZE = Math.LN2 / 1500
/** The sky of a city with no other. */
const OWN_NIGHT = { zenith: [0.003, 0.005, 0.016], horizon: [0.014, 0.024, 0.055] } as const

/** The city's light on the air in a direction: its colour high up, and that of the streets along the horizon. */
function glowToward(city: CityUniforms, direction: Node<'vec3'>): Node<'vec3'> {
  const off = direction.y.pow2().add(0.0016).sqrt()
  return city.glow.rgb
    .mul(off.mul(-4.6).exp().mul(0.17))
    .add(city.street.rgb.mul(off.mul(-12).exp().mul(0.2)))
    .mul(city.night)
}

/** How much of the sky's light the air loses below the horizon, where it has the dark ground behind it. */
function depthShade(city: CityUniforms, direction: Node<'vec3'>): Node<'float'> {
  return smoothstep(0, 0.7, direction.y.negate()).mul(city.night).mul(0.62)
}

function ownNight(direction: Node<'vec3'>): Node<'vec3'> {
  return mix(vec3(...OWN_NIGHT.zenith), vec3(...OWN_NIGHT.horizon), direction.y.max(0).mul(-4).exp())
}

/** What the city fades into in a direction, which is just what the sky is there. */
export function distanceColor(world: WorldUniforms, city: CityUniforms, direction: Node<'vec3'>): Node<'vec3'> {
  return mix(airColor(world, direction), ownNight(direction), city.alone)
    .mul(depthShade(city, direction).oneMinus())
    .add(glowToward(city, direction))
}

/** The mean density between two heights of a layer that is 1 at the ground. */
function meanDensity(from: Node<'float'>, to: Node<'float'>, height: number): Node<'float'> {
  const span = from.sub(to).abs().div(height).max(0.01).toVar()
  return from.min(to).max(0).div(-height).exp().mul(span.negate().exp().oneMinus()).div(span)
}

/** The share of a point's light that gets through the haze of the streets (x), and through all the rest (y). */
export function clearness(world: WorldUniforms, city: CityUniforms, point: Node<'vec3'>): Node<'vec2'> {
  const offset = point.sub(world.eye).toVar()
  const distance = offset.length().toVar()
  const weather = world.hazeDensity.sub(CLEAR_HAZE).max(0).mul(0.5)
  // By day a haze as thick would be milk.
  const haze = city.haze.mul(mix(0.4, 1, city.night))
  const low = meanDensity(world.eye.y, point.y, STREET_HAZE.height).mul(haze.mul(STREET_HAZE.density))
  const high = meanDensity(world.eye.y, point.y, HIGH_HAZE.height).mul(haze.mul(HIGH_HAZE.density).add(weather))
  const open = smoothstep(0.62, 1, offset.xz.length().div(city.reach).max(distance.div(city.far))).oneMinus()
  // The haze of the streets holds off near the eye, where it would only wash out what is in front of it.
  return vec2(low.mul(smoothstep(0, STREET_HAZE.onset, distance)), high)
    .mul(distance.negate())
    .exp()
    .mul(vec2(1, open))
}

/** A surface's colour as it reaches the eye. */
export function throughAir(
  world: WorldUniforms,
  city: CityUniforms,
  color: Node<'vec3'>,
  point: Node<'vec3'>,
  distant: Node<'vec3'>,
  vigour: Node<'float'> = float(1),
): Node<'vec3'> {
  const clear = clearness(world, city, point).toVar()
  const toAvenue = point.xz.add(city.inWard).div(WARD).add(0.5).fract().sub(0.5).abs().mul(WARD)
  const lamps = toAvenue.x.min(toAvenue.y).div(-AVENUE_GLOW).exp().mul(0.7).add(0.05).mul(vigour)
  const lit = mix(distant, city.street.rgb.mul(lamps).add(city.glow.rgb.mul(0.11)), city.night)
  return mix(distant, mix(lit, color, clear.x), clear.y)
}

/** The glow over the horizon, for one triangle that covers the screen at the far plane. */
export function createGlowMaterial(city: CityUniforms): OverlayMaterial {
  const material = new OverlayMaterial('Backlot megacity glow')
  material.vertexNode = Fn(({ renderer }) => vec4(positionGeometry.xy, renderer.reversedDepthBuffer ? 0 : 1, 1))()
  const inView = cameraProjectionMatrixInverse.mul(vec4(vec2(positionGeometry.xy), 0.5, 1)).xyz
  const direction = cameraWorldMatrix.mul(vec4(inView, 0)).xyz.toVarying('glowRay').normalize()
  const shade = depthShade(city, direction)
  const behind = ownNight(direction).mul(shade.oneMinus()).mul(city.backdrop)
  material.outputNode = vec4(glowToward(city, direction).add(behind), shade.max(city.backdrop))
  return Object.assign(material, { blending: CustomBlending, blendSrc: OneFactor, blendDst: OneMinusSrcAlphaFactor })
}
