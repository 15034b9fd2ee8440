import { attribute, Fn, positionGeometry, smoothstep, vec2, vec3, vec4 } from 'three/tsl'
import { handOver } from '../interpolated.js'
import { OverlayMaterial } from '../overlay.js'
import type { WorldUniforms } from '../uniforms.js'
import { skyLight } from './falling.js'
import { inTheOpen, type ShelterUniforms } from './shelter.js'

/** A splash's instance data: where it is in local space, and the share of its life that has passed. */
export const SPLASH_ATTRIBUTE = 'splash'

/** Metres from a splash's middle to its edge, at its largest. */
const RADIUS = 0.11

/** A little crown that faces the camera: a ring that spreads, and droplets thrown up from it. */
export function createSplashMaterial(world: WorldUniforms, shelters: ShelterUniforms): OverlayMaterial {
  const material = new OverlayMaterial('Backlot splashes')
  const sprite = handOver('cornerAgeAndTilt')

  material.positionNode = Fn(() => {
    const splash = attribute(SPLASH_ATTRIBUTE, 'vec4')
    const toEye = world.eye.sub(splash.xyz).normalize().toVar()
    const right = vec3(toEye.z, 0, toEye.x.negate()).add(1e-5).normalize().toVar()
    const spread = right.mul(positionGeometry.x).add(toEye.cross(right).mul(positionGeometry.y))
    sprite.vertex.assign(vec4(positionGeometry.xy, splash.w, toEye.y.abs().max(0.18)))
    // Drawn nearer than it is, or the ground would cut off its near half.
    return splash.xyz
      .add(toEye.mul(RADIUS * 2))
      .add(spread.mul(RADIUS).mul(inTheOpen(shelters, splash.xyz.add(vec3(0, 0.1, 0)))))
  })()

  const [corner, age, tilt] = [sprite.pixel.xy, sprite.pixel.z.saturate(), sprite.pixel.w]
  const ring = smoothstep(0, 0.2, vec2(corner.x, corner.y.div(tilt)).length().sub(age.sqrt().mul(0.8)).abs()).oneMinus()
  const thrown = vec2(age.mul(0.55), age.mul(age.oneMinus()).mul(3))
  const droplets = smoothstep(0.03, 0.12, vec2(corner.x.abs(), corner.y).distance(thrown)).oneMinus()
  material.colorNode = vec4(
    skyLight(world).mul(1.7),
    ring.mul(0.45).add(droplets.mul(0.8)).mul(age.oneMinus()).saturate(),
  )
  return material
}
