import { float, int, Loop, vec2, vec3, vec4 } from 'three/tsl'
import type { Node, TextureNode } from 'three/webgpu'

/** Reads a blurred or unblurred copy of the bright parts, some pixels of the half-size picture from here. */
export type Tap = (offset: Node<'vec2'>) => Node<'vec3'>

/** A Gaussian's standard deviation, in pixels of the half-size picture, and its share of the result. */
export type Bell = readonly [deviation: number, weight: number]

/** Deviations from its middle at which a bell is cut off. */
const CUT_OFF = 2.5

const heightOf = (deviation: number, at: number): number => Math.exp(-0.5 * (at / deviation) ** 2)

export function tapOf(source: TextureNode, at: Node<'vec2'>, pixel: Node<'vec2'>): Tap {
  return (offset) => source.sample(at.add(offset.mul(pixel))).level(float(0)).rgb
}

/** Blurs along one axis. Each tap falls between two pixels, and so reads both. */
export function blurAlong(tap: Tap, axis: readonly [number, number], deviation: number): Node<'vec3'> {
  let sum = tap(vec2(0))
  let total = 1
  for (let first = 1; first <= deviation * CUT_OFF; first += 2) {
    const [near, far] = [heightOf(deviation, first), heightOf(deviation, first + 1)]
    const offset = vec2(axis[0], axis[1]).mul(first + far / (near + far))
    sum = sum.add(
      tap(offset)
        .add(tap(offset.negate()))
        .mul(near + far),
    )
    total += 2 * (near + far)
  }
  return sum.div(total)
}

/** The sum of some blurs, in one pass. `stride` is the pixels between taps: no more than twice the source's own blur. */
export function blurAround(tap: Tap, bells: readonly Bell[], stride: readonly [number, number]): Node<'vec4'> {
  const reach = Math.max(...bells.map(([deviation]) => deviation)) * CUT_OFF
  const [columns, rows] = stride.map((step) => Math.round(reach / step))
  const sumAlong = (deviation: number, count: number, step: number): number =>
    Array.from({ length: 2 * count + 1 }, (_, i) => heightOf(deviation, (i - count) * step)).reduce((a, b) => a + b)
  const shareOf = ([deviation, weight]: Bell, down: Node<'float'>): Node<'float'> => {
    const total = sumAlong(deviation, columns, stride[0]) * sumAlong(deviation, rows, stride[1])
    return down
      .pow2()
      .mul(-0.5 / deviation ** 2)
      .exp()
      .mul(weight / total)
  }
  const sum = vec3(0).toVar()
  Loop({ start: int(-rows), end: int(rows + 1), type: 'int' }, ({ i: row }) => {
    const down = row.toFloat().mul(stride[1]).toVar()
    const shares = bells.map((bell) => shareOf(bell, down).toVar())
    for (let column = -columns; column <= columns; column++) {
      const weights = bells.map(([deviation], i) => shares[i].mul(heightOf(deviation, column * stride[0])))
      sum.addAssign(tap(vec2(column * stride[0], down)).mul(weights.reduce((a, b) => a.add(b))))
    }
  })
  return vec4(sum, 1)
}
