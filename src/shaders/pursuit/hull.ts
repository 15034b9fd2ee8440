import { attribute, diffuseColor, mix, normalGeometry, positionGeometry, smoothstep, vec3, vec4 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { FoliageMaterial, viewNormal } from '../foliage.js'
import { airColor } from '../haze.js'
import { interpolated } from '../interpolated.js'
import { FINISH_ATTRIBUTE } from '../props.js'
import type { WorldUniforms } from '../uniforms.js'

/** Each instance in local space: its place and size, and its turn; its place and heat a frame ago, and its turn then. */
export const HULL_ATTRIBUTES = ['hullPlace', 'hullTurn', 'hullWas', 'hullTurnWas'] as const

/** What lights a hull at night, when the sky does not: a cool key from above, the streets from below, and a rim. */
const NIGHT = {
  key: [0.42, 0.48, 0.68],
  street: [0.3, 0.12, 0.05],
  fill: [0.02, 0.024, 0.055],
  rim: [0.3, 0.42, 0.9],
} as const
/** What a heat of 1 gives off. */
const EMBER = [5, 1.1, 0.12] as const

function turned(vector: Node<'vec3'>, turn: Node<'vec4'>): Node<'vec3'> {
  return vector.add(turn.xyz.cross(turn.xyz.cross(vector).add(vector.mul(turn.w))).mul(2))
}

/** The one material of craft and debris. It takes the scene's lights, and brings enough of its own to read in the dark. */
export function createHullMaterial(world: WorldUniforms): FoliageMaterial {
  const material = new FoliageMaterial('Backlot pursuit hulls', world)
  const [place, turn, was, turnWas] = HULL_ATTRIBUTES.map((name) => attribute<'vec4'>(name, 'vec4'))
  const point = place.xyz.add(turned(positionGeometry.mul(place.w), turn))
  material.positionNode = point
  material.motionNode = material.motionFrom(was.xyz.add(turned(positionGeometry.mul(place.w), turnWas)))

  const normal = interpolated(turned(normalGeometry, turn)).normalize()
  const finish = interpolated(vec4(attribute<'vec3'>(FINISH_ATTRIBUTE, 'vec3'), was.w))
  const gloss = finish.x.oneMinus()
  const toEye = interpolated(world.eye.sub(point)).normalize()
  const grazing = normal.dot(toEye).saturate().oneMinus()
  const mirrored = toEye.negate().reflect(normal)
  material.colorNode = vec4(interpolated(attribute<'vec3'>('color', 'vec3')), 1)
  material.normalNode = viewNormal(normal)
  material.sheenNode = gloss.mul(0.35)

  const night = smoothstep(-0.1, 0.2, world.sunDirection.y).oneMinus()
  // From over the viewer's left shoulder, so that every side of a craft has form.
  const toKey = toEye
    .mul(0.25)
    .add(toEye.cross(vec3(0, 0.55, 0)))
    .add(vec3(0, 0.8, 0))
    .normalize()
  const key = normal.dot(toKey).saturate().pow(1.5)
  const glint = smoothstep(0.9, 0.97, mirrored.dot(toKey)).mul(gloss.pow2())
  const fill = vec3(...NIGHT.key)
    .mul(key)
    .add(vec3(...NIGHT.street).mul(normal.y.negate().saturate()))
    .add(vec3(...NIGHT.fill))
  const below = mix(world.horizonColor.rgb.mul(0.15), vec3(...NIGHT.street).mul(0.5), night)
  const surroundings = mix(below, airColor(world, mirrored), smoothstep(-0.25, 0.05, mirrored.y))
  material.emissiveNode = diffuseColor.rgb
    .mul(fill.mul(night.mul(0.7).add(0.3)).add(finish.z))
    .add(surroundings.mul(gloss).mul(grazing.pow3().mul(0.5).add(finish.y.mul(0.1)).add(0.02)))
    .add(vec3(...NIGHT.rim).mul(grazing.pow4().mul(night).mul(0.12)))
    .add(vec3(...NIGHT.key).mul(glint.mul(0.5)))
    .add(
      vec3(...EMBER)
        .mul(finish.w)
        .mul(finish.y.oneMinus().pow2()),
    )
  return material
}
