import { attribute, positionGeometry, smoothstep, vec3, vec4 } from 'three/tsl'
import { OverlayMaterial } from './overlay.js'
import type { WorldUniforms } from './uniforms.js'

/** A disc's instance data: (x, y, z, radius) and (the ground's gradient in x and z, the grass's height, opacity). */
export const DISC_ATTRIBUTES = ['discPlace', 'discLook'] as const

/** A disc is a stack of layers through the grass, so that blades darken toward their roots and cannot hide it. */
export const DISC_LAYERS = 5

/** Metres above the ground, and more for each metre of radius, to clear ground that curves under a flat disc. */
const CLEARANCE = [0.015, 0.03] as const

export function createDiscMaterial(world: WorldUniforms): OverlayMaterial {
  const material = new OverlayMaterial('Backlot contact shadows')
  const [place, look] = DISC_ATTRIBUTES.map((name) => attribute(name, 'vec4'))
  const outward = positionGeometry.xz.mul(place.w)
  const rise = outward
    .dot(look.xy)
    .add(positionGeometry.y.mul(look.z).mul(0.85))
    .add(place.w.mul(CLEARANCE[1]))
    .add(CLEARANCE[0])
  material.positionNode = place.xyz.add(vec3(outward.x, rise, outward.y))

  const clear = place.xyz.distance(world.eye).mul(world.hazeDensity).negate().exp()
  const darkness = look.w
    .mul(clear)
    .toVarying()
    .mul(smoothstep(0.3, 1, positionGeometry.xz.length()).oneMinus())
  material.colorNode = vec4(
    vec3(0),
    darkness
      .min(0.99)
      .oneMinus()
      .pow(1 / DISC_LAYERS)
      .oneMinus(),
  )
  return material
}
