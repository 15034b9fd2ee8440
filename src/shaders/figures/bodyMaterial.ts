import { Fn, If, int, positionGeometry, vec3, vec4 } from 'three/tsl'
import { handOver, vertexOutput } from '../interpolated.js'
import { castShare, dithered, placed, readFigure, readFigureBefore, turned, turnOf, type Figure } from './figure.js'
import { LIST, MESH_TIERS } from './layout.js'
import { cornerOf, readVertex, skin } from './skin.js'
import type { FigureContext, Int, Vec3 } from './source.js'
import { atlasPlaceOf, createLitMaterial, sampleAtlas, toView, type FigureMaterial } from './surface.js'

/**
 * The material of the mesh tiers. The x of a vertex's position counts the corners of the tier's topology. In a shadow
 * pass it draws the casters, in the simplest tier.
 *
 * @param cutoff The alpha below which the atlas has a hole.
 */
export function createBodyMaterial(context: FigureContext, tier: Int, cutoff: number): FigureMaterial {
  const { world, source, table, atlas, moving } = context
  const [color, normal, inAtlas] = ['colorAndPresence', 'figureNormal', 'atlasPlace'].map(handOver)
  const before = vertexOutput('vec3', 'positionBefore')
  const texel = atlas && sampleAtlas(atlas, inAtlas.pixel)
  const material = createLitMaterial(context, 'Backlot figures', {
    color: texel ? color.pixel.rgb.mul(texel.rgb) : color.pixel.rgb,
    normal: normal.pixel.xyz.normalize(),
    before,
  })
  const locate = (figure: Figure, point: Vec3): Vec3 => placed(figure, turnOf(figure.state.x), point)

  material.positionNode = Fn(() => {
    const slot = source.slot(tier)
    const figure = readFigure(context, slot)
    const address = cornerOf(table, figure, tier, positionGeometry.x)
    const position = vec3(0).toVar()
    If(address.greaterThanEqual(int(0)), () => {
      const vertex = readVertex(table, address)
      const posed = skin(table, figure, vertex)
      const turn = turnOf(figure.state.x)
      const paint = table(figure.look.x.add(vertex.position.w).toInt())
      position.assign(placed(figure, turn, posed.position))
      color.vertex.assign(vec4(vertex.color.rgb.mul(paint.rgb), figure.state.y))
      normal.vertex.assign(vec4(toView(turned(posed.normal, turn)), 0))
      if (atlas) inAtlas.vertex.assign(atlasPlaceOf(table, figure, vertex))
      if (!moving) return
      const earlier = readFigureBefore(context, slot, figure)
      before.assign(locate(earlier, skin(table, earlier, vertex).position))
    })
    return position
  })()
  const present = dithered(color.pixel.w)
  material.maskNode = texel ? texel.a.greaterThanEqual(cutoff).and(present) : present

  const cast = handOver('castShare')
  material.castShadowPositionNode = Fn(() => {
    const figure = readFigure(context, source.slot(int(LIST.casters)))
    const address = cornerOf(table, figure, int(MESH_TIERS - 1), positionGeometry.x)
    const position = vec3(0).toVar()
    cast.vertex.assign(vec4(castShare(world, figure).mul(figure.state.y)))
    If(address.greaterThanEqual(int(0)), () => {
      position.assign(locate(figure, skin(table, figure, readVertex(table, address)).position))
    })
    return position
  })()
  material.maskShadowNode = dithered(cast.pixel.x)
  return material
}
