import { InterpolateLinear, type KeyframeTrack } from 'three/webgpu'
import { interpolantOf, isCubic, type TrackSampler } from '../rig/interpolant.js'

/** The cosine of half the angle between keys above which a straight blend is a slerp to within 0.01°. */
const CLOSE = 0.995

/** Reads one track. Three's interpolants leave a boxed number behind at each call, so linear tracks do without them. */
export class Cursor {
  readonly size: number
  readonly #times: ArrayLike<number>
  readonly #values: ArrayLike<number>
  readonly #rotation: boolean
  readonly #sampler: TrackSampler | null
  #key = 0

  constructor(track: KeyframeTrack) {
    this.#times = track.times
    this.#values = track.values
    this.#rotation = track.ValueTypeName === 'quaternion'
    this.#sampler = isCubic(track) || track.getInterpolation() !== InterpolateLinear ? interpolantOf(track) : null
    this.size = this.#sampler?.evaluate(0).length ?? track.getValueSize()
  }

  /** Takes a time from the start of `buffer`, where it needs no box, and writes the value after it. */
  read(buffer: Float64Array): void {
    const { size } = this
    const time = buffer[0]
    if (this.#sampler) return buffer.set(this.#sampler.evaluate(time), 1)
    const times = this.#times
    const values = this.#values
    const last = times.length - 1
    let key = this.#key
    while (key > 0 && time < times[key]) key--
    while (key < last && time >= times[key + 1]) key++
    this.#key = key

    const from = key * size
    const to = key < last ? from + size : from
    let after = key < last && time > times[key] ? (time - times[key]) / (times[key + 1] - times[key]) : 0
    let before = 1 - after
    if (this.#rotation && after > 0) {
      let dot = 0
      for (let k = 0; k < 4; k++) dot += values[from + k] * values[to + k]
      const cosine = Math.abs(dot)
      if (cosine < CLOSE) {
        const angle = Math.acos(cosine)
        before = Math.sin(before * angle) / Math.sin(angle)
        after = Math.sin(after * angle) / Math.sin(angle)
      }
      if (dot < 0) after = -after
    }
    for (let k = 0; k < size; k++) buffer[1 + k] = values[from + k] * before + values[to + k] * after
  }
}
