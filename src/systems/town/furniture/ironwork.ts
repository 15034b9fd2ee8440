import {
  BoxGeometry,
  BufferAttribute,
  CylinderGeometry,
  InstancedBufferGeometry,
  LatheGeometry,
  Vector2,
  type BufferGeometry,
} from 'three/webgpu'
import { LAMP_HEIGHT } from '../../../shaders/town/floorLayout.js'
import { BENCH } from '../../plan/layout.js'
import { ModelBuilder } from './modelBuilder.js'

/** Metres from the ground to the top of a bench's seat. */
export const SEAT_HEIGHT = 0.45
/** Metres, of one panel of a parapet. */
export const RAILING = { length: 2, height: 1.1 } as const

const COLORS = {
  iron: '#2c3838',
  stone: '#9b9384',
  glass: '#e6dcc0',
  slats: ['#8d6844', '#815d3d', '#96724d'],
} as const
/** Metres from the ground to the underside of a lantern, and to its top. */
const LANTERN = [LAMP_HEIGHT - 0.24, LAMP_HEIGHT + 0.22] as const
/** A lamp post's outline as (radius, height). */
const POST = [
  [0.13, -0.15],
  [0.13, 0.12],
  [0.095, 0.18],
  [0.085, 0.85],
  [0.105, 0.9],
  [0.055, 1.02],
  [0.038, 3.55],
  [0.07, 3.6],
  [0.035, 3.68],
  [0.11, LANTERN[0]],
] as const

/** A square frustum with flat faces. */
function frustum(bottom: number, top: number, from: number, to: number): BufferGeometry {
  const shape = new CylinderGeometry(top, bottom, to - from, 4).translate(0, (from + to) / 2, 0).toNonIndexed()
  shape.computeVertexNormals()
  return shape
}

/** A cast-iron post with a lantern on top. */
export function createLampModel(): InstancedBufferGeometry {
  const iron = { color: COLORS.iron }
  const [low, high] = LANTERN
  const model = new ModelBuilder()
    .add(
      new LatheGeometry(
        POST.map(([radius, height]) => new Vector2(radius, height)),
        7,
      ),
      iron,
    )
    .add(frustum(0.125, 0.235, low, high), { color: COLORS.glass, glow: 1 })
    .add(frustum(0.3, 0.06, high, high + 0.18), iron)
    .add(frustum(0.04, 0.005, high + 0.18, high + 0.36), iron)
  for (let corner = 0; corner < 4; corner++) {
    const bar = new CylinderGeometry(0.016, 0.016, high - low + 0.02, 3, 1, true).rotateZ(-0.235)
    model.add(bar.translate(0.183, (low + high) / 2, 0).rotateY((corner * Math.PI) / 2), iron)
  }
  return model.build()
}

/** Wooden slats on iron ends. Those who sit on it face −Z. */
export function createBenchModel(): InstancedBufferGeometry {
  const model = new ModelBuilder()
  const [slat, thickness, recline] = [BENCH.depth / 4, 0.035, 0.2]
  const back = BENCH.depth / 2
  for (let i = 0; i < 4; i++) {
    const board = new BoxGeometry(BENCH.length, thickness, slat - 0.018)
    model.add(board.translate(0, SEAT_HEIGHT - thickness / 2, (i - 1.5) * slat), { color: COLORS.slats[i % 3] })
  }
  for (let i = 0; i < 3; i++) {
    const board = new BoxGeometry(BENCH.length, slat - 0.025, thickness).translate(0, 0.14 + i * slat, 0)
    model.add(board.rotateX(recline).translate(0, SEAT_HEIGHT, back), { color: COLORS.slats[(i + 1) % 3] })
  }
  for (const side of [-1, 1]) {
    const bar = (height: number, depth: number): BufferGeometry => new BoxGeometry(0.045, height, depth)
    const parts = [
      bar(0.76, 0.045).translate(0, 0.26, 0.03 - back),
      bar(0.57, 0.045).translate(0, 0.165, back + 0.03),
      bar(0.46, 0.04).translate(0, 0.22, 0.035).rotateX(recline).translate(0, SEAT_HEIGHT, back),
      bar(0.04, BENCH.depth).translate(0, SEAT_HEIGHT - thickness - 0.02, 0.02),
      bar(0.035, BENCH.depth + 0.07).translate(0, 0.655, 0.03),
    ]
    for (const part of parts) model.add(part.translate(side * (BENCH.length / 2 - 0.03), 0, 0), { color: COLORS.iron })
  }
  return model.build()
}

/** A panel of iron bars along X, on a stone plinth. */
export function createRailingModel(): InstancedBufferGeometry {
  const { length, height } = RAILING
  const [plinth, bars, iron] = [0.24, 12, { color: COLORS.iron }]
  const model = new ModelBuilder()
    .add(new BoxGeometry(length, 2 * plinth, 0.22), { color: COLORS.stone })
    .add(new BoxGeometry(length, 0.05, 0.08).translate(0, height, 0), iron)
    .add(new BoxGeometry(length, 0.03, 0.03).translate(0, height - 0.16, 0), iron)
  // The bars at both ends are stout, so that two panels share a post and the last one has its own.
  const post = 0.035
  for (let i = 0; i <= bars; i++) {
    const radius = i % bars === 0 ? post : 0.014
    const bar = new CylinderGeometry(radius, radius, height - plinth, 4, 1, true)
    model.add(bar.translate((i / bars - 0.5) * (length - post), (height + plinth) / 2, 0), iron)
  }
  return model.build()
}

export function createHaloModel(): InstancedBufferGeometry {
  const corners = new BufferAttribute(Float32Array.of(-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0), 3)
  return new InstancedBufferGeometry().setIndex([0, 1, 2, 2, 1, 3]).setAttribute('position', corners)
}
