import { smoothstep, uint, vec2, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { fractions, scramble } from './hash.js'
import { noiseAt } from './noise.js'
import type { WorldUniforms } from './uniforms.js'

/** Cells along a unit of direction. Each may hold a star. */
const STAR_CELLS = 70
/** Radians. Larger than life, as it is in memory. */
const MOON_RADIUS = 0.028
const MOON_COLOR = [1.25, 1.3, 1.35] as const

/** The stars in a direction of the turning heavens. Each is about a pixel across at any resolution. */
export function starsAt(world: WorldUniforms, direction: Node<'vec3'>): Node<'vec3'> {
  const cell = direction.mul(STAR_CELLS).floor().toVar()
  const seed = scramble(
    cell
      .add(128)
      .dot(vec3(1, 256, 65536))
      .toUint()
      .add(uint(1)),
  )
  const [place, traits] = [fractions(seed), fractions(scramble(seed))]
  const star = cell.add(place.xyz.mul(0.5).add(0.25)).normalize()
  const size = world.pixel.y.mul(0.75).clamp(0.0007, 0.003)
  const point = star.distance(direction).div(size).pow2().negate().exp()
  const brightness = traits.x.pow4().pow2().mul(1.1).add(0.035).mul(place.w.step(0.72))
  return vec3(traits.y.mul(0.35).add(0.75), 0.92, traits.y.oneMinus().mul(0.4).add(0.8)).mul(point.mul(brightness))
}

/** The full moon opposite the sun, with its seas and its halo. */
export function moonAt(world: WorldUniforms, direction: Node<'vec3'>): Node<'vec3'> {
  const offset = direction.add(world.sunDirection).div(MOON_RADIUS).toVar()
  const distance = offset.length().toVar()
  const seas = smoothstep(0.35, 0.6, noiseAt(world, vec2(offset.x.add(offset.z), offset.y).mul(0.11)).x)
  const disc = smoothstep(0.93, 1.03, distance).oneMinus().mul(seas.mul(0.5).add(0.5))
  return vec3(...MOON_COLOR)
    .mul(disc)
    .add(vec3(0.05, 0.075, 0.12).mul(distance.mul(-0.28).exp()))
}
