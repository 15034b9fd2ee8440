import {
  attribute,
  Fn,
  highpModelViewMatrix,
  positionGeometry,
  positionView,
  positionViewDirection,
  smoothstep,
  vec2,
  vec3,
  vec4,
} from 'three/tsl'
import { AdditiveBlending, type Node } from 'three/webgpu'
import { noiseAt, patternUV } from '../noise.js'
import { OverlayMaterial } from '../overlay.js'
import { TIME_PERIOD, type WorldUniforms } from '../uniforms.js'

/** A beam's instance data: its lens and the radius there, its direction and spread, and its colour and length. */
export const BEAM_ATTRIBUTES = ['beamLens', 'beamAim', 'beamLook'] as const

/** Metres in which the haze's pattern repeats, and the repeats that it drifts by in the clock's period. */
const HAZE = { metres: 64, drift: [30, -14] } as const
/** How much brighter a beam is that points at the eye. */
const FORWARD_SCATTER = 2.5

/**
 * The mesh only bounds a beam. Each pixel finds where its ray passes nearest to the axis, as seen from the apex, and
 * is lit by that: so a beam is soft from every side, and from within. Front and back faces each add a half, which puts
 * whoever stands in a beam halfway into it.
 */
export function createBeamMaterial(world: WorldUniforms): OverlayMaterial {
  const material = new OverlayMaterial('Backlot beams')
  const [lens, aim, look] = BEAM_ATTRIBUTES.map((name) => attribute<'vec4'>(name, 'vec4'))
  const side = aim.xyz.cross(vec3(0.01, 1, 0.02)).normalize()
  const along = positionGeometry.y.mul(look.w)
  const outward = side.mul(positionGeometry.x).add(side.cross(aim.xyz).mul(positionGeometry.z))
  material.positionNode = lens.xyz.add(aim.xyz.mul(along)).add(outward.mul(along.mul(aim.w).add(lens.w)))

  const behind = lens.w.div(aim.w)
  const apex = highpModelViewMatrix.mul(vec4(lens.xyz.sub(aim.xyz.mul(behind)), 1)).xyz.toVarying()
  const axis = highpModelViewMatrix.mul(vec4(aim.xyz, 0)).xyz.toVarying()

  material.colorNode = Fn((): Node<'vec4'> => {
    const ray = positionViewDirection.negate().toVar()
    const from = positionView.sub(apex).toVar()
    const [fromAlong, fromOnRay, facing] = [from.dot(axis).toVar(), from.dot(ray).toVar(), ray.dot(axis).toVar()]
    const slant = facing.mul(fromOnRay).sub(fromAlong)
    const step = fromAlong
      .mul(fromOnRay)
      .sub(facing.mul(from.dot(from)))
      .mul(slant)
      .div(slant.pow2().add(1e-6))
    const nearest = from.add(ray.mul(step.max(positionView.length().negate()))).toVar()
    const depth = nearest.dot(axis).max(1e-3).toVar()
    const off = nearest.dot(nearest).div(depth.pow2()).sub(1).max(0).sqrt().div(aim.w)
    const across = smoothstep(0.1, 0.95, off).oneMinus()
    const gone = depth.sub(behind).div(look.w).clamp().oneMinus().pow2()
    const thinning = behind.div(depth.max(behind))

    const place = world.local.localFromView.mul(vec4(apex.add(nearest), 1)).toVar()
    const drift = vec2(...HAZE.drift).mul(world.time.div(TIME_PERIOD))
    const haze = noiseAt(world, patternUV(world, place.xz.add(place.y.mul(vec2(0.9, -0.7))), HAZE.metres).add(drift))
    const scatter = facing.min(0).pow4().mul(FORWARD_SCATTER).add(1)
    const strength = across.mul(gone).mul(thinning).mul(scatter).mul(haze.x.mul(1.4).add(0.3))
    return vec4(look.rgb, strength.mul(0.5))
  })()
  material.blending = AdditiveBlending
  return material
}
