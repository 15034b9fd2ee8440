import { If, int, interleavedGradientNoise, screenCoordinate, smoothstep, vec2, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { pixelSizeAt } from '../pixel.js'
import type { WorldUniforms } from '../uniforms.js'
import { CAST_RANGE, LEAST_PIXELS, RECORD_VECTORS } from './layout.js'
import type { FigureContext, Float, Int, Vec3, Vec4 } from './source.js'

/** A figure's record, as `RECORD_VECTORS` lays it out. */
export interface Figure {
  readonly place: Vec4
  readonly state: Vec4
  readonly motion: Vec4
  readonly look: Vec4
}

type Reader = Pick<FigureContext, 'source' | 'uniforms'>

function recordAt({ source }: Reader, start: Int, slot: Int): Figure {
  const address = start.add(slot.mul(int(RECORD_VECTORS))).toVar()
  const [place, state, motion, look] = [0, 1, 2, 3].map((i) => source.records(address.add(int(i))))
  return { place, state, motion, look }
}

export function readFigure(context: Reader, slot: Int): Figure {
  return recordAt(context, context.uniforms.now, slot)
}

/** A figure as it was in the last frame. One that was not there has not moved. */
export function readFigureBefore(context: Reader, slot: Int, now: Figure): Figure {
  const before = recordAt(context, context.uniforms.before, slot)
  before.place.xyz.addAssign(context.uniforms.shift)
  If(before.state.y.equal(0).or(before.look.z.notEqual(now.look.z)), () => {
    for (const part of ['place', 'state', 'motion'] as const) before[part].assign(now[part])
  })
  return before
}

/** The cosine and sine of an angle. */
export const turnOf = (angle: Float): Node<'vec2'> => vec2(angle.cos(), angle.sin()).toVar()

export function turned(vector: Vec3, turn: Node<'vec2'>): Vec3 {
  const { x, y, z } = vector
  return vec3(x.mul(turn.x).add(z.mul(turn.y)), y, z.mul(turn.x).sub(x.mul(turn.y)))
}

/** A point of a figure's model in local space. */
export function placed({ place }: Figure, turn: Node<'vec2'>, point: Vec3): Vec3 {
  return turned(point, turn).mul(place.w).add(place.xyz)
}

/** How much of its sun shadow a figure has, by its distance and its size on screen. */
export function castShare(world: WorldUniforms, { place }: Figure): Float {
  const distance = place.xyz.distance(world.eye).toVar()
  const pixels = place.w.div(pixelSizeAt(world, distance))
  return smoothstep(CAST_RANGE[0], CAST_RANGE[1], distance)
    .oneMinus()
    .mul(smoothstep(LEAST_PIXELS.caster, LEAST_PIXELS.caster * 1.3, pixels))
}

/** Whether this pixel is among the share that a dissolving figure keeps. */
export function dithered(share: Float): Node<'bool'> {
  const noise = interleavedGradientNoise(screenCoordinate.xy)
  return share.greaterThan(noise.mul(0.99))
}
