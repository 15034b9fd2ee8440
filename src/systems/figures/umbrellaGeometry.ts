import { BufferAttribute, InstancedBufferGeometry } from 'three/webgpu'
import { UMBRELLA_ATTRIBUTES, UMBRELLA_PARTS } from '../../shaders/figures/umbrellaMaterial.js'
import { TAU } from '../base/math.js'

type Point = readonly [x: number, y: number, z: number]

// Lengths are in the heights of whoever holds it.
const RIBS = 8
/** The canopy is a cap of a sphere: its radius, and the angle from the tip to the rim. */
const DOME = { radius: 0.33, angle: 1 } as const
/** How far the cloth between two ribs is drawn back toward the tip, as a share of the way. */
const SCALLOP = 0.1
const FURLED_RADIUS = 0.016
const FERRULE = 0.03
/** From the bottom of the handle to the top of the ferrule: radius, height and anchor. */
const FRAME: readonly Point[] = [
  [0, -0.05, 0],
  [0.009, -0.045, 0],
  [0.008, 0.04, 0],
  [0.0035, 0.045, 0],
  [0.0035, -FERRULE, 1],
  [0.002, 0, 1],
]
const FRAME_SIDES = 4

class Builder {
  readonly columns: number[][] = [[], [], []]
  readonly indices: number[] = []

  /** A grid of vertices, each of which gives its position and then `UMBRELLA_ATTRIBUTES`. */
  addGrid(across: number, along: number, vertex: (u: number, v: number) => number[][]): void {
    const first = this.columns[0].length / 3
    for (let v = 0; v <= along; v++) {
      for (let u = 0; u <= across; u++) {
        vertex(u, v).forEach((values, i) => this.columns[i].push(...values))
        const at = first + v * (across + 1) + u
        if (u < across && v < along)
          this.indices.push(at, at + 1, at + across + 1, at + 1, at + across + 2, at + across + 1)
      }
    }
  }
}

function canopyVertex(turn: number, down: number, taut: boolean, part: number): number[][] {
  const [x, z] = [Math.cos(turn * TAU), Math.sin(turn * TAU)]
  const angle = DOME.angle * down * (taut ? 1 - SCALLOP : 1)
  const out = DOME.radius * Math.sin(angle) * (taut ? Math.cos(Math.PI / RIBS) : 1)
  const furled = FURLED_RADIUS * Math.sqrt(down) * (taut ? 1.4 : 0.7)
  return [
    [x * out, DOME.radius * (Math.cos(angle) - 1) - FERRULE, z * out],
    [x * furled, -DOME.radius * angle - FERRULE, z * furled, part],
    [x * Math.sin(angle), Math.cos(angle), z * Math.sin(angle), 1],
  ]
}

/** An umbrella with scalloped panels and a handle, or for far away a plain canopy. */
export function createUmbrellaGeometry(near: boolean): InstancedBufferGeometry {
  const builder = new Builder()
  const [across, along] = near ? [2, 3] : [1, 1]
  for (let rib = 0; rib < RIBS; rib++) {
    const part = rib % 2 ? UMBRELLA_PARTS.otherPanel : UMBRELLA_PARTS.panel
    builder.addGrid(across, along, (u, v) => canopyVertex((rib + u / across) / RIBS, v / along, near && u === 1, part))
  }
  const frame = near ? FRAME.toReversed() : [FRAME[4], FRAME[3]]
  const sides = near ? FRAME_SIDES : 2
  builder.addGrid(sides, frame.length - 1, (u, v) => {
    const [radius, y, anchor] = frame[v]
    const [x, z] = [Math.cos((u / sides) * TAU), Math.sin((u / sides) * TAU)]
    const point = [x * radius, y, z * radius]
    return [point, [...point, UMBRELLA_PARTS.frame], [x, 0, z, anchor]]
  })

  const geometry = new InstancedBufferGeometry().setIndex(builder.indices)
  for (const [i, name] of ['position', ...UMBRELLA_ATTRIBUTES].entries())
    geometry.setAttribute(name, new BufferAttribute(Float32Array.from(builder.columns[i]), i === 0 ? 3 : 4))
  return geometry
}
