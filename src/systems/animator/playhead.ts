import type { Vector3 } from 'three/webgpu'
import { wrap } from '../base/math.js'
import type { Side } from '../rig/humanoid.js'
import type { Mixture } from './floor.js'
import type { Pose } from './pose.js'
import type { Reel } from './reel.js'

export interface Cue {
  name: string
  time: number
}

/** What playing passes on to its animator. */
export interface Passage {
  /** Gathers how far the body goes in this frame, in the model's frame. */
  readonly travel: Vector3
  /** Gathers what a blend of gaits needs done to its feet. */
  readonly mixture: Mixture
  /** Metres a second that a gait is to go, and metres in one unit of the model. */
  readonly speed: number
  readonly unit: number
  cuesOf(reel: Reel): readonly Cue[] | undefined
  cue(name: string, reel: Reel): void
  footstep(foot: Side, reel: Reel): void
}

/** Something that a layer plays. */
export interface Action {
  /** The clip that shows most. */
  readonly reel: Reel
  readonly finished: boolean
  /** @param weight Its share of the body's travel. It raises events only while it is `heard`. */
  advance(seconds: number, weight: number, heard: boolean, passage: Passage): void
  sample(pose: Pose, weight: number, upperOnly: boolean): void
}

/** A place in one clip, moving through it once or round and round. */
export class Playhead implements Action {
  time: number
  finished = false

  constructor(
    readonly reel: Reel,
    readonly loop: boolean,
    readonly rate = 1,
  ) {
    this.time = loop ? reel.from : reel.result.start
  }

  seek(time: number): this {
    const { from, length, result } = this.reel
    this.time = this.loop
      ? from + (wrap(time - from, length) || 0)
      : Math.min(Math.max(time, result.start), result.clip.duration)
    return this
  }

  advance(seconds: number, weight: number, heard: boolean, passage: Passage): void {
    const { reel, loop } = this
    const end = loop ? reel.to : reel.result.clip.duration
    let left = seconds * this.rate
    if (this.finished || (loop && !(reel.length > 0))) return
    // More than one whole turn in a frame would only repeat its events.
    if (loop && left > 2 * reel.length) left = reel.length + (left % reel.length)
    while (true) {
      const from = this.time
      const reaches = left >= end - from
      const to = reaches ? end : from + left
      reel.addTravel(from, to, weight, passage.travel)
      if (heard) this.#announce(from, reaches && !loop ? Infinity : to, passage)
      this.time = reaches && loop ? reel.from : to
      this.finished = reaches && !loop
      left -= to - from
      if (!reaches || !loop) return
    }
  }

  sample(pose: Pose, weight: number, upperOnly: boolean): void {
    this.reel.sample(pose, this.time, weight, upperOnly, this.loop)
  }

  #announce(from: number, to: number, passage: Passage): void {
    const { reel } = this
    for (const { time, foot } of reel.footsteps) if (time >= from && time < to) passage.footstep(foot, reel)
    const cues = passage.cuesOf(reel)
    if (!cues) return
    for (const { name, time } of cues) {
      // A cue in a leading T-pose, or at the very end of a loop, falls on the first moment that is played.
      const at = this.loop && time === reel.to ? reel.from : Math.max(time, reel.result.start)
      if (at >= from && at < to) passage.cue(name, reel)
    }
  }
}
