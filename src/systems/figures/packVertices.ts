import { VERTEX } from '../../shaders/figures/layout.js'
import { MATRIX_FLOATS, type FigureMotion, type FigureTier } from './models/model.js'

/** A weight below this is not worth six reads of the table. */
const LEAST_WEIGHT = 0.02

/** A tier's vertices as `VERTEX` lays them out, each with at most some bones. */
export function packVertices(tier: FigureTier, { head, holding }: FigureMotion, influences: number): Float32Array {
  const { positions, normals, bones, weights, colors, uvs, paint } = tier
  const data = new Float32Array(tier.vertexCount * VERTEX.vectors * 4)
  for (let vertex = 0; vertex < tier.vertexCount; vertex++) {
    const at = (part: number): number => (vertex * VERTEX.vectors + part) * 4
    const [xyz, first] = [vertex * 3, vertex * 4]
    let [count, total, arm] = [0, 0, 0]
    for (; count < influences && weights[first + count] >= LEAST_WEIGHT; count++) total += weights[first + count]

    for (let i = 0; i < count; i++) {
      const [bone, weight] = [bones[first + i], weights[first + i] / total]
      data[at(VERTEX.bones) + i] = bone + weight / 2
      data[at(VERTEX.normal) + 3] += head.shares[bone] * weight
      if (!holding.mask[bone]) continue
      arm += weight
      for (let axis = 0; axis < 3; axis++) {
        const row = bone * MATRIX_FLOATS + axis * 4
        data[at(VERTEX.heldPosition) + axis] += holding.matrices[row + 3] * weight
        for (let k = 0; k < 3; k++) {
          data[at(VERTEX.heldPosition) + axis] += holding.matrices[row + k] * positions[xyz + k] * weight
          data[at(VERTEX.heldNormal) + axis] += holding.matrices[row + k] * normals[xyz + k] * weight
        }
      }
    }
    for (let axis = 0; axis < 3; axis++) {
      data[at(VERTEX.position) + axis] = positions[xyz + axis]
      data[at(VERTEX.normal) + axis] = normals[xyz + axis]
      data[at(VERTEX.color) + axis] = colors[xyz + axis] * paint[vertex * 2 + 1]
      data[at(VERTEX.heldPosition) + axis] /= arm || 1
      data[at(VERTEX.heldNormal) + axis] /= arm || 1
    }
    data[at(VERTEX.position) + 3] = paint[vertex * 2]
    data[at(VERTEX.color) + 3] = arm
    data[at(VERTEX.heldPosition) + 3] = uvs[vertex * 2]
    data[at(VERTEX.heldNormal) + 3] = uvs[vertex * 2 + 1]
  }
  return data
}
