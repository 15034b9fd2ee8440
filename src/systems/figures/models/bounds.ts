import type { Work } from '../../base/work.js'
import type { Reels } from './bakeMotion.js'
import { MATRIX_FLOATS, type FigureMotion, type FigureTier } from './model.js'
import { INFLUENCES } from './tier.js'

/** In heights: room for a turned head, a raised arm and the blend of two clips. */
const MARGIN = 0.03

/** For each bone, the least and then the greatest corner of a box round all the vertices that it moves. */
function* boxesOf(tiers: readonly FigureTier[], boneCount: number): Work<Float32Array> {
  const boxes = Float32Array.from({ length: boneCount * 6 }, (_, i) => (i % 6 < 3 ? Infinity : -Infinity))
  for (const { positions, bones, weights } of tiers) {
    for (let i = 0; i < bones.length; i++)
      for (let axis = 0; axis < 3 && weights[i] > 0; axis++) {
        const value = positions[Math.floor(i / INFLUENCES) * 3 + axis]
        const at = bones[i] * 6 + axis
        if (value < boxes[at]) boxes[at] = value
        if (value > boxes[at + 3]) boxes[at + 3] = value
      }
    yield
  }
  return boxes
}

/** Bounds that hold in every frame, since a skinned vertex lies between the places that its bones would give it. */
export function* boundsOf(tiers: readonly FigureTier[], reels: Reels): Work<FigureMotion['bounds']> {
  const { boneCount, frameCount, matrices } = reels
  const boxes = yield* boxesOf(tiers, boneCount)
  const reach = (row: number, box: number, sign: number): number => {
    let sum = sign * matrices[row + 3]
    for (let axis = 0; axis < 3; axis++) {
      const factor = sign * matrices[row + axis]
      sum += factor * boxes[box + axis + (factor > 0 ? 3 : 0)]
    }
    return sum
  }
  const either = (row: number, box: number): number => Math.max(reach(row, box, 1), reach(row, box, -1))
  let [radius, height] = [0, 0]
  for (let frame = 0; frame < frameCount; frame++) {
    for (let bone = 0; bone < boneCount; bone++) {
      if (boxes[bone * 6] === Infinity) continue
      const at = (frame * boneCount + bone) * MATRIX_FLOATS
      radius = Math.max(radius, Math.hypot(either(at, bone * 6), either(at + 8, bone * 6)))
      height = Math.max(height, reach(at + 4, bone * 6, 1))
    }
    yield
  }
  return { radius: radius + MARGIN, height: height + MARGIN }
}
