import {
  cameraProjectionMatrixInverse,
  cameraWorldMatrix,
  Fn,
  mix,
  positionGeometry,
  smoothstep,
  texture,
  uniform,
  vec2,
  vec4,
} from 'three/tsl'
import { Color, NodeMaterial, Vector2, type Node } from 'three/webgpu'
import { airColor } from './haze.js'
import type { ColorUniform, FloatUniform, Vec2Uniform, WorldUniforms } from './uniforms.js'

export interface SkyUniforms {
  readonly sunColor: ColorUniform
  readonly cloudLight: ColorUniform
  readonly cloudShade: ColorUniform
  /** From 0 clear to 1 overcast. */
  readonly cloudCover: FloatUniform
  /** In repeats of the noise. */
  readonly cloudDrift: Vec2Uniform
}

export function createSkyUniforms(): SkyUniforms {
  return {
    sunColor: uniform(new Color()),
    cloudLight: uniform(new Color()),
    cloudShade: uniform(new Color()),
    cloudCover: uniform(0),
    cloudDrift: uniform(new Vector2()),
  }
}

/** Radians. Larger than life, as it is in a photograph. */
const SUN_RADIUS = 0.016

/** A layer of cloud on a flattened dome: its colour and opacity. */
function clouds(world: WorldUniforms, sky: SkyUniforms, direction: Node<'vec3'>): Node<'vec4'> {
  const uv = direction.xz.div(direction.y.max(0).add(0.22)).mul(0.13).add(sky.cloudDrift).toVar()
  const billows = texture(world.noise, uv.mul(4)).x.sub(0.5).mul(0.2)
  const threshold = mix(0.92, 0.1, sky.cloudCover)
  const body = texture(world.noise, uv).w.toVar()
  const depth = body.add(billows).sub(threshold).toVar()

  // Where the cloud thins toward the sun, and toward the zenith, its side is lit.
  const lightward = world.sunDirection.xz.mul(0.008).sub(direction.xz.mul(0.012))
  const facing = body.sub(texture(world.noise, uv.add(lightward)).w)
  const lit = facing.mul(3.2).sub(depth.mul(1.9)).add(0.85).saturate()
  const lining = direction.dot(world.sunDirection).max(0).pow(12).mul(lit)
  const color = mix(sky.cloudShade, sky.cloudLight, lit).add(world.glowColor.mul(lining))
  return vec4(color, smoothstep(0, 0.14, depth).mul(smoothstep(0.015, 0.2, direction.y)))
}

/** The sky, for one triangle that covers the screen at the far plane. */
export function createSkyMaterial(world: WorldUniforms, sky: SkyUniforms): NodeMaterial {
  const material = Object.assign(new NodeMaterial(), { name: 'Backlot sky', depthWrite: false, fog: false })
  material.vertexNode = Fn(({ renderer }) => vec4(positionGeometry.xy, renderer.reversedDepthBuffer ? 0 : 1, 1))()

  const inView = cameraProjectionMatrixInverse.mul(vec4(vec2(positionGeometry.xy), 0.5, 1)).xyz
  const ray = cameraWorldMatrix.mul(vec4(inView, 0)).xyz.toVarying('skyRay')
  material.colorNode = Fn(() => {
    const direction = ray.normalize().toVar()
    const offSun = direction.distance(world.sunDirection).div(SUN_RADIUS).toVar()
    const disc = smoothstep(0.8, 1.1, offSun).oneMinus().mul(8).add(offSun.mul(-0.45).exp().mul(0.7))
    const sun = sky.sunColor.mul(disc).mul(smoothstep(0, 0.02, direction.y))
    const cloud = clouds(world, sky, direction).toVar()
    return mix(airColor(world, direction).add(sun), cloud.rgb, cloud.a)
  })()
  return material
}
