import { cameraViewMatrix, float, If, Loop, mix, smoothstep, vec4 } from 'three/tsl'
import {
  AnalyticLightNode,
  HemisphereLight,
  HemisphereLightNode,
  Light,
  type LightingContext,
  type LightingModel,
  type LightingModelDirectInput,
  type Node,
  type NodeBuilder,
} from 'three/webgpu'
import type { WorldUniforms } from '../uniforms.js'
import { fragmentIn } from './indoors.js'
import { FIRST_LIGHT_ROW, LIGHT_ROWS } from './uniforms.js'

/** The share of a room's ambient light that comes up from its floor. */
const FLOOR_BOUNCE = 0.6
/** Square metres within which a light grows no brighter, as in three. */
const NEAREST = 0.01

class SkyLightNode extends HemisphereLightNode {
  declare colorNode: Node<'vec3'>
  declare groundColorNode: Node<'vec3'>

  override setup(builder: NodeBuilder): undefined {
    const { colorNode, groundColorNode } = this
    const { inside, ambient } = (this.light as SkyLight).world.indoors
    this.colorNode = mix(colorNode, ambient, inside)
    this.groundColorNode = mix(groundColorNode, ambient.mul(FLOOR_BOUNCE), inside)
    super.setup(builder)
    Object.assign(this, { colorNode, groundColorNode })
  }
}

/** The sky's light, which gives way to a room's own. */
export class SkyLight extends HemisphereLight {
  static {
    this.registerNode<HemisphereLight>(SkyLightNode)
  }

  constructor(readonly world: WorldUniforms) {
    super()
  }
}

class LocalLightsNode extends AnalyticLightNode<LocalLights> {
  override setup(builder: NodeBuilder): undefined {
    const { local, indoors } = this.light!.world
    const { lightingModel, reflectedLight } = builder.context as LightingContext & { lightingModel: LightingModel }
    If(local.lights.greaterThan(0), () => {
      const fragment = fragmentIn(local).toVar()
      Loop({ start: 0, end: local.lights, type: 'int' }, ({ i }) => {
        const row = (n: number): Node<'vec4'> => local.row(i.mul(LIGHT_ROWS).add(FIRST_LIGHT_ROW + n)).toVar()
        const place = row(0)
        const offset = fragment.sub(place.xyz).toVar()
        const squared = offset.dot(offset).max(1e-8).toVar()
        If(squared.lessThan(place.w), () => {
          const [color, cone] = [row(1), row(2)]
          const away = offset.mul(squared.inverseSqrt()).toVar()
          const own = color.w.equal(indoors.slot).toFloat().mul(indoors.inside)
          const reaching = mix(own, indoors.outside, color.w.lessThan(0).toFloat())
          const fade = squared.div(place.w).pow2().oneMinus().pow2().div(squared.max(NEAREST))
          const strength = smoothstep(0, 1, vec4(away, 1).dot(cone)).mul(reaching).mul(fade).toVar()
          If(strength.greaterThan(0), () => {
            const lightDirection = cameraViewMatrix.mul(vec4(away.negate(), 0)).xyz.normalize().toVar()
            const lightColor = color.rgb.mul(strength).toVar()
            lightingModel.direct({ lightDirection, lightColor, lightNode: this, reflectedLight }, builder)
          })
        })
      })
    })
  }
}

/** All of a world's lamps and spotlights as one light, so that they come and go with no recompile. */
export class LocalLights extends Light {
  static {
    this.registerNode(LocalLightsNode)
  }

  constructor(readonly world: WorldUniforms) {
    super()
  }
}

/** The share of a light that gets past the clouds, given the sun's. A lamp is under them. */
export function pastClouds({ lightNode }: LightingModelDirectInput, sunlit: Node<'float'>): Node<'float'> {
  return lightNode instanceof LocalLightsNode ? float(1) : sunlit
}
