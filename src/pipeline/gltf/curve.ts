import type { AnimationChannel, GLTF } from '@gltf-transform/core'
import { floatsOf, type Floats } from './arrays.js'

/** Past this cosine, a straight line between two quaternions is as good as the arc. */
const PARALLEL = 0.9999

/** Between the values at two offsets. A rotation goes by the shorter arc. */
export function mix(values: Floats, a: number, b: number, share: number, rotation: boolean, into: Float64Array): void {
  let from = 1 - share
  let to = share
  if (rotation) {
    let cosine = 0
    for (let c = 0; c < 4; c++) cosine += values[a + c] * values[b + c]
    if (Math.abs(cosine) < PARALLEL) {
      const angle = Math.acos(Math.abs(cosine))
      from = Math.sin(from * angle) / Math.sin(angle)
      to = Math.sin(to * angle) / Math.sin(angle)
    }
    if (cosine < 0) to = -to
  }
  for (let c = 0; c < into.length; c++) into[c] = values[a + c] * from + values[b + c] * to
  if (rotation && share > 0 && Math.abs(from) + Math.abs(to) === 1) normalise(into)
}

function normalise(q: Float64Array): void {
  const length = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]) || 1
  for (let c = 0; c < 4; c++) q[c] /= length
}

/** A channel's keys as floats, to be read at any time. */
export class Curve {
  /** Numbers in one value. */
  readonly size: number
  #key = 0

  constructor(
    readonly times: Floats,
    readonly values: Floats,
    readonly interpolation: GLTF.AnimationSamplerInterpolation,
    readonly rotation: boolean,
  ) {
    this.size = values.length / times.length / (interpolation === 'CUBICSPLINE' ? 3 : 1)
  }

  static of(channel: AnimationChannel): Curve {
    const sampler = channel.getSampler()!
    const [times, values] = [floatsOf(sampler.getInput()!), floatsOf(sampler.getOutput()!)]
    return new Curve(times, values, sampler.getInterpolation(), channel.getTargetPath() === 'rotation')
  }

  /** It is fastest when times rise from call to call. */
  at(time: number, into: Float64Array): Float64Array {
    const { times, values, size } = this
    let key = times[this.#key] <= time ? this.#key : 0
    while (times[key + 1] <= time) key++
    this.#key = key
    const span = key + 1 < times.length && time > times[key] ? times[key + 1] - times[key] : 0
    const spline = this.interpolation === 'CUBICSPLINE'
    const start = spline ? (key * 3 + 1) * size : key * size
    const t = (time - times[key]) / span
    if (span === 0 || this.interpolation === 'STEP') for (let c = 0; c < size; c++) into[c] = values[start + c]
    else if (!spline) mix(values, start, start + size, t, this.rotation, into)
    else {
      const [arrived, out, back] = [t * t * (3 - 2 * t), t * (1 - t) ** 2 * span, t * t * (t - 1) * span]
      for (let c = 0, i = start; c < size; c++, i++)
        into[c] =
          values[i] * (1 - arrived) +
          values[i + size] * out +
          values[i + 2 * size] * back +
          values[i + 3 * size] * arrived
      if (this.rotation) normalise(into)
    }
    return into
  }
}
