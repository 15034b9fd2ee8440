import { BufferGeometry, Vector3, type Matrix4 } from 'three/webgpu'
import { lerp, smoothstep } from '../../../base/math.js'
import type { Finish, PropBuilder } from '../../../props/propBuilder.js'
import type { Physique } from '../physique.js'
import type { Fretboard } from './fretboard.js'

/** The moving parts of a slung instrument. Each goes from where it is at rest to where it is now. */
export const PART = { instrument: 0, strapHigh: 1, strapLow: 2 } as const

/** Metres for a player of 1.75 m: its width, and how far it lies off the clothes. */
const WIDTH = 0.048
const PROUD = 0.009
const USUAL_HEIGHT = 1.75
/** Radians round the trunk from straight ahead, over the left shoulder and down the back. */
const ROUND = { from: 0.55, to: 4.5, steps: 20 } as const
/** In shoulders from the middle: where it crosses the left one, and where it comes round under the right arm. */
const OVER = 0.62
const UNDER = 0.9

/** A band that lies on the player's own shape, from one end of the instrument to the other. */
export class Strap {
  /** Its two edges, a pair of points at a time. */
  readonly #points: Vector3[]

  constructor(
    private readonly body: Physique,
    board: Fretboard,
    place: Matrix4,
  ) {
    const { shoulder, hip, surface } = body
    const size = body.height / USUAL_HEIGHT
    const top = new Vector3(-OVER * shoulder.x, shoulder.y, shoulder.z)
    const bottom = new Vector3(UNDER * shoulder.x, hip.y + 0.1 * size, hip.z)
    const middle = top.clone().lerp(bottom, 0.3)
    const up = top
      .clone()
      .setY(top.y + 0.06 * size)
      .sub(middle)
      .setZ(0)
      .normalize()
    const across = new Vector3(up.y, -up.x, 0).multiplyScalar((WIDTH * size) / 2)
    const end = (point: Vector3): Vector3[] => [-0.5, 0.5].map((edge) => point.clone().addScaledVector(across, edge))

    const lying = Array.from({ length: ROUND.steps + 1 }, (_, i) => {
      const angle = lerp(ROUND.from, ROUND.to, i / ROUND.steps)
      const way = up.clone().multiplyScalar(Math.sin(angle)).setZ(-Math.cos(angle))
      return [-1, 1].map((edge) => {
        const from = middle.clone().addScaledVector(across, edge)
        return from.addScaledVector(way, surface.exit('trunk', from, way) + PROUD * size)
      })
    })
    const flank = [0.9, 0.45, 0].map((behind) => {
      const way = new Vector3(Math.cos(behind), 0, Math.sin(behind))
      return [-1, 1].map((edge) => {
        const from = new Vector3(0, bottom.y + (0.08 * behind + (edge * WIDTH) / 2) * size, hip.z)
        return from.addScaledVector(way, surface.exit('trunk', from, way) + 1.5 * PROUD * size)
      })
    })
    this.#points = [
      end(new Vector3(...board.button).applyMatrix4(place)),
      ...lying.filter(([{ y }], i) => i < ROUND.steps / 2 || y > bottom.y + 0.09 * size),
      ...flank,
      end(new Vector3(board.tail, 0, -0.6 * board.back).applyMatrix4(place)),
    ].flat()
  }

  /** It must be the builder's first shape, for `bind` to find it. */
  addTo(builder: PropBuilder, finish: Finish): void {
    const points = this.#points
    const quads = Array.from({ length: points.length / 2 - 1 }, (_, i) => [0, 1, 2, 2, 1, 3].map((k) => 2 * i + k))
    for (const index of [quads.flat(), quads.flat().reverse()]) {
      const face = new BufferGeometry().setFromPoints(points).setIndex(index)
      face.computeVertexNormals()
      builder.add(face, finish)
    }
  }

  /** Shares all but its ends between the chest and the waist, so that it bends with the back. */
  bind({ attributes: { skinIndex, skinWeight } }: BufferGeometry): void {
    const { hip, shoulder } = this.body
    const count = this.#points.length
    for (let i = 2; i < count - 2; i++) {
      const chest = smoothstep(0.25, 0.8, (this.#points[i].y - hip.y) / (shoulder.y - hip.y))
      for (const vertex of [i, count + i]) {
        skinIndex.setXY(vertex, PART.strapHigh, PART.strapLow)
        skinWeight.setXY(vertex, chest, 1 - chest)
      }
    }
  }
}
