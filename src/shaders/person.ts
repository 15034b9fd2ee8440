import {
  diffuseColor,
  luminance,
  mix,
  normalView,
  positionViewDirection,
  positionWorld,
  vec3,
  vertexColor,
} from 'three/tsl'
import {
  MeshStandardNodeMaterial,
  PhysicalLightingModel,
  type LightingContext,
  type LightingModelDirectInput,
  type Node,
  type NodeBuilder,
} from 'three/webgpu'
import { lampLight } from './lampLight.js'
import type { WorldUniforms } from './uniforms.js'
import { wetColor, wetnessHere } from './weather/surface.js'

/** Soaked cloth shines far less than soaked stone: any smoother and people look moulded. */
const ROUGHNESS = { dry: 0.8, soaked: 0.55 } as const
/** How far past the terminator direct light reaches, and its colour there, as if it had passed under the surface. */
const WRAP = 0.35
const SCATTERED = [0.9, 0.55, 0.42] as const
/** The share of a light behind a figure that outlines it. */
const RIM = 0.9
/** Warm light from the viewer's side, as a share of the ambient: a reflector that keeps faces readable in shade. */
const FILL = [1.7, 1.35, 1] as const
/** The fill gives way to direct light by this share of it, so that the lit side does not burn out. */
const YIELD = 0.45
/** Below 1, the fill lifts dark skin and hair more than pale. */
const FILL_CURVE = 0.85
/** The share of the lamplight on the ground that an upright figure catches. */
const LAMPLIT = 0.6

/** Standard lighting, softened: a warm terminator, a rim and a fill. All scale with the scene's own lights. */
class PersonLighting extends PhysicalLightingModel {
  override direct(input: LightingModelDirectInput, builder: NodeBuilder): void {
    super.direct(input, builder)
    const [toLight, color] = [input.lightDirection as Node<'vec3'>, input.lightColor as Node<'vec3'>]
    const facing = normalView.dot(toLight).toVar()
    const wrapped = facing
      .add(WRAP)
      .div(1 + WRAP)
      .saturate()
      .toVar()
    const scattered = vec3(...SCATTERED).mul(wrapped.sub(facing.saturate()))
    const grazing = normalView.dot(positionViewDirection).saturate().oneMinus().pow3()
    const behind = toLight.dot(positionViewDirection).mul(-0.5).add(0.5)
    const rim = diffuseColor.rgb.sqrt().mul(grazing.mul(behind).mul(wrapped).mul(RIM))
    const reflected = diffuseColor.rgb.mul(scattered).add(rim)
    ;(input.reflectedLight.directDiffuse as Node<'vec3'>).addAssign(color.mul(reflected).mul(1 / Math.PI))
  }

  override indirect(builder: NodeBuilder): void {
    const { irradiance, reflectedLight } = builder.context as LightingContext
    const fill = vec3(...FILL).mul(
      luminance(irradiance as Node<'vec3'>).mul(normalView.dot(positionViewDirection).saturate()),
    )
    const lift = luminance(diffuseColor.rgb)
      .max(0.01)
      .pow(FILL_CURVE - 1)
    const reflected = diffuseColor.rgb.mul(fill).mul(lift.mul(1 / Math.PI))
    ;(reflectedLight.indirectDiffuse as Node<'vec3'>).addAssign(
      reflected.sub((reflectedLight.directDiffuse as Node<'vec3'>).mul(YIELD)).max(0),
    )
    super.indirect(builder)
  }
}

class PersonMaterial extends MeshStandardNodeMaterial {
  override setupLightingModel(): PhysicalLightingModel {
    return new PersonLighting()
  }
}

/** The one material of all built-in people. It takes its colours from their vertices, and gets wet with the world. */
export function createPersonMaterial(world: WorldUniforms): MeshStandardNodeMaterial {
  const material = new PersonMaterial({ name: 'Backlot people' })
  material.colorNode = wetColor(world, vertexColor().rgb)
  material.roughnessNode = mix(ROUGHNESS.dry, ROUGHNESS.soaked, wetnessHere(world))
  material.emissiveNode = diffuseColor.rgb
    .mul(lampLight(world, positionWorld.xz.sub(world.origin.xz)))
    .mul(world.indoors.outside.mul(LAMPLIT / Math.PI))
  return material
}
