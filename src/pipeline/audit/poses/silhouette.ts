import { Vector3 } from 'three/webgpu'
import { carry } from './affine.js'
import type { Figure } from './figure.js'
import { inPercent, inTimes, LIMITS } from './limits.js'
import type { Verdicts } from './verdicts.js'

interface Shape {
  /** From the middle to the farthest point. */
  reach: number
  /** The standard deviation along the axis that has the least. */
  thickness: number
}

/** A body whose thickness is under this share of its reach was modelled flat. */
const CARD = 0.01

/** The least eigenvalue of a symmetric matrix, in closed form. */
function leastSpread(xx: number, yy: number, zz: number, xy: number, xz: number, yz: number): number {
  const mean = (xx + yy + zz) / 3
  const [a, b, c] = [xx - mean, yy - mean, zz - mean]
  const p = Math.sqrt((a * a + b * b + c * c + 2 * (xy * xy + xz * xz + yz * yz)) / 6)
  if (p === 0) return mean
  const half = (a * (b * c - yz * yz) - xy * (xy * c - yz * xz) + xz * (xy * yz - b * xz)) / (2 * p ** 3)
  return mean + 2 * p * Math.cos((Math.acos(Math.max(-1, Math.min(1, half))) + 2 * Math.PI) / 3)
}

/** Of the points that start at these offsets. No turn or move of them all changes it. */
function shapeOf(points: Float32Array, offsets: Uint32Array): Shape {
  const n = offsets.length
  // prettier-ignore
  let cx = 0, cy = 0, cz = 0, xx = 0, yy = 0, zz = 0, xy = 0, xz = 0, yz = 0, far = 0
  for (let i = 0; i < n; i++) {
    cx += points[offsets[i]]
    cy += points[offsets[i] + 1]
    cz += points[offsets[i] + 2]
  }
  cx /= n
  cy /= n
  cz /= n
  for (let i = 0; i < n; i++) {
    const x = points[offsets[i]] - cx
    const y = points[offsets[i] + 1] - cy
    const z = points[offsets[i] + 2] - cz
    xx += x * x
    yy += y * y
    zz += z * z
    xy += x * y
    xz += x * z
    yz += y * z
    if (x * x + y * y + z * z > far) far = x * x + y * y + z * z
  }
  return { reach: Math.sqrt(far), thickness: Math.sqrt(Math.max(0, leastSpread(xx, yy, zz, xy, xz, yz) / n)) }
}

function spanOf(points: Float32Array, from: number, to: number): number {
  const x = points[from * 3] - points[to * 3]
  const y = points[from * 3 + 1] - points[to * 3 + 1]
  const z = points[from * 3 + 2] - points[to * 3 + 2]
  return Math.sqrt(x * x + y * y + z * z)
}

export function allFinite(values: ArrayLike<number>): boolean {
  // One kind of array keeps the loop fast.
  const floats = values instanceof Float32Array ? values : new Float32Array(values)
  let sum = 0
  for (let i = 0; i < floats.length; i++) sum += floats[i]
  return Number.isFinite(sum)
}

/** Skins a pose, and holds the body's vertices against those that were modelled. */
export class Silhouette {
  readonly #offsets: Uint32Array
  readonly #modelled: Shape
  readonly #stitches: Uint32Array
  readonly #lengths: Float32Array

  constructor(private readonly figure: Figure) {
    const { owners, modelled, stitches } = figure
    const body = new Set(figure.body.map(({ node }) => node))
    const offsets: number[] = []
    owners.forEach((node, vertex) => body.has(node) && offsets.push(vertex * 3))
    const meshed = offsets.length > 0
    this.#offsets = Uint32Array.from(meshed ? offsets : figure.body.map((_, i) => i * 3))
    const centres = (): Float32Array => Float32Array.from(figure.body.flatMap(({ centre }) => centre.toArray()))
    this.#modelled = shapeOf(meshed ? modelled : centres(), this.#offsets)
    this.#stitches = stitches.filter((vertex) => body.has(owners[vertex]))
    this.#lengths = new Float32Array(this.#stitches.length / 2).map((_, i) =>
      spanOf(modelled, this.#stitches[2 * i], this.#stitches[2 * i + 1]),
    )
  }

  /** @param vanishes Whether the body may shrink away here, as at the end of a death. */
  check(verdicts: Verdicts, vanishes: boolean): void {
    const points = this.#skin()
    if (!allFinite(points))
      return verdicts.add('non-finite', true, 1, 'Skinning gives vertices that are NaN or infinite. Check its scales.')
    const { reach, thickness } = shapeOf(points, this.#offsets)
    const grown = reach / this.#modelled.reach
    const flat = this.#modelled.thickness > CARD * this.#modelled.reach ? thickness / this.#modelled.thickness : 1
    if (grown > LIMITS.exploded) {
      const message = `The body reaches ${inTimes(grown)} as far as it was modelled. Check the units, scales and morphs.`
      return verdicts.add('exploded', true, grown / LIMITS.exploded, message)
    }
    if (grown < LIMITS.shrunk) {
      const message = `The body shrinks to ${inPercent(grown)} of its size. Check the units and scales.`
      return verdicts.add('collapsed', !vanishes, LIMITS.shrunk / grown, message)
    }
    if (flat < LIMITS.flattened) {
      const message = `The body is flattened to ${inPercent(flat)} of its thickness. Check for a scale of 0.`
      return verdicts.add('collapsed', !vanishes, LIMITS.flattened / flat, message)
    }
    this.#checkStitches(points, verdicts)
  }

  #skin(): Float32Array {
    const { skinner, body, moves } = this.figure
    if (skinner.count > 0) return skinner.skin()
    return Float32Array.from(body.flatMap(({ node, centre }) => carry(moves, node, centre, new Vector3()).toArray()))
  }

  #checkStitches(points: Float32Array, verdicts: Verdicts): void {
    const [stitches, lengths, figure] = [this.#stitches, this.#lengths, this.figure]
    let worst = 0
    let most = 0
    for (let i = 0; i < lengths.length; i++) {
      const growth = spanOf(points, stitches[2 * i], stitches[2 * i + 1]) - lengths[i]
      if (growth > most) [worst, most] = [i, growth]
    }
    const tear = most / figure.size
    if (tear <= LIMITS.tear) return
    const [a, b] = [0, 1].map((end) => figure.nameOf(figure.owners[stitches[2 * worst + end]]))
    const message = `The skin between ${a} and ${b} is drawn out by ${inPercent(tear)} of the body's size. Check its weights.`
    verdicts.add('detached', true, tear / LIMITS.tear, message)
  }
}
