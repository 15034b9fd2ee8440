import { smoothstep, vec2 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { noiseAt } from './noise.js'
import { TIME_PERIOD, type WorldUniforms } from './uniforms.js'

/** Metres that the noise is stretched over. Long across the wind and short along it, it reads as fronts. */
export const GUST_SCALE = { along: 64, across: 160 } as const

/** How much of a gust front is over a point of local space: 0 in a lull, 1 in the thick of it. */
export function gustAt(world: WorldUniforms, localXZ: Node<'vec2'>): Node<'float'> {
  const wind = world.windDirection
  const along = localXZ.dot(wind).div(GUST_SCALE.along)
  const across = localXZ.y.mul(wind.x).sub(localXZ.x.mul(wind.y)).div(GUST_SCALE.across)
  return smoothstep(0.42, 0.78, noiseAt(world, vec2(along, across).add(world.gustOffset)).z)
}

/** A sine of the world's time that stays smooth when the time wraps. `phase` is in cycles. */
export function oscillate(world: WorldUniforms, hertz: number, phase: Node<'float'>): Node<'float'> {
  const rate = Math.round(hertz * TIME_PERIOD) / TIME_PERIOD
  return world.time
    .mul(rate)
    .fract()
    .add(phase)
    .mul(Math.PI * 2)
    .sin()
}
