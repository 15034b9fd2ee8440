import { ShapeUtils, Vector2, Vector3 } from 'three/webgpu'
import { LIMITS } from '../format.js'
import { statementsOf, type Statement } from './statements.js'

/** Corners of one face. Cutting it into triangles takes their square. */
const MOST_CORNERS = 1024
const MOST_LIBRARIES = 64

/** The faces of one group that have one material. */
export interface ObjPart {
  group: string
  material: string
  /** For each corner of each triangle: its position, its UV and its normal, from 0, or −1 for none. */
  corners: number[]
  /** For each triangle, whether it is in a smoothing group. */
  smooth: boolean[]
}

export interface Obj {
  positions: number[]
  /** By position, where any has one. */
  colors: Map<number, number[]>
  uvs: number[]
  normals: number[]
  parts: ObjPart[]
  libraries: string[]
  /** Whether it has points, lines or curves, which are not read. */
  skipped: boolean
}

const SKIPPED = new Set(['p', 'l', 'curv', 'surf'])

function cornerOf(word: string, statement: Statement, { positions, uvs, normals }: Obj): number[] {
  if (!/^[+-]?\d+(\/([+-]?\d+)?){0,2}$/.test(word))
    throw statement.fault('is not a corner of a face, such as 7, 7/2, 7//3 or 7/2/3.', word)
  const given = word.split('/')
  return [positions.length / 3, uvs.length / 2, normals.length / 3].map((count, c) => {
    // Some exporters write 0, or number what they never list, for a UV or normal that there is not.
    if (c > 0 && (!Number(given[c]) || count === 0)) return -1
    const index = Number(given[c]) < 0 ? count + Number(given[c]) : Number(given[c]) - 1
    if (index >= 0 && index < count) return index
    const problem = `names ${['vertex', 'UV', 'normal'][c]} ${given[c].slice(0, 12)}, but ${count} come before it.`
    throw statement.fault(`${problem} Count from 1, and from the start of the file.`, word)
  })
}

/** A fan where the polygon is convex. Any other has its ears clipped, in the plane that it faces. */
function trianglesOf(corners: readonly number[][], positions: readonly number[]): number[][] {
  const fan = corners.slice(2).map((_, i) => [0, i + 1, i + 2])
  if (corners.length === 3) return fan
  const points = corners.map(([at]) => new Vector3().fromArray(positions, at * 3))
  const facing = ([a, b, c]: number[]): Vector3 =>
    points[b].clone().sub(points[a]).cross(points[c].clone().sub(points[a]))
  const normal = fan.reduce((sum, triangle) => sum.add(facing(triangle)), new Vector3())
  if (fan.every((triangle) => facing(triangle).dot(normal) >= 0)) return fan
  const sizes = normal.toArray().map(Math.abs)
  const across = sizes.indexOf(Math.max(...sizes))
  const flat = points.map(
    (point) => new Vector2(point.getComponent((across + 1) % 3), point.getComponent((across + 2) % 3)),
  )
  const clipped = ShapeUtils.triangulateShape(flat, [])
  return clipped.length > 0 ? clipped.map((each) => (facing(each).dot(normal) < 0 ? each.toReversed() : each)) : fan
}

export function parseObj(bytes: Uint8Array, path: string): Obj {
  const obj: Obj = { positions: [], colors: new Map(), uvs: [], normals: [], parts: [], libraries: [], skipped: false }
  const parts = new Map<string, ObjPart>()
  let [object, group, material, smooth, triangles] = ['', '', '', false, 0]
  let part: ObjPart | undefined

  const addFace = (statement: Statement): void => {
    const { words } = statement
    if (words.length < 3 || words.length > MOST_CORNERS)
      throw statement.fault(`a face has ${words.length} corners. Give 3 to ${MOST_CORNERS}.`)
    if ((triangles += words.length - 2) > LIMITS.triangles)
      throw statement.fault(`the mesh is over the limit of ${LIMITS.triangles} triangles. Simplify it.`)
    if (!part) {
      const key = `${group || object}\n${material}`
      part = parts.get(key) ?? { group: group || object, material, corners: [], smooth: [] }
      if (parts.set(key, part).size > LIMITS.meshes)
        throw statement.fault(`the mesh is over the limit of ${LIMITS.meshes} groups and materials. Join some.`)
    }
    const corners = words.map((word) => cornerOf(word, statement, obj))
    for (const [a, b, c] of trianglesOf(corners, obj.positions)) {
      part.corners.push(...corners[a], ...corners[b], ...corners[c])
      part.smooth.push(smooth)
    }
  }
  const add = (statement: Statement, list: number[], values: readonly number[]): void => {
    // A mesh that is split at every corner lists three vertices a triangle.
    if (list.push(...values) / values.length > 3 * LIMITS.triangles)
      throw statement.fault(`the mesh is over the limit of ${3 * LIMITS.triangles} vertices. Simplify it.`)
  }

  for (const statement of statementsOf(bytes, path)) {
    const { keyword, rest } = statement
    if (keyword === 'f') addFace(statement)
    else if (keyword === 'v') {
      const values = statement.numbers(3)
      if (values.length >= 6) obj.colors.set(obj.positions.length / 3, values.slice(3, 6))
      add(statement, obj.positions, values.slice(0, 3))
    } else if (keyword === 'vt') add(statement, obj.uvs, [...statement.numbers(1), 0].slice(0, 2))
    else if (keyword === 'vn') add(statement, obj.normals, statement.numbers(3).slice(0, 3))
    else if (keyword === 's') smooth = !/^(off|0|)$/i.test(statement.words[0] ?? '')
    else if (keyword === 'mtllib') {
      if (!obj.libraries.includes(rest) && obj.libraries.push(rest) > MOST_LIBRARIES)
        throw statement.fault(`the mesh is over the limit of ${MOST_LIBRARIES} material files. Join some.`)
    } else if (SKIPPED.has(keyword)) obj.skipped = true
    else {
      if (keyword === 'o') [object, group] = [rest, '']
      if (keyword === 'g') group = rest
      if (keyword === 'usemtl') material = rest
      part = undefined
    }
  }
  return { ...obj, parts: [...parts.values()] }
}
