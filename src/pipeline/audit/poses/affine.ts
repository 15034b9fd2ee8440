import { Matrix4, Vector3, type Quaternion } from 'three/webgpu'

/** Transforms lie end to end in one array, each as three axes and then an origin. */
export const AFFINE = 12

export function putMatrix({ elements }: Matrix4, out: Float64Array, index: number): void {
  for (let i = 0; i < AFFINE; i++) out[index * AFFINE + i] = elements[i + Math.floor(i / 3)]
}

/** `out[o] = a[i] * b[j]`. The result may replace either factor. */
export function multiply(a: Float64Array, i: number, b: Float64Array, j: number, out: Float64Array, o: number): void {
  i *= AFFINE
  j *= AFFINE
  o *= AFFINE
  // prettier-ignore
  const a0 = a[i], a1 = a[i + 1], a2 = a[i + 2], a3 = a[i + 3], a4 = a[i + 4], a5 = a[i + 5],
    a6 = a[i + 6], a7 = a[i + 7], a8 = a[i + 8], a9 = a[i + 9], a10 = a[i + 10], a11 = a[i + 11]
  for (let column = 0; column < AFFINE; column += 3) {
    const x = b[j + column]
    const y = b[j + column + 1]
    const z = b[j + column + 2]
    out[o + column] = a0 * x + a3 * y + a6 * z
    out[o + column + 1] = a1 * x + a4 * y + a7 * z
    out[o + column + 2] = a2 * x + a5 * y + a8 * z
  }
  out[o + 9] += a9
  out[o + 10] += a10
  out[o + 11] += a11
}

/** From a position, a quaternion and a scale that lie in a row from `at`. */
export function compose(parts: Float64Array, at: number, out: Float64Array, o: number): void {
  o *= AFFINE
  // prettier-ignore
  const x = parts[at + 3], y = parts[at + 4], z = parts[at + 5], w = parts[at + 6],
    sx = parts[at + 7], sy = parts[at + 8], sz = parts[at + 9]
  out[o] = (1 - 2 * (y * y + z * z)) * sx
  out[o + 1] = 2 * (x * y + w * z) * sx
  out[o + 2] = 2 * (x * z - w * y) * sx
  out[o + 3] = 2 * (x * y - w * z) * sy
  out[o + 4] = (1 - 2 * (x * x + z * z)) * sy
  out[o + 5] = 2 * (y * z + w * x) * sy
  out[o + 6] = 2 * (x * z + w * y) * sz
  out[o + 7] = 2 * (y * z - w * x) * sz
  out[o + 8] = (1 - 2 * (x * x + y * y)) * sz
  out[o + 9] = parts[at]
  out[o + 10] = parts[at + 1]
  out[o + 11] = parts[at + 2]
}

interface Point {
  x: number
  y: number
  z: number
}

/** A point through a transform, or with `w` 0 a direction. */
export function carry<Out extends Point>(m: Float64Array, i: number, { x, y, z }: Point, out: Out, w = 1): Out {
  i *= AFFINE
  out.x = m[i] * x + m[i + 3] * y + m[i + 6] * z + m[i + 9] * w
  out.y = m[i + 1] * x + m[i + 4] * y + m[i + 7] * z + m[i + 10] * w
  out.z = m[i + 2] * x + m[i + 5] * y + m[i + 8] * z + m[i + 11] * w
  return out
}

/** What a transform multiplies volumes by. It is negative for a mirror. */
export function determinant(m: Float64Array, i: number): number {
  i *= AFFINE
  return (
    m[i] * (m[i + 4] * m[i + 8] - m[i + 5] * m[i + 7]) -
    m[i + 3] * (m[i + 1] * m[i + 8] - m[i + 2] * m[i + 7]) +
    m[i + 6] * (m[i + 1] * m[i + 5] - m[i + 2] * m[i + 4])
  )
}

/** The most that a transform lengthens any of its axes by, squared. */
export function stretchSquared(m: Float64Array, i: number): number {
  let most = 0
  for (let at = i * AFFINE; at < i * AFFINE + 9; at += 3)
    most = Math.max(most, m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2])
  return most
}

const matrix = new Matrix4()
const unused = new Vector3()

export function rotationIn(m: Float64Array, i: number, out: Quaternion): Quaternion {
  for (let k = 0; k < 9; k++) matrix.elements[k + Math.floor(k / 3)] = m[i * AFFINE + k]
  matrix.decompose(unused, out, unused)
  return out.normalize()
}
