import {
  atan,
  cameraWorldMatrix,
  Fn,
  int,
  ivec2,
  positionGeometry,
  textureLoad,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl'
import type { Texture } from 'three/webgpu'
import { flatHandOver, vertexOutput } from '../interpolated.js'
import { dithered, readFigure, readFigureBefore, turned, turnOf } from './figure.js'
import { cellCorner, decodeTexel, elevationOf, viewAxes } from './impostorCell.js'
import { CELL, DIRECTIONS, LIST, RING_STEP, RINGS } from './layout.js'
import type { FigureContext, Float } from './source.js'
import { createLitMaterial, toView, type FigureMaterial } from './surface.js'

/** A figure's depth in heights, as far as it adds to its length on screen when it is seen from above. */
const DEPTH = 0.13
/** Its length on screen, in heights, from straight above. */
const FROM_ABOVE = 0.3

const lengthSeenFrom = (elevation: Float): Float =>
  elevation.cos().add(elevation.sin().abs().mul(DEPTH)).max(FROM_ABOVE)

/**
 * A quad that faces the camera and shows the cell baked from the nearest direction. Its corners are at ±0.5.
 *
 * @param perSample Whether to shade each sample of a pixel, which is how MSAA reaches the edges inside a quad.
 */
export function createImpostorMaterial(
  context: FigureContext,
  cells: Texture,
  columns: number,
  perSample: boolean,
): FigureMaterial {
  const { world, source, table, moving } = context
  const [cell, across, along] = ['cellAndPalette', 'impostorRight', 'impostorUp'].map(flatHandOver)
  const before = vertexOutput('vec3', 'positionBefore')
  const cellSize = vec2(CELL.width, CELL.height)

  const inCell = varying(positionGeometry.xy.mul(vec2(1, -1)).add(0.5).mul(cellSize))
  if (perSample) inCell.setInterpolation('perspective', 'sample')
  const texel = decodeTexel(textureLoad(cells, ivec2(inCell.clamp(vec2(0), cellSize.sub(0.5)).add(cell.pixel.xy))))
  const [right, up] = [across.pixel.xyz, along.pixel.xyz]
  const material = createLitMaterial(context, 'Backlot impostors', {
    color: Fn(() => texel.color.mul(table(cell.pixel.z.add(texel.slot).toInt()).rgb))(),
    normal: right.mul(texel.normal.x).add(up.mul(texel.normal.y)).add(right.cross(up).mul(texel.normal.z)).normalize(),
    before,
  })
  material.maskNode = texel.slot.greaterThanEqual(0).and(dithered(cell.pixel.w))

  material.positionNode = Fn(() => {
    const slot = source.slot(int(LIST.impostors))
    const figure = readFigure(context, slot)
    const { place, state, look } = figure
    const middle = place.xyz.add(vec3(0, place.w.mul(CELL.middle), 0)).toVar()
    const parallel = world.pixel.y.equal(0)
    const toward = parallel
      .select(cameraWorldMatrix.mul(vec4(0, 0, 1, 0)).xyz, world.eye.sub(middle))
      .normalize()
      .toVar()
    const elevation = toward.y.clamp(-1, 1).asin().toVar()
    const ring = elevation
      .div(RING_STEP)
      .round()
      .clamp(0, RINGS - 1)
    // Straight overhead there is no way round to the camera, and any will do.
    const level = toward.xz.add(vec2(0, 1e-6)).normalize().toVar()
    const direction = atan(level.x, level.y)
      .sub(state.x)
      .mul(DIRECTIONS / (2 * Math.PI))
      .round()
      .mod(DIRECTIONS)
    const view = direction.add(ring.mul(DIRECTIONS)).toVar()
    const turn = turnOf(state.x)
    const side = vec3(level.y, 0, level.x.negate()).toVar()
    const rise = toward.cross(side).toVar()
    // Between the baked elevations, the cell is stretched to the length that the mesh would have.
    const stretch = lengthSeenFrom(elevation).div(lengthSeenFrom(elevationOf(view)))

    cell.vertex.assign(vec4(cellCorner(look.y.add(view).toInt().toVar(), columns), look.x, state.y))
    // A cell from higher up than the camera shows too much that faces the sky. Normals that tilt half the way to the
    // camera make up for it, and keep the mesh's brightness.
    const baked = viewAxes(view, elevation.add(elevationOf(view)).mul(0.5).toVar())
    across.vertex.assign(vec4(toView(turned(baked.right, turn)), 0))
    along.vertex.assign(vec4(toView(turned(baked.up, turn)), 0))
    const reach = positionGeometry.xy.mul(cellSize).mul(place.w.div(CELL.scale)).toVar()
    const position = middle
      .add(side.mul(reach.x))
      .add(rise.mul(reach.y.mul(stretch)))
      .toVar()
    if (moving) before.assign(position.add(readFigureBefore(context, slot, figure).place.xyz).sub(place.xyz))
    return position
  })()
  return material
}
