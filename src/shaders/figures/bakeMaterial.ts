import { Fn, If, instanceIndex, int, positionGeometry, positionLocal, vec2, vec3, vec4 } from 'three/tsl'
import { NoBlending, NodeMaterial, type Node, type UniformNode } from 'three/webgpu'
import { flatHandOver, handOver } from '../interpolated.js'
import { cellCorner, elevationOf, encodeTexel, viewAxes } from './impostorCell.js'
import { CELL, MESH_TIERS, MODEL, UMBRELLA_COLORS, VIEWS } from './layout.js'
import { blendBones, cornerOf, modelOf, readVertex, transformed } from './skin.js'
import { floatAt, type FigureContext } from './source.js'
import { atlasPlaceOf, sampleAtlas } from './surface.js'

/** The impostors' cells: every view of every pose of every model, in that order from the inside out. */
export interface CellGrid {
  readonly columns: number
  readonly rows: number
  /** Of each model. */
  readonly poses: number
}

/** The run of poses that one draw bakes. */
export interface BakeUniforms {
  readonly firstPose: UniformNode<'int', number>
  readonly poseCount: UniformNode<'int', number>
}

/** Draws the simplest tier into cells, one for each instance. It holds no light and no palette, only what takes them. */
export function createBakeMaterial(
  { table, atlas }: Pick<FigureContext, 'table' | 'atlas'>,
  grid: CellGrid,
  { firstPose, poseCount }: BakeUniforms,
  cutoff: number,
): NodeMaterial {
  const material = new NodeMaterial()
  material.name = 'Backlot impostor bake'
  material.blending = NoBlending
  material.fog = false
  const [color, normal, inCell, inAtlas] = ['cellColor', 'cellNormal', 'inCell', 'atlasPlace'].map(handOver)
  const slot = flatHandOver('paletteSlot')
  const cellSize = vec2(CELL.width, CELL.height)

  material.vertexNode = vec4(positionLocal, 1)
  material.positionNode = Fn(() => {
    const shot = instanceIndex.toInt().div(int(VIEWS)).toVar()
    const view = instanceIndex
      .toInt()
      .sub(shot.mul(int(VIEWS)))
      .toVar()
    const model = shot.div(poseCount).toVar()
    const pose = firstPose.add(shot.sub(model.mul(poseCount))).toVar()
    const motion = vec4(0, 0, 0, model.toFloat().mul(MODEL.vectors).add(UMBRELLA_COLORS)).toVar()
    const figure = { place: vec4(0), state: vec4(0), motion, look: vec4(0) }
    motion.x.assign(floatAt(table, modelOf(table, figure, MODEL.tiers).w.toInt(), pose))
    const address = cornerOf(table, figure, int(MESH_TIERS - 1), positionGeometry.x)
    const clip = vec3(0).toVar()
    If(address.greaterThanEqual(int(0)), () => {
      const vertex = readVertex(table, address)
      const matrix = blendBones(table, figure, modelOf(table, figure, MODEL.motion), vertex.bones)
      const { right, up, toward } = viewAxes(view.toFloat(), elevationOf(view.toFloat()).toVar())
      const seen = (vector: Node<'vec3'>): Node<'vec3'> =>
        vec3(vector.dot(right), vector.dot(up), vector.dot(toward)).toVar()
      const point = seen(
        transformed(matrix, vertex.position.xyz, 1)
          .sub(vec3(0, CELL.middle, 0))
          .toVar(),
      )
      const offset = point.xy.mul(vec2(CELL.scale, -CELL.scale)).toVar()
      const cell = model.mul(int(grid.poses)).add(pose).mul(int(VIEWS)).add(view).toVar()
      const share = cellCorner(cell, grid.columns)
        .add(cellSize.mul(0.5))
        .add(offset)
        .div(cellSize.mul(vec2(grid.columns, grid.rows)))
      clip.assign(vec3(share.mul(vec2(2, -2)).add(vec2(-1, 1)), point.z.mul(-0.25).add(0.5)))
      color.vertex.assign(vertex.color)
      slot.vertex.assign(vertex.position)
      normal.vertex.assign(vec4(seen(transformed(matrix, vertex.normal.xyz, 0).toVar()), 0))
      inCell.vertex.assign(vec4(offset.div(cellSize), 0, 0))
      if (atlas) inAtlas.vertex.assign(atlasPlaceOf(table, figure, vertex))
    })
    return clip
  })()

  material.fragmentNode = Fn(() => {
    const texel = atlas ? sampleAtlas(atlas, inAtlas.pixel) : vec4(1)
    const outside = inCell.pixel.x.abs().max(inCell.pixel.y.abs()).greaterThan(0.5)
    texel.a.lessThan(cutoff).or(outside).discard()
    return encodeTexel({
      color: color.pixel.rgb.mul(texel.rgb),
      slot: slot.pixel.w,
      normal: normal.pixel.xyz.normalize(),
    })
  })()
  return material
}
