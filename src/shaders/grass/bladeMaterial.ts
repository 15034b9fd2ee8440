import { float, Fn, If, mix, positionGeometry, property, smoothstep, vec3, vec4 } from 'three/tsl'
import { DoubleSide, type Node } from 'three/webgpu'
import { FoliageMaterial, viewNormal } from '../foliage.js'
import { handOver, interpolated } from '../interpolated.js'
import { lampLight } from '../lampLight.js'
import { pixelSizeAt } from '../pixel.js'
import { canopyLight, TURF_TRANSLUCENCY } from '../turf.js'
import { snowLying, weathered } from '../weather/surface.js'
import type { BladeContext } from './context.js'
import type { Pose } from './pose.js'
import { groundNormal, spineAt, swayedSince } from './spine.js'

/** How far a near blade's own normal pulls away from the ground's. Small, so that a high sun darkens nothing. */
const OWN_NORMAL = 0.6
/** How far the normal turns outward at a blade's edges. */
const ROUNDING = 0.55
const SHEEN = 0.1
const TIP_TRANSLUCENCY = 1.8
/** Sun-bleached tips. */
const TIP_TINT = [1.22, 1.12, 1.15] as const

const positiveSign = (value: Node<'float'>): Node<'float'> => value.step(0).mul(2).sub(1)

/**
 * The material of blades. A vertex's position holds its share of the length, then its offset across the blade in
 * widths: for a leaf, and for a stalk with an ear.
 *
 * @param readPose Gives the pose of the blade that the vertex belongs to.
 * @param minPixels No blade is drawn thinner than this, even edge on.
 */
export function createBladeMaterial(
  { world, blades, moving }: BladeContext,
  readPose: () => Pose,
  minPixels = 1,
): FoliageMaterial {
  const material = new FoliageMaterial('Backlot grass', world)
  const color = handOver('colorAndTranslucency')
  const normal = handOver('normalAndSheen')

  const lamplit = property('vec3', 'lamplit')
  const before = property('vec3', 'positionBefore')

  material.positionNode = Fn(() => {
    const pose = readPose()
    const t = positionGeometry.x
    const across = mix(positionGeometry.y, positionGeometry.z, blades.ears).toVar()
    const { position, tangent, side } = spineAt(pose, t)

    const toEye = world.eye.sub(position).toVar()
    const onScreen = tangent.cross(toEye).add(1e-6).normalize().toVar()
    const seen = side.dot(onScreen).mul(pose.width).toVar()
    const least = pixelSizeAt(world, toEye.length()).mul(minPixels)
    const span = side.mul(pose.width).add(onScreen.mul(positiveSign(seen).mul(least.sub(seen.abs()).max(0))))

    const face = side.cross(tangent).toVar()
    const rounded = face.mul(positiveSign(face.dot(toEye))).add(side.mul(across.sign().mul(ROUNDING)))
    const nearness = pose.remote.oneMinus().toVar()
    // A trodden blade lies open to the sky along its whole length.
    const height = mix(t, t.mul(0.35).add(0.45), pose.press).toVar()
    const tint = mix(vec3(1), vec3(...TIP_TINT), height.pow2().mul(nearness))
    const dusting = smoothstep(0.35, 0.9, height).mul(world.snowCover)
    const snowed = mix(dusting, snowLying(world, float(1), float(0)), pose.remote).toVar()
    const albedo = weathered(world, pose.color.mul(tint).mul(canopyLight(height, pose.remote)), snowed)
    color.vertex.assign(
      vec4(albedo, mix(height.mul(TIP_TRANSLUCENCY), TURF_TRANSLUCENCY, pose.remote).mul(snowed.oneMinus())),
    )
    lamplit.assign(vec3(0))
    If(
      world.lamps.place.w.greaterThan(0),
      () => void lamplit.assign(color.vertex.rgb.mul(lampLight(world, position.xz)).mul(1 / Math.PI)),
    )
    const sheen = world.wetness.mul(2).add(1).mul(SHEEN).mul(height).mul(nearness)
    normal.vertex.assign(vec4(viewNormal(groundNormal(pose).add(rounded.mul(nearness.mul(OWN_NORMAL)))), sheen))

    const vertex = position.add(span.mul(across.mul(pose.length.sign()))).toVar()
    if (moving) before.assign(vertex.add(swayedSince(pose, t, position)))
    return vertex
  })()

  material.colorNode = vec4(color.pixel.rgb, 1)
  material.normalNode = normal.pixel.xyz.normalize()
  material.translucencyNode = color.pixel.w
  material.sheenNode = normal.pixel.w
  material.emissiveNode = interpolated(lamplit)
  if (moving) material.motionNode = material.motionFrom(before)
  material.side = DoubleSide
  return material
}
