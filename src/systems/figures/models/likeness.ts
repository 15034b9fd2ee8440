import type { Work } from '../../base/work.js'
import { FIGURE_CLIPS, type FigureClip } from '../poses.js'
import type { Reels } from './bakeMotion.js'
import { MATRIX_FLOATS } from './model.js'
import { Raster, type Angle } from './raster.js'
import { skinned, type Surface } from './tier.js'

const SIZE = 64
/** A clip and a share of it. Each is seen from two sides, and together they are seen from all round. */
const POSES: readonly (readonly [FigureClip, number])[] = [
  ['walk', 0],
  ['walk', 0.25],
  ['idle', 0],
  ['walk', 0.5],
  ['walk', 0.75],
]
/** Radians above level of the two views of a pose. */
const ABOVE = [0.05, 0.35] as const
/** A triangle with less of itself than this between the holes in its texture is left out. */
const SOLID = 0.4

interface View extends Angle {
  /** Where its pose starts among the matrices. */
  readonly start: number
  readonly raster: Raster
}

export interface Match {
  /** In areas of the original's silhouette: that of the mesh's, and that which is in only one of the two. */
  readonly cover: number
  readonly error: number
  /** For each triangle, the pixels in which its back shows. */
  readonly backs: Uint32Array
}

function overlap(own: Int32Array, original: Int32Array, backs: Uint32Array): number {
  let shared = 0
  for (let pixel = 0; pixel < own.length; pixel++) {
    if (own[pixel] === 0 || original[pixel] === 0) continue
    shared++
    if (own[pixel] < 0) backs[-own[pixel] - 1]++
  }
  return shared
}

/** Small pictures of a figure as it stands and walks, for a simpler mesh to be held against. */
export class Likeness {
  readonly #views: View[] = []
  readonly #raster = new Raster(SIZE)

  /** @param solid The triangles that are drawn. */
  private constructor(
    readonly surface: Surface,
    private readonly reels: Reels,
    readonly coat: Float32Array,
    readonly solid: Uint32Array,
  ) {}

  static *of(surface: Surface, reels: Reels, coat: Float32Array): Work<Likeness> {
    const all = new Uint32Array(surface.indices.length / 3).map((_, triangle) => triangle)
    const solid = all.filter((triangle) => coat[triangle * 4 + 3] > SOLID)
    const likeness = new Likeness(surface, reels, coat, solid)
    const indices = new Uint32Array(solid.length * 3).map(
      (_, i) => surface.indices[solid[Math.floor(i / 3)] * 3 + (i % 3)],
    )
    for (const [i, [name, share]] of POSES.entries()) {
      const { firstFrame, frameCount } = reels.clips[FIGURE_CLIPS.indexOf(name)]
      const start = (firstFrame + Math.round(share * (frameCount - 1))) * reels.boneCount * MATRIX_FLOATS
      const posed = skinned(surface, reels.matrices, start)
      ABOVE.forEach((above, side) => {
        const angle = { round: 2 * Math.PI * ((i + 0.2) / POSES.length + side * 0.3), above }
        likeness.#views.push({ ...angle, start, raster: new Raster(SIZE).draw(posed, indices, angle) })
      })
      yield
    }
    return likeness
  }

  /** Draws a mesh in each view, and hands that picture over beside the original's. */
  compare(low: Surface, twoSided: boolean, visit: (own: Raster, original: Raster) => void): void {
    let posed = low.positions
    this.#views.forEach((view, i) => {
      if (view.start !== this.#views[i - 1]?.start) posed = skinned(low, this.reels.matrices, view.start)
      visit(this.#raster.draw(posed, low.indices, view, twoSided ? () => true : undefined), view.raster)
    })
  }

  /** Holds a mesh, drawn from both sides, against the original. */
  match(low: Surface): Match {
    const backs = new Uint32Array(low.indices.length / 3)
    let [covered, wanted, shared] = [0, 0, 0]
    this.compare(low, true, (own, original) => {
      covered += own.covered
      wanted += original.covered
      shared += overlap(own.seen, original.seen, backs)
    })
    return { cover: covered / wanted, error: (covered + wanted - 2 * shared) / wanted, backs }
  }
}
