import { attribute, float, Fn, mix, positionGeometry, property, vec3, vec4 } from 'three/tsl'
import { DoubleSide } from 'three/webgpu'
import { FoliageMaterial, viewNormal } from '../foliage.js'
import { handOver } from '../interpolated.js'
import { pixelSizeAt } from '../pixel.js'
import { weathered } from '../weather/surface.js'
import type { BladeContext } from './context.js'
import type { Pose } from './pose.js'
import { groundNormal, spineAt, swayedSince } from './spine.js'

/** The values of a flower vertex's `part` attribute. */
export const FLOWER_PARTS = { stem: 0, heart: 1, petal: 2 } as const

/** Metres. */
const HEAD_RADIUS = 0.026
const STEM_WIDTH = 0.004
/** A head keeps this radius in pixels as it recedes, so that far flowers are steady specks. */
const MIN_HEAD_PIXELS = 0.75
const HEART_COLOR = [0.85, 0.5, 0.04] as const

/** The material of flowers. A vertex's position holds its share of the stem, then its place in the head's disc. */
export function createFlowerMaterial({ world, blades, moving }: BladeContext, readPose: () => Pose): FoliageMaterial {
  const material = new FoliageMaterial('Backlot flowers', world)
  const color = handOver('flowerColorAndHeight')
  const normal = handOver('flowerNormal')

  const before = property('vec3', 'positionBefore')

  material.positionNode = Fn(() => {
    const pose = readPose()
    const part = attribute('part', 'float')
    const inHead = part.min(1)
    const t = positionGeometry.x
    const { position, tangent } = spineAt(pose, t)

    const toEye = world.eye.sub(position).toVar()
    const pixel = pixelSizeAt(world, toEye.length()).toVar()
    // A head nods toward the viewer, or from eye level it would be a sliver.
    const face = tangent
      .add(toEye.normalize().mul(0.75))
      .add(vec3(pose.facing.cos(), 0, pose.facing.sin()).mul(0.3))
      .normalize()
      .toVar()
    const right = tangent.cross(toEye).add(1e-6).normalize().toVar()
    const up = face.cross(right).normalize().toVar()
    const disc = up.cross(face).mul(positionGeometry.y).add(up.mul(positionGeometry.z))
    const cupped = disc.add(face.mul(positionGeometry.yz.length().mul(0.25).add(0.1)))
    const head = cupped.mul(pixel.mul(MIN_HEAD_PIXELS).max(HEAD_RADIUS))
    const stem = right.mul(positionGeometry.y).mul(pixel.mul(0.6).max(STEM_WIDTH))

    const headColor = mix(vec3(...HEART_COLOR), pose.color, part.sub(1).saturate())
    color.vertex.assign(vec4(mix(blades.color.rgb.mul(t.add(0.2)), headColor, inHead), t))
    normal.vertex.assign(vec4(viewNormal(groundNormal(pose).add(face.mul(0.4))), 0))
    const vertex = position.add(mix(stem, head, inHead).mul(pose.width)).toVar()
    if (moving) before.assign(vertex.add(swayedSince(pose, t, position)))
    return vertex
  })()

  material.colorNode = vec4(weathered(world, color.pixel.rgb, color.pixel.w.saturate().pow2().mul(world.snowCover)), 1)
  material.normalNode = normal.pixel.xyz.normalize()
  material.translucencyNode = float(0.4)
  if (moving) material.motionNode = material.motionFrom(before)
  material.side = DoubleSide
  return material
}
