import { BufferAttribute, BufferGeometry, Color, Vector3 } from 'three/webgpu'
import { SLOTS, type Palette } from './palette.js'
import type { Point, Triangle } from './sculpt.js'

const INFLUENCES = 4
/** How much darker a surface is that faces straight down, where little sky reaches. */
const UNDERSIDE = 0.18

interface Vertex {
  point: Point
  normal: Vector3
  slot: number
  shade: number
  index: number
}

/** Splits each point into a vertex for each paint that meets there. They share a normal, weighted by angle. */
function listVertices(triangles: readonly Triangle[]): { vertices: Vertex[]; indices: Uint16Array } {
  const byPoint = new Map<Point, Vertex[]>()
  const vertices: Vertex[] = []
  const indices = new Uint16Array(triangles.length * 3)
  const [next, last, facing] = [new Vector3(), new Vector3(), new Vector3()]
  let written = 0
  for (const { corners, slot: painted, shade } of triangles) {
    for (let i = 0; i < 3; i++) {
      const point = corners[i]
      const slot = SLOTS.indexOf(point.tint ?? painted)
      let known = byPoint.get(point)
      if (!known) byPoint.set(point, (known = []))
      let vertex = known.find((other) => other.slot === slot && other.shade === shade)
      if (!vertex) {
        const normal = known[0]?.normal ?? point.normal?.clone() ?? new Vector3()
        vertex = { point, normal, slot, shade, index: vertices.length }
        known.push(vertex)
        vertices.push(vertex)
      }
      indices[written++] = vertex.index
      if (point.normal) continue
      next.subVectors(corners[(i + 1) % 3].at, point.at)
      last.subVectors(corners[(i + 2) % 3].at, point.at)
      const area = facing.crossVectors(next, last).length()
      if (area > 0) vertex.normal.addScaledVector(facing, Math.atan2(area, next.dot(last)) / area)
    }
  }
  return { vertices, indices }
}

/** Triangles as a skinned geometry. Its `paint` holds each vertex's slot and shade, whose product is its `color`. */
export function bake(triangles: readonly Triangle[], palette: Palette): BufferGeometry {
  const { vertices, indices } = listVertices(triangles)
  const colors = SLOTS.map((slot) => new Color(palette[slot]))
  const floats = (size: number): BufferAttribute => new BufferAttribute(new Float32Array(vertices.length * size), size)
  const attributes = {
    position: floats(3),
    normal: floats(3),
    color: floats(3),
    paint: floats(2),
    skinIndex: new BufferAttribute(new Uint16Array(vertices.length * INFLUENCES), INFLUENCES),
    skinWeight: floats(INFLUENCES),
  }
  for (const { point, normal, slot, shade, index } of vertices) {
    normal.normalize()
    const { r, g, b } = colors[slot]
    const light = Math.min(shade * point.shade * (1 + UNDERSIDE * Math.min(normal.y, 0)), 1 / Math.max(r, g, b))
    attributes.position.setXYZ(index, point.at.x, point.at.y, point.at.z)
    attributes.normal.setXYZ(index, normal.x, normal.y, normal.z)
    attributes.color.setXYZ(index, r * light, g * light, b * light)
    attributes.paint.setXY(index, slot, light)
    const skin =
      point.skin.length > INFLUENCES ? point.skin.toSorted((a, b) => b[1] - a[1]).slice(0, INFLUENCES) : point.skin
    const total = skin.reduce((sum, entry) => sum + entry[1], 0)
    for (let i = 0; i < skin.length; i++) {
      attributes.skinIndex.array[index * INFLUENCES + i] = skin[i][0]
      attributes.skinWeight.array[index * INFLUENCES + i] = skin[i][1] / total
    }
  }
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1))
  for (const [name, attribute] of Object.entries(attributes)) geometry.setAttribute(name, attribute)
  return geometry
}
