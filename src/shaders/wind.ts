import { positionWorld, smoothstep, vec2, vec3 } from 'three/tsl'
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

/** The share of the wind that blows in a lull. */
const LULL = 0.25

/**
 * The wind at a point of the world: level, downwind, and about as long as its strength in the thick of a gust.
 * It is the wind that the grass feels, so what it moves sways with the field.
 */
export function windAt(world: WorldUniforms, position: Node<'vec3'> = positionWorld): Node<'vec3'> {
  const gust = gustAt(world, position.xz.sub(world.origin.xz))
  return vec3(world.windDirection.x, 0, world.windDirection.y).mul(
    gust
      .mul(1 - LULL)
      .add(LULL)
      .mul(world.windStrength),
  )
}

/** A quick flutter of up to the wind's strength on each axis. Give each leaf or flag its own `phase`, in cycles. */
export function windFlutter(world: WorldUniforms, phase: Node<'float'>): Node<'vec3'> {
  return vec3(
    oscillate(world, 1.3, phase),
    oscillate(world, 2.1, phase.mul(3)),
    oscillate(world, 1.7, phase.mul(5)),
  ).mul(world.windStrength)
}
