import { attribute, faceDirection, Fn, mix, positionGeometry, smoothstep, vec3, vec4 } from 'three/tsl'
import { DoubleSide } from 'three/webgpu'
import { handOver, vertexOutput } from '../interpolated.js'
import { castShare, dithered, placed, readFigure, readFigureBefore, turned, turnOf, type Figure } from './figure.js'
import { MODEL, UMBRELLA_COLORS } from './layout.js'
import { blendBones, holdOf, modelOf, onlyBone, RAISED_AT, transformed } from './skin.js'
import type { FigureContext, Int, Table, Vec3 } from './source.js'
import { createLitMaterial, toView, type FigureMaterial } from './surface.js'

/**
 * Besides its position when open, an umbrella's vertex has its position when furled with its part, and its normal
 * with its anchor. Positions are in heights, from the grip at an anchor of 0 and from the tip at 1.
 */
export const UMBRELLA_ATTRIBUTES = ['furledAndPart', 'normalAndAnchor'] as const
export const UMBRELLA_PARTS = { frame: 0, panel: 1, otherPanel: 2 } as const

/** The tip's height in heights, and how much of the grip's way out from the body it keeps. */
const TIP = { height: 1.2, outward: 0.3 } as const
const FRAME_COLOR = [0.03, 0.025, 0.022] as const
const STRIPE_COLOR = [0.62, 0.58, 0.5] as const
const STRIPED_SHARE = 0.2

function poseUmbrella(table: Table, figure: Figure): { position: Vec3; normal: Vec3 } {
  const [furled, normal] = UMBRELLA_ATTRIBUTES.map((name) => attribute(name, 'vec4'))
  const skeleton = modelOf(table, figure, MODEL.motion)
  const [held, rest] = [MODEL.heldGrip, MODEL.restGrip].map((part) => modelOf(table, figure, part).xyz)
  const [chest, hand] = [skeleton.z, skeleton.w].map((bone) => blendBones(table, figure, skeleton, onlyBone(bone)))
  const hold = holdOf(figure)
  const grip = mix(transformed(hand, rest, 1), transformed(chest, held, 1), hold).toVar()
  const toTip = vec3(held.x.mul(TIP.outward), TIP.height, held.z.mul(TIP.outward)).sub(held)
  const shaft = transformed(chest, toTip, 0).toVar()

  const up = shaft.normalize().toVar()
  const side = up
    .cross(vec3(0, 0, 1))
    .normalize()
    .toVar()
  const tilted = (vector: Vec3): Vec3 => side.mul(vector.x).add(up.mul(vector.y)).add(side.cross(up).mul(vector.z))
  const shape = mix(furled.xyz, positionGeometry, smoothstep(RAISED_AT, 1, figure.state.w)).toVar()
  const point = grip.add(shaft.mul(normal.w).add(tilted(shape)).mul(hold)).toVar()
  const turn = turnOf(figure.state.x)
  return { position: placed(figure, turn, point).toVar(), normal: turned(tilted(normal.xyz).toVar(), turn) }
}

/** An umbrella that rises in the right hand and then opens. */
export function createUmbrellaMaterial(context: FigureContext, list: Int): FigureMaterial {
  const { world, source, table, moving } = context
  const [color, normal] = ['colorAndPresence', 'umbrellaNormal'].map(handOver)
  const before = vertexOutput('vec3', 'positionBefore')
  const material = createLitMaterial(context, 'Backlot umbrellas', {
    color: color.pixel.rgb,
    normal: normal.pixel.xyz.normalize().mul(faceDirection),
    before,
  })
  material.side = material.shadowSide = DoubleSide

  material.positionNode = Fn(() => {
    const slot = source.slot(list)
    const figure = readFigure(context, slot)
    const posed = poseUmbrella(table, figure)
    const part = attribute(UMBRELLA_ATTRIBUTES[0], 'vec4').w
    const bits = figure.look.z.div(256).toVar()
    const cloth = table(bits.floor().mod(UMBRELLA_COLORS).toInt()).rgb
    const striped = part.equal(UMBRELLA_PARTS.otherPanel).and(bits.fract().lessThan(STRIPED_SHARE))
    const paint = part
      .equal(UMBRELLA_PARTS.frame)
      .select(vec3(...FRAME_COLOR), striped.select(vec3(...STRIPE_COLOR), cloth))
    color.vertex.assign(vec4(paint, figure.state.y))
    normal.vertex.assign(vec4(toView(posed.normal), 0))
    if (moving) before.assign(poseUmbrella(table, readFigureBefore(context, slot, figure)).position)
    return posed.position
  })()
  material.maskNode = dithered(color.pixel.w)

  const cast = handOver('castShare')
  material.castShadowPositionNode = Fn(() => {
    const figure = readFigure(context, source.slot(list))
    cast.vertex.assign(vec4(castShare(world, figure).mul(figure.state.y)))
    return poseUmbrella(table, figure).position
  })()
  material.maskShadowNode = dithered(cast.pixel.x)
  return material
}
