import { highpModelViewMatrix, mix, positionLocal, smoothstep, vec3, vec4 } from 'three/tsl'
import { NodeMaterial, type Node } from 'three/webgpu'
import type { Moving } from '../motion.js'
import type { WorldUniforms } from '../uniforms.js'
import type { CityUniforms } from './uniforms.js'

const MOONLIGHT = [0.035, 0.055, 0.11] as const
const SUNLIGHT = { low: [1.5, 0.75, 0.35], high: [1.5, 1.35, 1.1] } as const

/** An opaque surface in local space that works out its own light and haze, as the city has too many lamps for three's. */
export class SolidMaterial extends NodeMaterial implements Moving {
  motionNode?: Node<'vec4'>

  constructor(name: string) {
    super()
    Object.assign(this, { name, fog: false })
  }

  override setupPositionView(): Node<'vec3'> {
    return highpModelViewMatrix.mul(vec4(positionLocal, 1)).xyz
  }
}

/** The light of the sky, with that of the sun or the moon, on a surface. */
export function skyLight(world: WorldUniforms, city: CityUniforms, normal: Node<'vec3'>): Node<'vec3'> {
  const sun = world.sunDirection
  const sunlight = mix(vec3(...SUNLIGHT.low), vec3(...SUNLIGHT.high), smoothstep(0.05, 0.5, sun.y))
    .mul(smoothstep(-0.03, 0.08, sun.y).mul(normal.dot(sun).max(0)))
    .mul(world.overcast.mul(0.9).oneMinus())
  const day = mix(world.horizonColor.rgb, world.zenithColor.rgb, normal.y.mul(0.3).add(0.4)).mul(0.75).add(sunlight)
  const moon = vec3(...MOONLIGHT).mul(normal.dot(vec3(0.55, 0.15, 0.35)).add(0.8))
  return mix(day, moon, city.night).add(world.flash.mul(0.08))
}
