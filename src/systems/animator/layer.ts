import { smoothstep } from '../base/math.js'
import type { Action, Passage } from './playhead.js'
import type { Pose } from './pose.js'

interface Fade {
  /** `null` fades the layer out. */
  action: Action | null
  seconds: number
  elapsed: number
  weight: number
}

/** Fades that may overlap. One more drops the oldest, which by then hardly shows. */
const DEPTH = 8

/** A stack of actions, each fading in over all that was before it, so that an interruption never snaps. */
export class Layer {
  readonly #stack: Fade[] = []

  constructor(private readonly upperOnly: boolean) {}

  get current(): Action | null {
    return this.#stack.at(-1)?.action ?? null
  }

  /** Whether its pose is changing. */
  get moving(): boolean {
    const top = this.#stack.at(-1)
    return Boolean(
      top && (top.elapsed < top.seconds || (top.action && !top.action.finished && top.action.reel.length > 0)),
    )
  }

  start(action: Action | null, seconds: number): void {
    if (this.#stack.length === DEPTH) {
      this.#stack.shift()
      this.#stack[0].seconds = 0
    }
    this.#stack.push({ action, seconds, elapsed: 0, weight: 0 })
  }

  /** @param seconds On the world's clock, which fades follow. Clips go `rate` times as fast. */
  advance(seconds: number, rate: number, passage: Passage, travels: boolean): void {
    const stack = this.#stack
    const top = stack.length - 1
    let left = 1
    for (let i = top; i >= 0; i--) {
      const fade = stack[i]
      fade.elapsed += seconds
      const share = fade.elapsed < fade.seconds ? smoothstep(0, fade.seconds, fade.elapsed) : 1
      fade.weight = left * share
      left -= fade.weight
      fade.action?.advance(seconds * rate, travels ? fade.weight : 0, i === top, passage)
      if (share < 1) continue
      if (i > 0) stack.splice(0, i)
      return
    }
  }

  sample(pose: Pose): void {
    if (this.#stack.length === 0) return
    for (const { action, weight } of this.#stack) if (weight > 0) action?.sample(pose, weight, this.upperOnly)
    pose.flatten()
  }
}
