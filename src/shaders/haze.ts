import { cameraWorldMatrix, Fn, mix, output, positionView, smoothstep, vec4 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import type { WorldUniforms } from './uniforms.js'

/** The colour of clear air in a world direction. Sky and haze share it, so land fades into the sky with no line. */
export function airColor(world: WorldUniforms, direction: Node<'vec3'>): Node<'vec3'> {
  const low = direction.y.max(0).mul(-5).exp().toVar()
  const towardSun = direction.dot(world.sunDirection).mul(0.5).add(0.5).toVar()
  const broad = towardSun.pow2().pow2().toVar()
  const tight = broad.pow4().pow4()
  const glow = broad.mul(low.mul(0.55).add(0.06)).add(tight.mul(0.6))
  return mix(world.zenithColor, world.horizonColor, low).add(world.glowColor.mul(glow))
}

/** The haze between the camera and a point of view space: its colour, and how much it hides. */
export function hazeAt(world: WorldUniforms, viewPosition: Node<'vec3'>): Node<'vec4'> {
  const distance = viewPosition.length().toVar()
  const direction = cameraWorldMatrix.mul(vec4(viewPosition.div(distance), 0)).xyz.toVar()
  const closed = smoothstep(0.6, 1, distance.mul(world.hazeClosure))
  const clear = distance.mul(world.hazeDensity).negate().exp().mul(closed.oneMinus())
  return vec4(airColor(world, direction), clear.oneMinus())
}

/** The world's one fog node. */
export function hazeFog(world: WorldUniforms): Node<'vec4'> {
  return Fn(() => {
    const haze = hazeAt(world, positionView).toVar()
    return vec4(mix(output.rgb, haze.rgb, haze.a), output.a)
  })()
}
