import { DataUtils } from 'three/webgpu'
import {
  BEYOND,
  FRAME_PERIOD,
  GRASSY,
  KERB,
  MARKING,
  PIECE_CELLS,
  PLANE_COUNT,
  TILE_APRON,
  TILE_CELLS,
  TILE_SIDE,
} from '../../../shaders/town/floorLayout.js'
import type { Deadline, Slices } from '../../base/deadline.js'
import { clamp, wrap } from '../../base/math.js'
import { touchesSquare, type Region } from '../../base/region.js'
import { LAYER, LAYER_COUNT, sweep, type Grid } from '../survey/shapes.js'
import { pavingOf, railOf, REACH, roadOf, settsOf, waterOf } from '../survey/surfaces.js'
import type { Survey } from '../survey/survey.js'
import type { Tracing } from '../survey/trace.js'

const SAMPLES = TILE_SIDE ** 2
export const TILE_LENGTH = SAMPLES * PLANE_COUNT * 4
/** Pieces along a tile. */
export const PIECES = TILE_CELLS / PIECE_CELLS

/** Metres added to a path's distance, so that a pavement mapped as a path is laid in line with its road. */
const PATH_HANDICAP = 6
/** In cells: the least reach of a shape, and the least radius of a way, below which it would break into beads. */
const LEAST = { reach: 2.5, radius: 0.6 } as const
/** Shapes sifted between looks at the clock. */
const BATCH = 1024

const centred = (metres: number): number => wrap(metres + FRAME_PERIOD / 2, FRAME_PERIOD) - FRAME_PERIOD / 2

/** Samples a square of a town into the planes that the floor's shader reads. */
export class TilePainter {
  /** The last tile, in half floats. */
  readonly texels = new Uint16Array(TILE_LENGTH)
  /** A bit for each of its pieces that is not flat, row by row. */
  relief = 0
  /** What is near it. */
  near: Tracing = { shapes: [], outlines: [], guides: [] }
  readonly #layers = new Float32Array(SAMPLES * LAYER_COUNT)
  readonly #guides = new Int32Array(SAMPLES)
  readonly #claims = new Float32Array(SAMPLES)

  constructor(
    private readonly survey: Survey,
    private readonly deadline: Deadline,
  ) {}

  /** @param around What may be near the tile: the whole town, or what was near a tile that holds it. */
  *paint(x: number, z: number, size: number, around: Tracing): Slices {
    const step = size / TILE_CELLS
    const grid = { x: x - TILE_APRON * step, z: z - TILE_APRON * step, step, columns: TILE_SIDE, rows: TILE_SIDE }
    const reach = Math.max(REACH, LEAST.reach * step)
    const margin = reach + TILE_APRON * step
    const square = [x - margin, z - margin, size + 2 * margin] as const
    const shapes = yield* this.#within(around.shapes, ...square)
    const outlines = yield* this.#within(around.outlines, ...square)
    const guides = yield* this.#within(around.guides, ...square)
    this.near = { shapes, outlines, guides }
    const layers = this.#layers.fill(reach)

    let [layer, widening] = [0, 0]
    const lower = (sample: number, distance: number): void => {
      const i = sample * LAYER_COUNT + layer
      layers[i] = Math.min(layers[i], distance - widening)
    }
    for (const shape of shapes) {
      layer = shape.layer
      widening = layer === LAYER.path ? Math.max(LEAST.radius * step - 1, 0) : 0
      sweep(grid, shape, reach, lower)
      if (this.deadline.passed) yield
    }
    for (const outline of outlines) {
      outline.fill(grid, (sample) => {
        const i = sample * LAYER_COUNT + outline.layer
        layers[i] = -Math.abs(layers[i])
      })
      if (this.deadline.passed) yield
    }

    this.#guides.fill(-1)
    this.#claims.fill(Infinity)
    for (let guide = 0; guide < guides.length; guide++) {
      this.#claim(grid, guide)
      if (this.deadline.passed) yield
    }
    this.relief = 0
    for (let row = 0; row < TILE_SIDE; row++) {
      for (let column = 0; column < TILE_SIDE; column++) this.#write(grid, column, row)
      if (this.deadline.passed) yield
    }
  }

  *#within<T extends { bounds: Region }>(parts: T[], x: number, z: number, size: number): Generator<void, T[], void> {
    const found: T[] = []
    for (let i = 0; i < parts.length; i++) {
      if (touchesSquare(parts[i].bounds, x, z, size)) found.push(parts[i])
      if (i % BATCH === BATCH - 1 && this.deadline.passed) yield
    }
    return found
  }

  /** Gives a guide the samples that it is the nearest to. A crossing takes the carriageway under it. */
  #claim(grid: Grid, guide: number): void {
    const { strip, marking } = this.near.guides[guide]
    const zebra = marking === MARKING.zebra
    const handicap = zebra ? -BEYOND : strip.layer === LAYER.path ? PATH_HANDICAP : 0
    sweep(grid, strip, zebra ? grid.step : REACH, (sample, distance) => {
      if (distance + handicap >= this.#claims[sample]) return
      if (zebra && roadOf(this.#layers, sample * LAYER_COUNT) > grid.step / 2) return
      this.#claims[sample] = distance + handicap
      this.#guides[sample] = guide
    })
  }

  #write(grid: Grid, column: number, row: number): void {
    const { footprint } = this.survey
    const layers = this.#layers
    const sample = row * TILE_SIDE + column
    const at = sample * LAYER_COUNT
    const x = grid.x + column * grid.step
    const z = grid.z + row * grid.step
    const road = roadOf(layers, at)
    const water = waterOf(layers, at)
    const park = layers[at + LAYER.park]
    const paving = footprint.hasFloor(x, z) ? pavingOf(layers, at) : BEYOND
    this.#put(sample, road, paving, water, layers[at + LAYER.crossing])
    this.#put(SAMPLES + sample, settsOf(layers, at), park, layers[at + LAYER.building], railOf(layers, at))
    if (Math.min(road, water) < KERB.ramp + 2 * grid.step) this.relief |= 1 << (pieceOf(row) * PIECES + pieceOf(column))

    const grassy = park < 0 || footprint.isCountry(x, z) ? GRASSY : 0
    if (this.#guides[sample] < 0) return this.#put(2 * SAMPLES + sample, centred(x), centred(z), 0, grassy)
    const { strip, axis = strip, marking, from, to } = this.near.guides[this.#guides[sample]]
    const along = (x - axis.x) * axis.alongX + (z - axis.z) * axis.alongZ
    const across = (z - axis.z) * axis.alongX - (x - axis.x) * axis.alongZ
    const marked = along > from && along < to ? marking : MARKING.none
    this.#put(2 * SAMPLES + sample, centred(along), across, Math.atan2(axis.alongZ, axis.alongX), marked + grassy)
  }

  #put(texel: number, r: number, g: number, b: number, a: number): void {
    const { texels } = this
    texels[texel * 4] = DataUtils.toHalfFloat(r)
    texels[texel * 4 + 1] = DataUtils.toHalfFloat(g)
    texels[texel * 4 + 2] = DataUtils.toHalfFloat(b)
    texels[texel * 4 + 3] = DataUtils.toHalfFloat(a)
  }
}

function pieceOf(sample: number): number {
  return clamp(Math.floor((sample - TILE_APRON) / PIECE_CELLS), 0, PIECES - 1)
}
