import { Color, Matrix4, Vector3 } from 'three/webgpu'
import { CELL, MODEL, TABLE_SHIFT, VERTEX } from '../../shaders/figures/layout.js'
import type { Work } from '../base/work.js'
import { framesOfPoses, planPoses, type PoseRun } from './impostorPoses.js'
import { MATRIX_FLOATS, type FigureAtlas, type FigureModel, type FigureMotion } from './models/model.js'
import { packVertices } from './packVertices.js'
import { pairTriangles, quadTopology, type Topology } from './topology.js'

/** The most bones that move a vertex in each tier. */
const INFLUENCES = [4, 2, 2]

/** sRGB, `UMBRELLA_COLORS` of them. Dark ones are the commoner, as in any street. */
const UMBRELLAS = [
  0x25262c, 0x25262c, 0x27354f, 0x27354f, 0x2c4a40, 0x632c36, 0xb2382e, 0xd9a52e, 0x2c7780, 0x3f69a8, 0xc8683a,
  0x8a5a86,
]

/** Some models, laid out for the shaders. */
export interface PackedModels {
  readonly models: readonly FigureModel[]
  /** Whole rows of the table. */
  readonly table: Float32Array
  /** The address of each model's entry, and of its palettes. */
  readonly entries: readonly number[]
  readonly palettes: readonly number[]
  /** One for each mesh tier. */
  readonly topologies: readonly Topology[]
  /** In the order of their layers. */
  readonly atlases: readonly FigureAtlas[]
  /** For each clip, its impostor poses, and how many there are in all. */
  readonly runs: readonly PoseRun[]
  readonly poseCount: number
  /** Heights from a figure's middle that hold any pose. */
  readonly radius: number
}

class TableWriter {
  readonly #addresses = new Map<ArrayLike<number>, number>()
  #end = 0

  /** Returns its address. What several models share is added once. It may be changed until `finish`. */
  add(floats: ArrayLike<number>): number {
    if (!this.#addresses.has(floats)) {
      this.#addresses.set(floats, this.#end)
      this.#end += Math.ceil(floats.length / 4)
    }
    return this.#addresses.get(floats)!
  }

  *finish(): Work<Float32Array> {
    // Blending reads one frame past the last, with no weight.
    const rows = (this.#end >> TABLE_SHIFT) + 2
    const table = new Float32Array((rows << TABLE_SHIFT) * 4)
    for (const [floats, address] of this.#addresses) {
      table.set(floats, address * 4)
      yield
    }
    return table
  }
}

function restGripOf({ holding: { matrices, hand, grip } }: FigureMotion): number[] {
  // A spread list holds boxed numbers. Once `fromArray` has read one, V8 boxes those of every matrix on the page.
  const rows = Float32Array.of(...matrices.subarray(hand * MATRIX_FLOATS, (hand + 1) * MATRIX_FLOATS), 0, 0, 0, 1)
  return new Vector3(...grip).applyMatrix4(new Matrix4().fromArray(rows).transpose().invert()).toArray()
}

export function* packModels(models: readonly FigureModel[]): Work<PackedModels> {
  const writer = new TableWriter()
  writer.add(UMBRELLAS.flatMap((hex) => [...new Color(hex).toArray(), 1]))
  const entries = models.map(() => new Float32Array(MODEL.vectors * 4))
  const addresses = entries.map((entry) => writer.add(entry))
  const atlases = [...new Set(models.flatMap(({ atlas }) => atlas ?? []))]
  const { runs, total } = planPoses(Math.max(...models.map(({ motion }) => motion.clips.length)))

  models.forEach(({ motion, atlas }, i) => {
    const { matrices, boneCount, holding, head, clips } = motion
    entries[i].set(
      [writer.add(matrices), (boneCount * MATRIX_FLOATS) / 4, holding.chest, holding.hand],
      MODEL.motion * 4,
    )
    entries[i][MODEL.tiers * 4 + 3] = writer.add(framesOfPoses(runs, clips))
    entries[i].set([...head.pivot, atlas ? atlases.indexOf(atlas) : -1], MODEL.head * 4)
    entries[i].set(holding.grip, MODEL.heldGrip * 4)
    entries[i].set(restGripOf(motion), MODEL.restGrip * 4)
  })

  const topologies: Topology[] = []
  for (const [tier, influences] of INFLUENCES.entries()) {
    const corners: number[][] = []
    for (const { tiers, motion } of models) {
      const mesh = tiers[tier]
      const start = writer.add(packVertices(mesh, motion, influences))
      yield
      // A model alone keeps its own topology, which has far fewer corners.
      const vertices = models.length > 1 ? pairTriangles(mesh) : Array.from({ length: mesh.vertexCount }, (_, i) => i)
      corners.push(vertices.map((vertex) => start + vertex * VERTEX.vectors))
      yield
    }
    const cornerCount = Math.max(...corners.map(({ length }) => length))
    corners.forEach((own, i) => {
      const padded = new Float32Array(cornerCount).fill(-1)
      padded.set(own)
      entries[i][MODEL.tiers * 4 + tier] = writer.add(padded)
    })
    const alone = { cornerCount, indices: Uint32Array.from(models[0].tiers[tier].indices) }
    topologies.push(models.length > 1 ? quadTopology(cornerCount) : alone)
  }

  const palettes = models.map((model) => writer.add(model.palettes.colors))
  const reach = ({ motion: { bounds } }: FigureModel): number =>
    Math.hypot(bounds.radius, Math.max(bounds.height - CELL.middle, CELL.middle))
  const radius = Math.max(...models.map(reach))
  const table = yield* writer.finish()
  return { models, table, entries: addresses, palettes, topologies, atlases, runs, poseCount: total, radius }
}
