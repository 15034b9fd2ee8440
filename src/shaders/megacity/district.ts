import { mix, smoothstep } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { noiseAt } from '../noise.js'
import type { WorldUniforms } from '../uniforms.js'
import { WARD, WARD_PERIOD } from './layout.js'
import type { CityUniforms } from './uniforms.js'

/** Four numbers about 0.5 that change from district to district, at a point of local space. */
export function districtAt(world: WorldUniforms, city: CityUniforms, point: Node<'vec3'>): Node<'vec4'> {
  return noiseAt(
    world,
    point.xz
      .add(city.inWard)
      .div(WARD)
      .add(city.ward)
      .div(WARD_PERIOD / 2),
  )
}

/** How brightly a district's streets are lit, about 1. */
export function vigourOf(district: Node<'vec4'>): Node<'float'> {
  return mix(0.45, 1.7, smoothstep(0.36, 0.66, district.x))
}
