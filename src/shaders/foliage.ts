import {
  cameraViewMatrix,
  diffuseColor,
  float,
  highpModelViewMatrix,
  normalView,
  positionLocal,
  positionView,
  positionViewDirection,
  roughness,
  vec3,
  vec4,
} from 'three/tsl'
import {
  EnvironmentNode,
  LightingModel,
  NodeMaterial,
  type LightingContext,
  type LightingModelDirectInput,
  type Node,
  type NodeBuilder,
} from 'three/webgpu'
import { HAZE_NAME, hazeAt } from './haze.js'
import { interpolated } from './interpolated.js'
import { pastClouds } from './local/lights.js'
import { motionBetween, type Moving } from './motion.js'
import type { WorldUniforms } from './uniforms.js'

/** How far past the terminator direct light reaches, since a field of leaves scatters it round. */
const WRAP = 0.12
/** Light that has passed through a leaf comes out yellower. */
const TRANSMITTED_TINT = [1.1, 1.1, 0.5] as const

function environmentOf(builder: NodeBuilder): Node | null {
  return (builder as { environmentNode?: Node }).environmentNode ?? null
}

export function viewNormal(worldNormal: Node<'vec3'>): Node<'vec3'> {
  return cameraViewMatrix.mul(vec4(worldNormal, 0)).xyz
}

/** Soft diffuse light, light through the leaf when looking toward its source, and a waxy sheen. */
class FoliageLighting extends LightingModel {
  constructor(
    private readonly translucency: Node<'float'>,
    private readonly sheen: Node<'float'>,
    private readonly sunlit: Node<'float'>,
    private readonly ambient: Node<'vec3'> | null,
  ) {
    super()
  }

  override direct(input: LightingModelDirectInput): void {
    const { lightDirection, lightColor, reflectedLight } = input
    const [toLight, color] = [lightDirection as Node<'vec3'>, lightColor as Node<'vec3'>]
    const facing = normalView.dot(toLight).toVar()
    const diffuse = facing
      .add(WRAP)
      .div(1 + WRAP)
      .saturate()
      .toVar()
    const alignment = positionViewDirection.dot(toLight).toVar()
    const behind = alignment.mul(-0.5).add(0.5).pow4()
    const through = vec3(...TRANSMITTED_TINT).mul(
      behind.mul(this.translucency).mul(facing.mul(1.6).add(0.85).saturate()),
    )
    const halfway = facing.add(normalView.dot(positionViewDirection)).mul(alignment.mul(2).add(2.001).inverseSqrt())
    const glint = halfway.saturate().pow4().pow4()
    const reflected = diffuseColor.rgb.mul(through.add(diffuse)).add(glint.mul(this.sheen).mul(diffuse))
    ;(reflectedLight.directDiffuse as Node<'vec3'>).addAssign(
      color.mul(reflected).mul(pastClouds(input, this.sunlit).mul(1 / Math.PI)),
    )
  }

  override indirect(builder: NodeBuilder): void {
    const { irradiance, reflectedLight } = builder.context as LightingContext
    const reflected = (irradiance as Node<'vec3'>).mul(diffuseColor.rgb).mul(1 / Math.PI)
    ;(reflectedLight.indirectDiffuse as Node<'vec3'>).addAssign(this.ambient ? reflected.mul(this.ambient) : reflected)
  }
}

/**
 * The material of grass and of the ground under it: one lighting model, so that the two meet with no edge.
 * It takes any of the scene's lights and its environment, and stays precise far from the world's origin.
 */
export class FoliageMaterial extends NodeMaterial implements Moving {
  motionNode: Node<'vec4'>
  /** Light that a wet surface mirrors from the sky. */
  declare emissiveNode: Node<'vec3'> | null
  /** How much light passes through, from 0 to about 1. */
  translucencyNode: Node<'float'> = float(0)
  /** The strength of the highlight. */
  sheenNode: Node<'float'> = float(0)
  /** Where triangles are small on screen, the haze at their corners is as good as at each pixel, and far cheaper. */
  hazeAtVertices = true
  /** The share of direct light that gets past the clouds. */
  sunlitNode: Node<'float'> = float(1)
  /** Scales the ambient light. */
  ambientNode: Node<'vec3'> | null = null

  constructor(
    name: string,
    private readonly world: WorldUniforms,
  ) {
    super()
    this.name = name
    this.lights = true
    this.motionNode = this.motionFrom(positionLocal)
  }

  /** The motion of vertices that were at a point of local space a frame ago. */
  motionFrom(before: Node<'vec3'>): Node<'vec4'> {
    return motionBetween(this.world, vec4(positionLocal, 1), vec4(before, 1))
  }

  override setupPositionView(): Node<'vec3'> {
    return highpModelViewMatrix.mul(vec4(positionLocal, 1)).xyz
  }

  override setupVariants(builder: NodeBuilder): void {
    if (environmentOf(builder)) roughness.assign(1)
  }

  override setupEnvironment(builder: NodeBuilder): EnvironmentNode | null {
    const environment = environmentOf(builder)
    return environment && new EnvironmentNode(environment)
  }

  override setupFog(builder: NodeBuilder, color: Node<'vec4'>): Node {
    if (!this.hazeAtVertices || (builder as { fogNode?: Node }).fogNode?.name !== HAZE_NAME)
      return super.setupFog(builder, color)
    const { clear, added } = hazeAt(this.world, positionView)
    return vec4(color.rgb.mul(interpolated(clear)).add(interpolated(added)), color.a)
  }

  override setupLightingModel(): LightingModel {
    return new FoliageLighting(this.translucencyNode, this.sheenNode, this.sunlitNode, this.ambientNode)
  }
}
