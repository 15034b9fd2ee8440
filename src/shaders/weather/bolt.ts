import { positionGeometry, uniform, uv, vec3, vec4 } from 'three/tsl'
import { Vector3 } from 'three/webgpu'
import { OverlayMaterial } from '../overlay.js'
import type { Vec3Uniform, WorldUniforms } from '../uniforms.js'

export interface BoltUniforms {
  /** Where it meets the ground, in local space. */
  readonly foot: Vec3Uniform
  /** Metres that a unit of its geometry's x spans, as a vector. Its length is also the bolt's height. */
  readonly across: Vec3Uniform
}

export function createBoltUniforms(): BoltUniforms {
  return { foot: uniform(new Vector3()), across: uniform(new Vector3()) }
}

const COLOR = [5, 5.4, 7] as const

/** A stroke of lightning, as bright as the flash. Its uv runs from −1 to 1 across it, and gives its strength. */
export function createBoltMaterial(world: WorldUniforms, bolt: BoltUniforms): OverlayMaterial {
  const material = new OverlayMaterial('Backlot lightning')
  material.positionNode = bolt.foot
    .add(bolt.across.mul(positionGeometry.x))
    .add(vec3(0, bolt.across.length().mul(positionGeometry.y), 0))
  material.colorNode = vec4(
    vec3(...COLOR),
    uv().x.abs().oneMinus().saturate().pow2().mul(uv().y).mul(world.flash.mul(0.6).saturate()),
  )
  return material
}
