import { If, ivec2, mix, smoothstep, textureLoad, vec2, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import {
  TRAMPLE_HOLD,
  TRAMPLE_RATE,
  TRAMPLE_REACH,
  TRAMPLE_RECOVERED,
  TRAMPLE_TEXEL_SIZE,
  TRAMPLE_TEXELS,
} from './layout.js'
import type { TrampleUniforms } from './uniforms.js'

function pressOfTexel(trample: TrampleUniforms, texel: Node<'vec2'>): Node<'vec3'> {
  const stamp = textureLoad(trample.map, ivec2(texel.mod(TRAMPLE_TEXELS))).toVar()
  const when = stamp.zw.mul(255).round().dot(vec2(1, 256))
  const age = trample.now.sub(when).mod(0x10000).div(TRAMPLE_RATE)
  const press = stamp.y.mul(smoothstep(TRAMPLE_HOLD, TRAMPLE_RECOVERED, age).oneMinus())
  const angle = stamp.x.mul((Math.PI * 2 * 255) / 256).toVar()
  return vec3(angle.cos(), angle.sin(), 1).mul(press)
}

/** How grass at a point of local space is pressed: the way it lies (x, y), and how flat from 0 to 1 (z). */
export function pressAt(trample: TrampleUniforms, localXZ: Node<'vec2'>): Node<'vec3'> {
  const press = vec3(0).toVar()
  const offset = localXZ.sub(trample.window.xy).abs().toVar()
  const margin = offset.x.max(offset.y).negate().add(TRAMPLE_REACH).toVar()
  If(trample.now.greaterThanEqual(0).and(margin.greaterThan(0)), () => {
    const scaled = localXZ.div(TRAMPLE_TEXEL_SIZE).add(trample.window.zw).toVar()
    const corner = scaled.floor().toVar()
    const within = scaled.sub(corner).toVar()
    const at = (x: number, z: number): Node<'vec3'> => pressOfTexel(trample, corner.add(vec2(x, z)))
    press.assign(mix(mix(at(0, 0), at(1, 0), within.x), mix(at(0, 1), at(1, 1), within.x), within.y).mul(margin.min(1)))
  })
  return press
}
