import { KERB, WATER_DEPTH } from '../../../shaders/town/floorLayout.js'
import { lerp } from '../../base/math.js'
import type { Layout } from '../../plan/layout.js'
import { Footprint } from './footprint.js'
import { ShapeIndex } from './shapeIndex.js'
import { LAYER, LAYER_COUNT, Strip, type Outline, type Shape } from './shapes.js'
import { kerbDrop, pavingOf, REACH, waterOf } from './surfaces.js'
import { trace, type Tracing } from './trace.js'

/** Metres that roots keep from paving. */
const EDGING = 0.06
/** Metres along a cell of each index. */
const CELL = { kerbs: 4, all: 12, areas: 32 } as const
const KERB_LAYERS: readonly number[] = [LAYER.road, LAYER.crossing, LAYER.refuge]

/** What the ground of a town is at any point. It depends on the layout alone, never on what has streamed in. */
export class Survey {
  readonly tracing: Tracing
  readonly footprint: Footprint
  readonly #kerbs: ShapeIndex<Shape>
  readonly #all: ShapeIndex<Shape>
  readonly #areas: ShapeIndex<Outline>
  readonly #layers = new Float32Array(LAYER_COUNT)

  constructor(layout: Layout) {
    const { shapes, outlines } = (this.tracing = trace(layout))
    this.footprint = new Footprint(this.tracing)
    const kerbs = shapes.filter(({ layer }) => KERB_LAYERS.includes(layer))
    this.#kerbs = new ShapeIndex(kerbs, KERB.ramp, CELL.kerbs)
    this.#all = new ShapeIndex(shapes, REACH, CELL.all)
    this.#areas = new ShapeIndex(
      outlines.filter(({ layer }) => layer !== LAYER.building),
      0,
      CELL.areas,
    )
  }

  /** Metres below the pavement. */
  depthAt(x: number, z: number): number {
    const shapes = this.#kerbs.near(x, z)
    let road = REACH
    let crossing = REACH
    let refuge = REACH
    for (let i = 0; i < shapes.length; i++) {
      const distance = shapes[i].distance(x, z)
      if (shapes[i].layer === LAYER.road) road = Math.min(road, distance)
      else if (shapes[i].layer === LAYER.crossing) crossing = Math.min(crossing, distance)
      else refuge = Math.min(refuge, distance)
    }
    road = Math.max(road, -refuge)
    if (road > 0 && this.footprint.mayBeWater(x, z) && this.waterAt(x, z) < 0) return WATER_DEPTH
    return kerbDrop(road, crossing)
  }

  /** Signed metres to open water. */
  waterAt(x: number, z: number): number {
    return waterOf(this.#measure(x, z), 0)
  }

  /** Metres to the nearest wall, up to `REACH`. */
  wallAt(x: number, z: number): number {
    return this.#measure(x, z)[LAYER.building]
  }

  /** Whether a wall stands between two points. */
  isWalledOff(fromX: number, fromZ: number, toX: number, toZ: number): boolean {
    const steps = Math.ceil(Math.sqrt((toX - fromX) ** 2 + (toZ - fromZ) ** 2) / (2 * REACH))
    for (let step = 0.5; step < steps; step++) {
      for (const shape of this.#all.near(lerp(fromX, toX, step / steps), lerp(fromZ, toZ, step / steps)))
        if (shape.layer === LAYER.building && shape instanceof Strip && shape.cuts(fromX, fromZ, toX, toZ)) return true
    }
    return false
  }

  inPark(x: number, z: number): boolean {
    for (const area of this.#areas.near(x, z)) if (area.layer === LAYER.park && area.contains(x, z)) return true
    return false
  }

  /** Whether grass grows: in parks and the country, off all that is paved. */
  grows(x: number, z: number): boolean {
    if (!this.footprint.hasFloor(x, z)) return true
    if (!this.footprint.isCountry(x, z) && !this.inPark(x, z)) return false
    return pavingOf(this.#measure(x, z), 0) > EDGING
  }

  /** The distance to each layer. A building's is to its walls, from either side. */
  #measure(x: number, z: number): Float32Array {
    const layers = this.#layers.fill(REACH)
    const shapes = this.#all.near(x, z)
    for (let i = 0; i < shapes.length; i++)
      layers[shapes[i].layer] = Math.min(layers[shapes[i].layer], shapes[i].distance(x, z))
    for (const area of this.#areas.near(x, z))
      if (area.contains(x, z)) layers[area.layer] = -Math.abs(layers[area.layer])
    return layers
  }
}
