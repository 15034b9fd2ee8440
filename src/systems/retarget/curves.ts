import type { Quaternion, Vector3 } from 'three/webgpu'

/** Four numbers a frame. One that never changes holds a single frame, and work on it is done once. */
export type Rotations = Float32Array
/** Three numbers a frame, or a single frame. */
export type Points = Float32Array

/** Numbers in a block of working memory, and in the longest array that is quicker to make alone. */
const BLOCK = 1 << 16
const SMALL = 16

let block: ArrayBuffer | null = null
let used = 0

/**
 * A new array of zeros for a step on the way. It is cut from a shared block, since a clip takes hundreds and making
 * each alone costs more than filling it. No part is handed out twice. Copy what is to be kept, or the block stays too.
 */
export function scratch(length: number): Float32Array {
  if (length <= SMALL || length > BLOCK / 4) return new Float32Array(length)
  if (!block || used + length > BLOCK) [block, used] = [new ArrayBuffer(BLOCK * 4), 0]
  used += length
  return new Float32Array(block, (used - length) * 4, length)
}

export const constantRotation = ({ x, y, z, w }: Quaternion): Rotations => Float32Array.of(x, y, z, w)
export const constantPoint = ({ x, y, z }: Vector3): Points => Float32Array.of(x, y, z)

export function rotationAt(curve: Rotations, frame: number, target: Quaternion): Quaternion {
  return target.fromArray(curve, curve.length > 4 ? frame * 4 : 0)
}

export function pointAt(curve: Points, frame: number, target: Vector3): Vector3 {
  return target.fromArray(curve, curve.length > 3 ? frame * 3 : 0)
}

/** A copy with every frame spelled out, which may be written to. */
export function expand(curve: Float32Array, size: number, frames: number): Float32Array {
  if (curve.length > size) return curve.slice()
  const full = new Float32Array(size * frames)
  for (let i = 0; i < full.length; i++) full[i] = curve[i % size]
  return full
}

/** A height for each frame, as points. */
export function upward(heights: Float32Array): Points {
  const points = new Float32Array(heights.length * 3)
  for (let frame = 0; frame < heights.length; frame++) points[frame * 3 + 1] = heights[frame]
  return points
}

/** `a · b` in each frame, or with `inverse`, `a⁻¹ · b`. */
export function multiply(a: Rotations, b: Rotations, inverse = false): Rotations {
  const out = scratch(Math.max(a.length, b.length))
  const stepA = a.length > 4 ? 4 : 0
  const stepB = b.length > 4 ? 4 : 0
  const sign = inverse ? -1 : 1
  for (let o = 0, i = 0, j = 0; o < out.length; o += 4, i += stepA, j += stepB) {
    const ax = a[i] * sign, ay = a[i + 1] * sign, az = a[i + 2] * sign, aw = a[i + 3] // prettier-ignore
    const bx = b[j], by = b[j + 1], bz = b[j + 2], bw = b[j + 3] // prettier-ignore
    out[o] = aw * bx + ax * bw + ay * bz - az * by
    out[o + 1] = aw * by + ay * bw + az * bx - ax * bz
    out[o + 2] = aw * bz + az * bw + ax * by - ay * bx
    out[o + 3] = aw * bw - ax * bx - ay * by - az * bz
  }
  return out
}

/** `scale · q · v` in each frame, or with `inverse`, `scale · q⁻¹ · v`. */
export function rotate(q: Rotations, v: Points, scale = 1, inverse = false): Points {
  const out = scratch(Math.max((q.length / 4) * 3, v.length))
  const stepQ = q.length > 4 ? 4 : 0
  const stepV = v.length > 3 ? 3 : 0
  const sign = inverse ? -1 : 1
  for (let o = 0, i = 0, j = 0; o < out.length; o += 3, i += stepQ, j += stepV) {
    const qx = q[i], qy = q[i + 1], qz = q[i + 2], qw = q[i + 3] * sign // prettier-ignore
    const x = v[j], y = v[j + 1], z = v[j + 2] // prettier-ignore
    const tx = 2 * (qy * z - qz * y), ty = 2 * (qz * x - qx * z), tz = 2 * (qx * y - qy * x) // prettier-ignore
    out[o] = (x + qw * tx + qy * tz - qz * ty) * scale
    out[o + 1] = (y + qw * ty + qz * tx - qx * tz) * scale
    out[o + 2] = (z + qw * tz + qx * ty - qy * tx) * scale
  }
  return out
}

/** `weightA · a + weightB · b` in each frame. */
export function add(a: Points, b: Points, weightB = 1, weightA = 1): Points {
  const out = scratch(Math.max(a.length, b.length))
  const stepA = a.length > 3 ? 3 : 0
  const stepB = b.length > 3 ? 3 : 0
  for (let o = 0, i = 0, j = 0; o < out.length; o += 3, i += stepA, j += stepB)
    for (let k = 0; k < 3; k++) out[o + k] = a[i + k] * weightA + b[j + k] * weightB
  return out
}

/** Makes each frame a unit quaternion on the same hemisphere as the one before. */
export function tidy(curve: Rotations): Rotations {
  let x = 0, y = 0, z = 0, w = 1 // prettier-ignore
  for (let i = 0; i < curve.length; i += 4) {
    const a = curve[i], b = curve[i + 1], c = curve[i + 2], d = curve[i + 3] // prettier-ignore
    const length = Math.sqrt(a * a + b * b + c * c + d * d)
    // A key that is no rotation repeats the last one.
    if (length > 0) {
      const factor = (a * x + b * y + c * z + d * w < 0 ? -1 : 1) / length
      x = a * factor
      y = b * factor
      z = c * factor
      w = d * factor
    }
    curve[i] = x
    curve[i + 1] = y
    curve[i + 2] = z
    curve[i + 3] = w
  }
  return curve
}

/** A share of the way from one rotation to another, in each frame. */
export function mix(a: Rotations, b: Rotations, share: number): Rotations {
  const step = tidy(multiply(a, b, true))
  for (let i = 0; i < step.length; i += 4) {
    const sign = step[i + 3] < 0 ? -1 : 1
    const half = Math.acos(Math.min(step[i + 3] * sign, 1))
    const factor = half > 1e-4 ? Math.sin(half * share) / Math.sin(half) : share
    for (let k = 0; k < 3; k++) step[i + k] *= factor * sign
    step[i + 3] = Math.cos(half * share)
  }
  return multiply(a, step)
}

/** Whether every frame is within a tolerance of the first. */
export function isSteady(values: ArrayLike<number>, size: number, tolerance: number): boolean {
  for (let i = size; i < values.length; i += size)
    for (let k = 0; k < size; k++) if (!(Math.abs(values[i + k] - values[k]) <= tolerance)) return false
  return true
}
