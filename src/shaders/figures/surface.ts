import { cameraViewMatrix, If, int, Fn, positionLocal, positionWorld, texture, vec3, vec4 } from 'three/tsl'
import { FrontSide, type MeshStandardNodeMaterial, type Node, type Texture } from 'three/webgpu'
import { motionBetween, type Moving } from '../motion.js'
import { createPersonMaterial } from '../person.js'
import { precise } from '../precise.js'
import { wetColor } from '../weather/surface.js'
import type { Figure } from './figure.js'
import { MODEL, VERTEX } from './layout.js'
import { modelOf, type Vertex } from './skin.js'
import type { FigureContext, Table, Vec3, Vec4 } from './source.js'

/**
 * Metres toward the light at which a figure looks up its shadow. Its own is cast by a simpler tier, which would blotch
 * the fuller ones and halve an impostor.
 */
const SHADOW_CLEARANCE = 0.55

export type FigureMaterial = MeshStandardNodeMaterial & Moving

export const toView = (direction: Vec3): Vec3 => cameraViewMatrix.mul(vec4(direction, 0)).xyz

/**
 * The material of the other people, with a colour and a view-space normal of our own.
 *
 * @param before Where the vertex was in the last frame.
 */
export function createLitMaterial(
  { world, uniforms, moving }: FigureContext,
  name: string,
  { color, normal, before }: { color: Vec3; normal: Vec3; before: Vec3 },
): FigureMaterial {
  const material: FigureMaterial = precise(createPersonMaterial(world))
  material.name = name
  material.colorNode = wetColor(world, color)
  material.normalNode = normal
  // Cast from the far side, a shadow would start well behind the feet.
  material.shadowSide = FrontSide
  material.receivedShadowPositionNode = positionWorld.add(uniforms.toLight.mul(SHADOW_CLEARANCE))
  if (moving) material.motionNode = motionBetween(world, vec4(positionLocal, 1), vec4(before, 1))
  return material
}

/** A vertex's place in the atlas: u, v and the layer, which is negative for a model with none. */
export function atlasPlaceOf(table: Table, figure: Figure, { address }: Vertex): Vec4 {
  const [u, v] = [VERTEX.heldPosition, VERTEX.heldNormal].map((part) => table(address.add(int(part))).w)
  return vec4(u, v, modelOf(table, figure, MODEL.head).w, 0)
}

/** In the fragment stage: the atlas's colour, or white. */
export function sampleAtlas(atlas: Texture, place: Vec4): Node<'vec4'> {
  return Fn(() => {
    const color = texture(atlas, place.xy).depth(place.z.max(0).round().toInt()).toVar()
    If(place.z.lessThan(-0.5), () => void color.assign(vec4(vec3(1), 1)))
    return color
  })().toVar()
}
