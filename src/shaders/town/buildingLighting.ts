import { diffuseColor, luminance, mix, normalView, vec3 } from 'three/tsl'
import {
  LightingModel,
  type LightingContext,
  type LightingModelDirectInput,
  type Node,
  type NodeBuilder,
} from 'three/webgpu'
import { pastClouds } from '../local/lights.js'

/** What the street and the walls across it throw back, as a share of the ambient. It keeps shaded sides warm. */
const BOUNCE = [0.92, 0.7, 0.48] as const
const PAVING = [1.12, 0.98, 0.86] as const
/** The bounce gives way to direct light by this share of it, so that a sunlit wall does not burn out. */
const YIELD = 0.12
/** Light that only grazes a wall fades in over this much of a cosine, since a shadow map streaks there. */
const GRAZING = 0.16

/** Matt lighting, with a warm bounce that scales with the scene's own ambient light. */
export class BuildingLighting extends LightingModel {
  constructor(
    private readonly sunlit: Node<'float'>,
    private readonly bounce: Node<'float'>,
    private readonly upright: Node<'float'>,
  ) {
    super()
  }

  override direct(input: LightingModelDirectInput): void {
    const { lightDirection, lightColor, reflectedLight } = input
    const facing = normalView
      .dot(lightDirection as Node<'vec3'>)
      .saturate()
      .toVar()
    const share = facing.mul(facing.smoothstep(0.03, GRAZING)).mul(pastClouds(input, this.sunlit).mul(1 / Math.PI))
    ;(reflectedLight.directDiffuse as Node<'vec3'>).addAssign(
      diffuseColor.rgb.mul(lightColor as Node<'vec3'>).mul(share),
    )
  }

  override indirect(builder: NodeBuilder): void {
    const { irradiance, reflectedLight } = builder.context as LightingContext
    const given = (irradiance as Node<'vec3'>).mul(1 / Math.PI).toVar()
    // The sky's light from below is a meadow's green, but what lies under a town's eaves is paving.
    const ambient = mix(
      given,
      vec3(...PAVING).mul(luminance(given)),
      this.upright.negate().mul(0.6).add(0.3).saturate(),
    )
    const bounced = vec3(...BOUNCE)
      .mul(luminance(ambient).mul(this.bounce))
      .mul(diffuseColor.rgb)
      .sub((reflectedLight.directDiffuse as Node<'vec3'>).mul(YIELD))
    ;(reflectedLight.indirectDiffuse as Node<'vec3'>).addAssign(ambient.mul(diffuseColor.rgb).add(bounced.max(0)))
  }
}
