import { TAU } from '../../base/math.js'
import { draw } from '../../base/random.js'
import { ease, type Pose } from '../pose.js'
import type { ManoeuvreKind } from './kinds.js'

/** The most manoeuvres that wait or play in the queue, and that play over it. */
export const MOST_MANOEUVRES = { queued: 32, overlapping: 8 } as const
/** Seconds over which one that is cancelled eases out, and more for each turn that it has to right itself by. */
const EASE_OUT = { plain: 0.4, turn: 1.6 } as const
/** Hertz. They share no period, so a shake never repeats. */
const TREMORS = [5.3, 8.9, 13.7] as const

export interface Step {
  readonly name: string
  readonly kind: ManoeuvreKind
  readonly duration: number
  /** −1 or 1. */
  readonly side: number
  readonly intensity: number
  readonly queued: boolean
}

export interface Scheduled extends Step {
  /** Seconds on the world's clock. */
  start: number
  /** When it was cancelled, or Infinity. */
  cancelled: number
  begun: boolean
}

/** The share of its whole turns that a manoeuvre has made: the integral of its envelope. */
const turned = (p: number): number => p - Math.sin(TAU * p) / TAU
const easeOutOf = ({ kind }: Step): number => (kind.turns ? EASE_OUT.turn : EASE_OUT.plain)
const endOf = (step: Scheduled): number => Math.min(step.start + step.duration, step.cancelled + easeOutOf(step))

/** Manoeuvres on one clock. Each starts when the last ends, to the fraction of a frame, and what they add follows from the time alone. */
export class Chain {
  readonly #steps: Scheduled[] = []
  readonly #sum = { yaw: 0, pitch: 0, roll: 0, right: 0, up: 0, ahead: 0, widen: 0, shake: 0 }

  /** @param onStart Hears of each as it begins. */
  constructor(
    private readonly seed: number,
    private readonly onStart: (step: Step) => void,
  ) {}

  get busy(): boolean {
    return this.#steps.length > 0
  }

  /** Returns `null` if there is no room. */
  add(step: Step, now: number): Scheduled | null {
    const like = this.#steps.filter((other) => other.queued === step.queued && endOf(other) > now)
    if (like.length >= MOST_MANOEUVRES[step.queued ? 'queued' : 'overlapping']) return null
    const last = step.queued ? like.findLast(({ cancelled }) => cancelled === Infinity) : undefined
    const scheduled = { ...step, start: last ? endOf(last) : now, cancelled: Infinity, begun: !last }
    this.#steps.push(scheduled)
    if (!last) this.onStart(scheduled)
    return scheduled
  }

  /** Eases one out, and those behind it move up. */
  cancel(step: Scheduled, now: number): void {
    const at = this.#steps.indexOf(step)
    if (at < 0 || step.cancelled < Infinity) return
    const freed = Math.max(step.start + step.duration - Math.max(step.start, now), 0)
    if (step.queued) for (const later of this.#steps.slice(at + 1)) if (later.queued) later.start -= freed
    if (step.start > now) this.#steps.splice(at, 1)
    else step.cancelled = now
  }

  cancelAll(now: number): void {
    for (const step of this.#steps.toReversed()) this.cancel(step, now)
  }

  clear(): void {
    this.#steps.length = 0
  }

  /** Announces those that have begun by a time, and forgets those that have ended. */
  advance(now: number): void {
    const steps = this.#steps
    for (let i = 0; i < steps.length; i++) {
      const step = steps[i]
      if (step.begun || step.start >= now) continue
      step.begun = true
      this.onStart(step)
    }
    for (let i = steps.length - 1; i >= 0; i--) if (endOf(steps[i]) <= now) steps.splice(i, 1)
  }

  /** @param shake Radians of shake that go on all the time. */
  apply(pose: Pose, time: number, shake: number): void {
    const sum = this.#sum
    sum.yaw = sum.pitch = sum.roll = sum.right = sum.up = sum.ahead = sum.widen = 0
    sum.shake = shake
    for (let i = 0; i < this.#steps.length; i++) this.#gather(this.#steps[i], time)
    if (sum.shake !== 0) {
      sum.yaw += sum.shake * this.#tremor(0, time)
      sum.pitch += sum.shake * this.#tremor(1, time)
      sum.roll += sum.shake * this.#tremor(2, time)
    }
    pose.shift(sum.right, sum.up, sum.ahead).turn(-sum.yaw, sum.pitch, -sum.roll)
    pose.widen *= Math.exp(sum.widen)
  }

  #gather(step: Scheduled, time: number): void {
    const { kind, side, start, duration, cancelled } = step
    const p = (time - start) / duration
    if (p <= 0 || p >= 1) return
    const sum = this.#sum
    const kept = cancelled < Infinity ? 1 - ease(0, endOf(step) - cancelled, time - cancelled) : 1
    const height = Math.sin(Math.PI * p) ** 2 * step.intensity * kept
    sum.yaw += (kind.yaw ?? 0) * height * side
    sum.roll += (kind.roll ?? 0) * height * side
    sum.right += (kind.right ?? 0) * height * side
    sum.pitch += (kind.pitch ?? 0) * height
    sum.up += (kind.up ?? 0) * height
    sum.ahead += (kind.ahead ?? 0) * height
    sum.widen += (kind.widen ?? 0) * height
    sum.shake += (kind.shake ?? 0) * height
    if (!kind.turns) return
    // One that is cancelled rights itself the short way.
    const upright = Math.round(kind.turns * turned(Math.min((cancelled - start) / duration, 1)))
    sum.roll += (kind.turns * turned(p) - upright) * kept * TAU * side
  }

  #tremor(axis: number, time: number): number {
    let sum = 0
    for (let i = 0; i < TREMORS.length; i++) {
      const hertz = TREMORS[i] * (0.85 + 0.3 * draw(this.seed, axis, i))
      sum += Math.sin(TAU * (hertz * time + draw(this.seed, axis + 3, i))) / (i + 1.5)
    }
    return sum
  }
}
