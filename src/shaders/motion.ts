import { Fn, mrt, output, vec4, velocity } from 'three/tsl'
import { BlendMode, MaterialBlending, type MRTNode, type Node } from 'three/webgpu'
import { interpolated } from './interpolated.js'
import type { WorldUniforms } from './uniforms.js'

/** A material that knows better than three how its pixels have moved, since it places its own vertices. */
export interface Moving {
  /** The move since the last frame in clip units (x, y), and how much it replaces what lies behind (w). */
  motionNode?: Node<'vec4'>
}

/** The motion of a vertex between two points of local space. With a w of 0 they are directions. */
export function motionBetween(world: WorldUniforms, now: Node<'vec4'>, before: Node<'vec4'>): Node<'vec4'> {
  const to = interpolated(world.clipFromLocal.mul(now))
  const from = interpolated(world.before.clipFromLocal.mul(before))
  return vec4(to.xy.div(to.w).sub(from.xy.div(from.w)), 0, 1)
}

/** The scene's outputs under TRAA. */
export function colorAndMotion(): MRTNode {
  const motion = Fn(
    ({ material }) => (material as Moving).motionNode ?? vec4(velocity as unknown as Node<'vec2'>, 0, output.a),
  )()
  return mrt({ output, velocity: motion }).setBlendMode('velocity', new BlendMode(MaterialBlending))
}
