import { smoothstep } from '../base/math.js'

/** Seconds over which a value dies away into a long gap. */
const FADE = 0.6

/** The frames of a clip. In a loop the last is the first again, and neighbours wrap. */
export class Frames {
  /** The distinct frames. */
  readonly count: number

  constructor(
    readonly times: Float32Array,
    readonly loops: boolean,
  ) {
    this.loops &&= times.length > 2
    this.count = times.length - Number(this.loops)
  }

  /** The frame at any index, wrapped or held at the ends. */
  at(index: number): number {
    const { count } = this
    return this.loops ? ((index % count) + count) % count : Math.min(Math.max(index, 0), count - 1)
  }

  /** The frames that some seconds take. */
  span(seconds: number): number {
    return Math.round((seconds * (this.times.length - 1)) / this.times.at(-1)!) || 0
  }

  /** Each unbroken stretch of marked frames, as indices that rise past `count` where it crosses the seam. */
  stretches(marked: (frame: number) => boolean): [from: number, to: number][] {
    const found: [number, number][] = []
    for (let frame = 0; frame < this.count; frame++) {
      if (!marked(frame)) continue
      if (found.at(-1)?.[1] === frame - 1) found[found.length - 1][1] = frame
      else found.push([frame, frame])
    }
    if (this.loops && found.length > 1 && found[0][0] === 0 && found.at(-1)![1] === this.count - 1)
      found[found.length - 1][1] += found.shift()![1] + 1
    return found
  }

  /** Eases values across the frames where they are unknown. */
  bridge(values: Float32Array, known: (frame: number) => boolean): Float32Array {
    for (const [from, to] of this.stretches((frame) => !known(frame))) {
      const [before, after] = [from - 1, to + 1].map((index) => (known(this.at(index)) ? values[this.at(index)] : 0))
      const open = !this.loops && (from === 0 || to === this.count - 1)
      const fade = open ? this.span(FADE) : Math.min(to - from + 2, this.span(FADE))
      for (let i = from; i <= to; i++)
        values[this.at(i)] =
          before * smoothstep(fade || 1, 0, i - from + 1) + after * smoothstep(fade || 1, 0, to + 1 - i)
    }
    return this.close(values)
  }

  /** The mean, or the greatest, of the values within some frames of each. */
  filter(values: Float32Array, reach: number, kind: 'mean' | 'greatest'): Float32Array {
    const out = new Float32Array(values.length)
    for (let frame = 0; frame < this.count; frame++) {
      let sum = 0
      let greatest = -Infinity
      for (let i = frame - reach; i <= frame + reach; i++) {
        sum += values[this.at(i)]
        greatest = Math.max(greatest, values[this.at(i)])
      }
      out[frame] = kind === 'mean' ? sum / (2 * reach + 1) : greatest
    }
    return this.close(out)
  }

  close(values: Float32Array): Float32Array {
    if (this.loops) values[this.count] = values[0]
    return values
  }
}
