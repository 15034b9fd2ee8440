import { atan, float, Fn, mix, positionGeometry, screenSize, smoothstep, uniform, vec2, vec3, vec4 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { noiseAt } from './noise.js'
import { OverlayMaterial } from './overlay.js'
import type { FloatUniform, WorldUniforms } from './uniforms.js'

/** Seconds after which the warp's picture repeats. */
export const VEIL_PERIOD = 64

/** Each is from 0 to 1, but for `flown`, which is in seconds. */
export type VeilUniforms = Readonly<Record<'closed' | 'streaks' | 'flash' | 'lit' | 'flown', FloatUniform>>

/** For each layer of streaks: how many go round, how many pass in a second, their length and their brightness. */
const LAYERS = [
  [70, 1.25, 0.5, 2.4],
  [170, 1.875, 0.35, 1.3],
  [390, 2.5, 0.25, 0.7],
] as const
const COLORS = {
  deep: [0.012, 0.016, 0.075],
  blue: [0.05, 0.3, 0.95],
  violet: [0.62, 0.1, 0.8],
  core: [0.75, 0.9, 1],
  warm: [1, 0.5, 0.62],
} as const

const rgb = (name: keyof typeof COLORS): Node<'vec3'> => vec3(...COLORS[name])
const chance = (key: Node<'float'>): Node<'float'> =>
  key.mul(0.1031).fract().mul(key.mul(0.7139).fract().add(33.33)).mul(91.7).fract()

export const createVeilUniforms = (): VeilUniforms => ({
  closed: uniform(0),
  streaks: uniform(0),
  flash: uniform(0),
  lit: uniform(0),
  flown: uniform(0),
})

/** A tunnel of light over the whole picture. Once it is closed, nothing of the scene or of its exposure shows. */
export function createVeilMaterial(
  world: WorldUniforms,
  { closed, streaks, flash, lit, flown }: VeilUniforms,
): OverlayMaterial {
  const material = new OverlayMaterial('Backlot veil')
  material.vertexNode = vec4(positionGeometry.xy, 0.5, 1)
  material.depthTest = false
  const picture = Fn((): Node<'vec4'> => {
    const at = positionGeometry.xy.toVarying().mul(screenSize.div(screenSize.length())).toVar()
    const radius = at.length().max(1e-3).toVar()
    const around = atan(at.y, at.x)
      .div(2 * Math.PI)
      .add(0.5)
      .toVar()
    const depth = radius.log().negate().toVar()

    const light = vec3(0).toVar()
    for (const [count, rate, length, brightness] of LAYERS) {
      const lane = around.mul(count).toVar()
      const own = chance(lane.floor().add(count)).toVar()
      const along = depth.mul(own.mul(0.35).add(0.3)).add(flown.mul(rate)).add(own.mul(17)).toVar()
      const other = chance(lane.floor().add(along.floor().mod(40).mul(57))).toVar()
      const tail = along.fract().div(streaks.mul(length).add(0.05))
      const dash = smoothstep(0, 0.06, tail).mul(tail.clamp().oneMinus().pow2())
      // A streak is never thinner than a pixel, and is fainter for being made wider.
      const pixel = float(count / Math.PI).div(radius.mul(screenSize.length()))
      const width = pixel.max(0.16)
      const line = smoothstep(0, width, lane.fract().sub(0.5).abs()).oneMinus().mul(float(0.16).div(width))
      const there = smoothstep(0, 0.15, streaks.mul(0.75).sub(other))
      const tint = mix(mix(rgb('blue'), rgb('core'), own), rgb('warm'), smoothstep(0.8, 1, own))
      light.addAssign(tint.mul(dash.mul(line).mul(there).mul(brightness)))
    }

    const cloud = (repeats: number, stretch: number, rate: number): Node<'vec4'> =>
      noiseAt(world, vec2(around.mul(repeats).add(depth.mul(0.05)), depth.mul(stretch).add(flown.mul(rate))))
    const [broad, fine] = [cloud(1, 0.05, 8 / VEIL_PERIOD).toVar(), cloud(2, 0.03, 12 / VEIL_PERIOD).toVar()]
    const density = broad.x.mul(0.6).add(fine.y.mul(0.4)).toVar()
    const walls = mix(rgb('blue'), rgb('violet'), smoothstep(0.4, 0.62, broad.z)).mul(
      smoothstep(0.38, 0.72, density).pow2(),
    )
    const core = mix(rgb('blue'), rgb('core'), radius.mul(-9).exp()).mul(float(0.012).div(radius.pow2().add(0.003)))
    const tunnel = rgb('deep')
      .add(walls.mul(radius.mul(-1.3).exp().mul(1.5)))
      .add(core)
    const blaze = mix(rgb('blue'), rgb('core'), radius.mul(-2).exp()).mul(flash.pow2().mul(radius.mul(-4).exp().mul(7)))
    // It opens out from the middle, raggedly; a fade is even.
    const edge = radius.mul(0.6).add(density.oneMinus().mul(0.4))
    const cover = mix(closed, smoothstep(0, 0.6, closed.mul(1.6).sub(edge)), lit).toVar()
    const color = tunnel
      .add(blaze)
      .mul(lit.mul(cover))
      .add(light.mul(smoothstep(0.02, 0.3, radius)))
    return vec4(color.div(world.exposure), cover)
  })().toVar()
  material.outputNode = picture
  material.premultipliedAlpha = true
  material.motionNode = vec4(0, 0, 0, closed)
  return material
}
