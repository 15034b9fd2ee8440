import {
  cameraProjectionMatrixInverse,
  cameraWorldMatrix,
  Fn,
  mix,
  positionGeometry,
  smoothstep,
  uniform,
  vec2,
  vec4,
} from 'three/tsl'
import { Color, NodeMaterial } from 'three/webgpu'
import { cloudsAt } from './clouds.js'
import { airColor } from './haze.js'
import type { ColorUniform, WorldUniforms } from './uniforms.js'

export interface SkyUniforms {
  readonly sunColor: ColorUniform
  readonly cloudLight: ColorUniform
  readonly cloudShade: ColorUniform
}

export function createSkyUniforms(): SkyUniforms {
  return {
    sunColor: uniform(new Color()),
    cloudLight: uniform(new Color()),
    cloudShade: uniform(new Color()),
  }
}

/** Radians. Larger than life, as it is in a photograph. */
const SUN_RADIUS = 0.016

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
    const cloud = cloudsAt(world, sky.cloudLight.rgb, sky.cloudShade.rgb, direction).toVar()
    return mix(airColor(world, direction).add(sun), cloud.rgb, cloud.a)
  })()
  return material
}
