import { cameraWorldMatrix, exp, mix, output, positionView, smoothstep, vec3, vec4 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import type { WorldUniforms } from './uniforms.js'

/** What each unit of lightning adds to the air. */
const FLASH_COLOR = [0.035, 0.04, 0.06] as const

/** The colour of clear air in a world direction. Sky and haze share it, so land fades into the sky with no line. */
export function airColor(world: WorldUniforms, direction: Node<'vec3'>): Node<'vec3'> {
  const low = direction.y.max(0).mul(-5).exp()
  const towardSun = direction.dot(world.sunDirection).mul(0.5).add(0.5)
  const broad = towardSun.pow2().pow2()
  const tight = broad.pow4().pow4()
  const glow = broad.mul(low.mul(low).mul(0.9)).add(tight.mul(low.mul(0.5).add(0.35)))
  const warmth = world.glowColor.mul(glow)
  // The glow takes blue out of the air as it adds its own colour. Added alone, it would turn the sky mauve.
  const kept = vec3(1).div(warmth.r.mul(vec3(0, 0.25, 1.1)).add(1))
  return mix(world.zenithColor, world.horizonColor, low)
    .mul(kept)
    .add(warmth)
    .add(vec3(...FLASH_COLOR).mul(world.flash))
}

/** Blue scatters first, which is what makes far hills blue. Mist and rain take all colours alike. */
const SCATTERING = [0.62, 0.9, 1.45] as const

/** Marks the world's fog node, so that a material of ours can tell it from the user's. */
export const HAZE_NAME = 'BacklotHaze'

/** What the air does to a colour on its way from a point of view space: the share that arrives, and the light added. */
export function hazeAt(world: WorldUniforms, viewPosition: Node<'vec3'>): { clear: Node<'vec3'>; added: Node<'vec3'> } {
  const distance = viewPosition.length()
  const direction = cameraWorldMatrix.mul(vec4(viewPosition.div(distance), 0)).xyz
  const open = smoothstep(0.7, 1, distance.mul(world.hazeClosure)).oneMinus()
  const clear = exp(
    mix(vec3(...SCATTERING), vec3(1), world.overcast).mul(distance.mul(world.hazeDensity).negate()),
  ).mul(open)
  return { clear, added: airColor(world, direction).mul(clear.oneMinus()) }
}

/** The world's one fog node. */
export function hazeFog(world: WorldUniforms): Node<'vec4'> {
  const { clear, added } = hazeAt(world, positionView)
  return Object.assign(vec4(output.rgb.mul(clear).add(added), output.a), { name: HAZE_NAME })
}
