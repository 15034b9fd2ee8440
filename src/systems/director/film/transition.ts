import { lerp, smoothstep } from '../../base/math.js'
import type { Scope } from '../../world/scope.js'
import type { TransitionKind } from '../itinerary/itinerary.js'
import { ease, Pose } from '../pose.js'

/** Seconds: of leaving until the veil is whole, under it before and after the swap, and of arriving. */
const TIMES = {
  warp: { leave: 4.4, before: 0.3, after: 0.45, arrive: 8 },
  fade: { leave: 0.7, before: 0.1, after: 0.25, arrive: 0.9 },
  cut: { leave: 0, before: 0, after: 0, arrive: 0 },
} as const
/** Metres that it climbs, and that it arrives from at most; and the share of a terrain's reach that it arrives from. */
const HEIGHT = { climb: 1100, arrive: 2200, ofTerrain: 0.1, bare: 400 } as const
/** Radians: that it looks down to see the ground fall away, up into the warp, and down on towers and on land; and that it unwinds by. */
const ANGLE = { back: -0.38, up: 1.25, down: -1.5, land: -0.42, twist: 0.9 } as const
/** How much wider the view is: in the warp, high over the new place, and in the plunge. */
const WIDEN = { warp: 2.6, above: 1.35, plunge: 1.7 } as const
/** The far plane, in multiples of the height. */
const REACH = 3.6

/** How far a veil has closed, and its streaks and its flash, each from 0 to 1. */
export interface Cover {
  closed: number
  streaks: number
  flash: number
}

/**
 * One passage between locations. It only ever adds height to the pose that it finds, and comes back to that pose at
 * rest: so it starts and ends with no jump, and is clear of the ground and the towers wherever that pose is.
 */
export class Transition {
  /** Seconds on the world's clock: when the worlds were changed, and when the new one was let in. */
  swapped = Infinity
  released = Infinity
  #height: number = HEIGHT.arrive
  #pitch: number = ANGLE.down
  readonly #rail = new Pose()

  constructor(
    public to: string,
    readonly kind: TransitionKind,
    readonly start: number,
  ) {}

  get #times(): (typeof TIMES)[TransitionKind] {
    return TIMES[this.kind]
  }

  get swapsAt(): number {
    return this.start + this.#times.leave + this.#times.before
  }

  get endsAt(): number {
    return this.released + this.#times.arrive
  }

  swap(time: number, { airspace, ground }: Scope): void {
    this.swapped = time
    const seen = ground.present ? ground.drawDistance * HEIGHT.ofTerrain : HEIGHT.bare
    this.#height = airspace ? HEIGHT.arrive : Math.min(seen, HEIGHT.arrive)
    // Land from straight above is a flat blur, so it is come to with the horizon in view.
    this.#pitch = airspace ? ANGLE.down : ANGLE.land
  }

  /** Lets the new place in, if it has been under the veil for long enough. */
  release(time: number): void {
    if (time >= this.swapped + this.#times.after) this.released = time
  }

  /** Adds what it covers at a time. */
  cover(cover: Cover, time: number): void {
    if (this.kind === 'cut') return
    const [leaving, arriving] = [this.#leaving(time), this.#arriving(time)]
    const warps = this.kind === 'warp'
    const closed = warps ? ease(0.66, 1, leaving) - ease(0, 0.17, arriving) : ease(0, 1, leaving) - ease(0, 1, arriving)
    cover.closed = Math.max(cover.closed, closed)
    if (!warps) return
    const rush = 0.22 * smoothstep(0.25, 0.45, arriving) * (1 - smoothstep(0.5, 0.75, arriving))
    cover.streaks = Math.max(cover.streaks, smoothstep(0.42, 0.9, leaving) - smoothstep(0.02, 0.26, arriving) + rush)
    cover.flash = Math.max(cover.flash, 1 - smoothstep(0.05, 0.45, Math.abs(time - this.swapsAt)))
  }

  apply(pose: Pose, time: number): void {
    if (this.kind !== 'warp') return
    const rail = this.#rail
    const { heading } = pose
    let height: number
    if (this.swapped === Infinity) {
      const p = this.#leaving(time)
      height = HEIGHT.climb * p ** 3.4
      rail.face(heading, lerp(ANGLE.back, ANGLE.up, ease(0.3, 1, p)), 0.5 * ease(0.5, 1.3, p))
      pose.quaternion.slerp(rail.quaternion, ease(0, 0.5, p))
      pose.widen *= lerp(1, WIDEN.warp, ease(0.2, 1.15, p))
    } else {
      const p = this.#arriving(time)
      const level = ease(0.58, 1, p)
      height = this.#height * (1 - smoothstep(0, 1, p)) ** 2.3
      rail.face(heading + ANGLE.twist * (1 - ease(-0.5, 0.7, p)), this.#pitch)
      pose.quaternion.slerp(rail.quaternion, 1 - level)
      const wide = lerp(lerp(WIDEN.warp, WIDEN.above, ease(-0.1, 0.25, p)), WIDEN.plunge, ease(0.25, 0.6, p))
      pose.widen *= lerp(wide, 1, level)
    }
    pose.position.y += height
    pose.reach += REACH * height
  }

  #leaving(time: number): number {
    return Math.min(Math.max((time - this.start) / this.#times.leave, 0), 1)
  }

  #arriving(time: number): number {
    return time > this.released ? Math.min((time - this.released) / this.#times.arrive, 1) : 0
  }
}
