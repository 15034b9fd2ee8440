import {
  atan,
  cameraWorldMatrix,
  float,
  Fn,
  int,
  ivec2,
  positionGeometry,
  property,
  textureLoad,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl'
import type { Texture } from 'three/webgpu'
import { dithered, readFigure, readFigureBefore, turned, turnOf } from './figure.js'
import { cellCorner, decodeTexel, elevationOf } from './impostorCell.js'
import { CELL, DIRECTIONS, ELEVATIONS, LIST, VIEWS } from './layout.js'
import type { FigureContext, Float, Vec4 } from './source.js'
import { createLitMaterial, toView, type FigureMaterial } from './surface.js'

/** Radians of elevation from which the upper ring, and then the view from above, is used. */
const HANDOVERS = [(ELEVATIONS[0] + ELEVATIONS[1]) / 2, 1.3] as const
/** A figure's depth in heights, as far as it adds to its length on screen when it is seen from above. */
const DEPTH = 0.13

const lengthSeenFrom = (elevation: Float): Float => elevation.cos().add(elevation.sin().abs().mul(DEPTH))

function flatHandOver(name: string): { vertex: Vec4; pixel: Vec4 } {
  const vertex = property('vec4', name)
  return { vertex, pixel: varying(vertex).setInterpolation('flat') as unknown as Vec4 }
}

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
  const before = property('vec3', 'positionBefore')
  const cellSize = vec2(CELL.width, CELL.height)

  const inCell = varying(positionGeometry.xy.mul(vec2(1, -1)).add(0.5).mul(cellSize))
  if (perSample) inCell.setInterpolation('perspective', 'sample')
  const texel = decodeTexel(textureLoad(cells, ivec2(inCell.clamp(vec2(0), cellSize.sub(0.5)).add(cell.pixel.xy))))
  const [right, up] = [across.pixel.xyz, along.pixel.xyz]
  const facing = texel.normal.dot(texel.normal).oneMinus().max(0).sqrt()
  const material = createLitMaterial(context, 'Backlot impostors', {
    color: Fn(() => texel.color.mul(table(cell.pixel.z.add(texel.slot).toInt()).rgb))(),
    normal: right.mul(texel.normal.x).add(up.mul(texel.normal.y)).add(right.cross(up).mul(facing)).normalize(),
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
    const overhead = elevation.greaterThan(HANDOVERS[1]).toVar()

    const azimuth = atan(toward.x, toward.z.add(1e-9)).sub(state.x)
    const direction = azimuth
      .mul(DIRECTIONS / (2 * Math.PI))
      .round()
      .mod(DIRECTIONS)
    const view = overhead.select(float(VIEWS - 1), direction.add(elevation.step(HANDOVERS[0]).mul(DIRECTIONS))).toVar()
    const top = overhead.select(turned(vec3(0, 0, -1), turnOf(state.x)), vec3(0, 1, 0))
    const side = top.cross(toward).add(1e-9).normalize().toVar()
    const rise = toward.cross(side).toVar()
    // Between the baked elevations, the cell is stretched to the length that the mesh would have.
    const stretch = overhead.select(float(1), lengthSeenFrom(elevation).div(lengthSeenFrom(elevationOf(view))))

    cell.vertex.assign(vec4(cellCorner(look.y.add(view).toInt().toVar(), columns), look.x, state.y))
    across.vertex.assign(vec4(toView(side), 0))
    along.vertex.assign(vec4(toView(rise), 0))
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
