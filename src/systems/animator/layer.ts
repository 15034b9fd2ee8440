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

/** Fades that may overlap. One more drops the one that shows least. */
const DEPTH = 24

const shows = ({ action }: Fade): boolean => action !== null

/** A stack of actions, each fading in over all that was before it, so that an interruption never snaps. */
export class Layer {
  readonly #stack: Fade[] = []

  constructor(private readonly upperOnly: boolean) {}

  get current(): Action | null {
    return this.#stack.at(-1)?.action ?? null
  }

  get fading(): boolean {
    const top = this.#stack.at(-1)
    return top !== undefined && top.elapsed < top.seconds
  }

  /** Whether its pose is changing. */
  get moving(): boolean {
    const { current } = this
    return this.fading || (current !== null && !current.finished && current.reel.length > 0)
  }

  /** How much of its pose is that of a death. */
  get deadness(): number {
    let sum = 0
    for (const { action, weight } of this.#stack) if (action?.reel.lifeless) sum += weight
    return sum
  }

  start(action: Action | null, seconds: number): void {
    const stack = this.#stack
    const top = stack.at(-1)
    if (seconds === 0) stack.length = 0
    else if (top && top.seconds > 0 && top.elapsed === 0) stack.pop()
    if (stack.length === DEPTH) {
      const weights = stack.slice(1).map(({ weight }) => weight)
      stack.splice(1 + weights.indexOf(Math.min(...weights)), 1)
    }
    stack.push({ action, seconds, elapsed: 0, weight: 0 })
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

  sample(pose: Pose, share: number): void {
    if (!(share > 0) || !this.#stack.some(shows)) return
    for (const { action, weight } of this.#stack) if (weight > 0) action?.sample(pose, weight * share, this.upperOnly)
    pose.flatten()
  }
}
