import {
  cameraProjectionMatrixInverse,
  cameraWorldMatrix,
  Fn,
  If,
  mix,
  positionGeometry,
  smoothstep,
  uniform,
  vec2,
  vec4,
} from 'three/tsl'
import { Color, Matrix3, NodeMaterial, type UniformNode } from 'three/webgpu'
import { cloudsAt } from './clouds.js'
import { airColor } from './haze.js'
import { motionBetween, type Moving } from './motion.js'
import { moonAt, starsAt } from './night.js'
import type { ColorUniform, FloatUniform, WorldUniforms } from './uniforms.js'

export interface SkyUniforms {
  readonly sunColor: ColorUniform
  readonly cloudLight: ColorUniform
  readonly cloudShade: ColorUniform
  /** How much of the stars and the moon shows, from 0 to 1. */
  readonly night: FloatUniform
  /** Takes a world direction to the fixed stars. */
  readonly heavens: UniformNode<'mat3', Matrix3>
}

export function createSkyUniforms(): SkyUniforms {
  return {
    sunColor: uniform(new Color()),
    cloudLight: uniform(new Color()),
    cloudShade: uniform(new Color()),
    night: uniform(0),
    heavens: uniform(new Matrix3()),
  }
}

/** Radians. Larger than life, as it is in a photograph. */
const SUN_RADIUS = 0.016
/** Metres of haze that lie between the ground and the clouds. */
const HAZE_DEPTH = 30

/** The sky, for one triangle that covers the screen at the far plane. */
export function createSkyMaterial(world: WorldUniforms, sky: SkyUniforms): NodeMaterial {
  const material: NodeMaterial & Moving = Object.assign(new NodeMaterial(), {
    name: 'Backlot sky',
    depthWrite: false,
    fog: false,
  })
  material.vertexNode = Fn(({ renderer }) => vec4(positionGeometry.xy, renderer.reversedDepthBuffer ? 0 : 1, 1))()

  const inView = cameraProjectionMatrixInverse.mul(vec4(vec2(positionGeometry.xy), 0.5, 1)).xyz
  const worldRay = cameraWorldMatrix.mul(vec4(inView, 0)).xyz
  const ray = worldRay.toVarying('skyRay')
  material.colorNode = Fn(() => {
    const direction = ray.normalize().toVar()
    const offSun = direction.distance(world.sunDirection).div(SUN_RADIUS).toVar()
    const disc = smoothstep(0.8, 1.1, offSun).oneMinus().mul(8).add(offSun.mul(-0.45).exp().mul(0.7))
    const lights = sky.sunColor.rgb.mul(disc).toVar()
    If(sky.night.greaterThan(0), () => {
      const stars = starsAt(world, sky.heavens.mul(direction)).mul(smoothstep(0, 0.25, direction.y))
      lights.addAssign(stars.add(moonAt(world, direction)).mul(sky.night))
    })

    const air = airColor(world, direction).toVar()
    const cloud = cloudsAt(world, sky.cloudLight.rgb, sky.cloudShade.rgb, direction).toVar()
    const beyond = mix(air.add(lights.mul(smoothstep(0, 0.02, direction.y))), cloud.rgb, cloud.a)
    const clear = world.hazeDensity.mul(-HAZE_DEPTH).div(direction.y.max(0.01)).exp()
    return mix(air, beyond, clear)
  })()
  material.motionNode = motionBetween(world, vec4(worldRay, 0), vec4(worldRay, 0))
  return material
}
