import { If, mix, smoothstep, vec4 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { noiseAt, patternUV } from './noise.js'
import type { WorldUniforms } from './uniforms.js'

/** Metres from the camera over which cloud shadows come in. Nearer, they would miss the user's own objects. */
const SHADOW_ONSET = [55, 160] as const
const SHADOW_DEPTH = 0.8

const thresholdOf = (world: WorldUniforms): Node<'float'> => mix(0.92, 0.1, world.cloudCover)

/** A layer of cloud on a flattened dome, in a world direction: its colour and opacity. */
export function cloudsAt(
  world: WorldUniforms,
  light: Node<'vec3'>,
  shade: Node<'vec3'>,
  direction: Node<'vec3'>,
): Node<'vec4'> {
  const uv = direction.xz.div(direction.y.max(0).add(0.14)).mul(0.17).add(world.cloudDrift).toVar()
  const thickness = (at: Node<'vec2'>): Node<'float'> =>
    noiseAt(world, at)
      .w.add(noiseAt(world, at.mul(3)).x.sub(0.5).mul(0.2))
      .sub(thresholdOf(world))
      .toVar()
  const depth = thickness(uv)
  const cloud = vec4(0, 0, 0, smoothstep(-0.02, 0.15, depth).mul(smoothstep(0.01, 0.22, direction.y))).toVar()

  If(cloud.a.greaterThan(0), () => {
    // Where a cloud thins toward the sun and toward the zenith, that is its lit side.
    const lightward = world.sunDirection.xz.mul(0.012).sub(direction.xz.mul(0.02))
    const shading = thickness(uv.add(lightward)).mul(1.25).sub(depth.mul(0.35))
    // A closed sky is thick everywhere, and its relief must come from where it is thickest.
    const lit = smoothstep(-0.1, mix(0.3, 0.8, world.overcast), shading).oneMinus()
    const lining = direction
      .dot(world.sunDirection)
      .max(0)
      .pow4()
      .pow2()
      .mul(smoothstep(0.05, 0.25, depth).oneMinus())
    const flash = lit.mul(0.16).add(0.025).mul(world.flash)
    cloud.assign(vec4(mix(shade, light, lit).add(world.glowColor.mul(lining)).add(flash), cloud.a))
  })
  return cloud
}

/** The share of sunlight that the clouds let through to a point of local space. */
export function sunlitAt(world: WorldUniforms, localXZ: Node<'vec2'>): Node<'float'> {
  const body = noiseAt(world, patternUV(world, localXZ, 1024).add(world.cloudDrift.mul(3))).w
  const shadow = smoothstep(-0.08, 0.08, body.sub(thresholdOf(world)).add(0.04))
  return shadow
    .mul(smoothstep(...SHADOW_ONSET, localXZ.distance(world.eye.xz)))
    .mul(SHADOW_DEPTH)
    .oneMinus()
}
