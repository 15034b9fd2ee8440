import { clamp, lerp, smoothstep, TAU } from '../../base/math.js'
import { FIGURE_CLIPS, type Poses } from '../../figures/poses.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { WorldHandle } from '../../world/world.js'
import type { Goer } from './goer.js'

const WALK = /* @__PURE__ */ FIGURE_CLIPS.indexOf('walk')
/** Metres a second at which a gait begins and ends. */
const GAIT = { from: 0.25, until: 0.12 } as const
/** Seconds: of a crossfade, over which feet follow a kerb, and that an umbrella takes to open. */
const EASE = { clip: 0.3, footing: 0.05, umbrella: 0.8 } as const
/** Metres or seconds over which the starts of clips are spread, and after which one is begun again. */
const ALONG = { spread: 16, longest: 4096 } as const
/** The climate's rain at which all who carry an umbrella have it up. */
const FULL_RAIN = 0.15

/** One stranger's figure at the end of the latest step, and what that step changed. */
class Figure {
  x: number
  y = NaN
  z: number
  heading: number
  presence: number
  clip: number
  along: number
  lastClip = 0
  lastAlong = 0
  /** Seconds since the crossfade began. */
  age: number = EASE.clip
  umbrella = NaN
  readonly by = { x: 0, y: 0, z: 0, heading: 0, presence: 0, along: 0 }

  constructor(readonly goer: Goer) {
    this.x = goer.x
    this.z = goer.z
    this.heading = goer.heading
    this.presence = goer.presence
    this.clip = goer.act
    this.along = this.#phase
  }

  get #phase(): number {
    return ((this.goer.guest.identity.look & 0xff) / 0x100) * ALONG.spread
  }

  follow({ scope, climate }: WorldHandle): void {
    const { goer, by } = this
    const turn = goer.heading - this.heading
    this.x += by.x = goer.x - this.x
    this.z += by.z = goer.z - this.z
    by.heading = turn - TAU * Math.round(turn / TAU)
    by.presence = goer.presence - this.presence
    this.heading = goer.heading
    this.presence = goer.presence
    const floor = scope.ground.heightAt(this.x, this.z) || 0
    if (Number.isNaN(this.y)) this.y = floor
    this.y += by.y = ((floor - this.y) * FIXED_STEP) / EASE.footing

    const moved = Math.sqrt(by.x ** 2 + by.z ** 2)
    const clip = moved > (this.clip === WALK ? GAIT.until : GAIT.from) * FIXED_STEP ? WALK : goer.act
    this.age += FIXED_STEP
    if ((clip !== this.clip || this.along > ALONG.longest) && this.age >= EASE.clip) {
      this.lastClip = this.clip
      this.lastAlong = this.along
      this.clip = clip
      this.along = this.#phase
      this.age = 0
    }
    this.along += by.along = this.clip === WALK ? moved : FIXED_STEP
    if (this.age < EASE.clip) this.lastAlong += this.lastClip === WALK ? moved : FIXED_STEP

    const up = !goer.door && goer.guest.identity.habits.umbrella > 1 - Math.min(climate.rain / FULL_RAIN, 1) / 2
    const opened = clamp(this.umbrella + ((up ? 1 : -1) * FIXED_STEP) / EASE.umbrella, 0, 1)
    this.umbrella = Number.isNaN(opened) ? Number(up) : opened
  }
}

/** Poses those outside a venue whom no crowd draws. */
export class Strangers {
  readonly #figures: (Figure | null)[]
  #next = 0

  constructor(
    private readonly world: WorldHandle,
    private readonly poses: Poses,
  ) {
    this.#figures = Array.from({ length: poses.capacity }, () => null)
  }

  /** After each fixed step. */
  follow(goers: readonly Goer[]): void {
    const figures = this.#figures
    let count = 0
    for (let i = 0; i < figures.length; i++) {
      const figure = figures[i]
      if (!figure) continue
      if (figure.goer.patron || !goers.includes(figure.goer)) figures[i] = null
      else count++
      figures[i]?.follow(this.world)
    }
    for (let k = 0; k < goers.length; k++) if (!goers[k].patron) count--
    if (count < 0) this.#cast(goers)
  }

  pose(): void {
    const { poses } = this
    const { shows, rooms } = this.world.scope
    const rest = 1 - this.world.clock.alpha
    poses.count = 0
    for (let i = 0; i < this.#figures.length; i++) {
      const figure = this.#figures[i]
      poses.presence[i] = figure ? figure.presence - figure.by.presence * rest : 0
      if (!figure) continue
      const { by, goer } = figure
      // They dissolve in a painted doorway, but a room that is shown takes them on.
      if (goer.door && shows.has(goer.door.id) && rooms.get(goer.door.id)?.shown) poses.presence[i] = 1
      poses.count = i + 1
      poses.x[i] = figure.x - by.x * rest
      poses.y[i] = figure.y - by.y * rest
      poses.z[i] = figure.z - by.z * rest
      poses.heading[i] = figure.heading - by.heading * rest
      poses.look[i] = goer.guest.identity.look
      poses.height[i] = goer.guest.identity.height
      poses.clip[i] = figure.clip
      poses.along[i] = figure.along - by.along * rest
      poses.lastClip[i] = figure.lastClip
      poses.lastAlong[i] = figure.lastAlong
      poses.lastWeight[i] = 1 - smoothstep(0, EASE.clip, lerp(figure.age, figure.age - FIXED_STEP, rest))
      poses.umbrella[i] = figure.umbrella
    }
  }

  /** Slots are taken in turn, or a newcomer would inherit the motion of whoever has just gone. */
  #cast(goers: readonly Goer[]): void {
    const figures = this.#figures
    for (const goer of goers) {
      if (goer.patron || figures.some((figure) => figure?.goer === goer) || !figures.includes(null)) continue
      while (figures[this.#next]) this.#next = (this.#next + 1) % figures.length
      const figure = (figures[this.#next] = new Figure(goer))
      figure.follow(this.world)
      this.#next = (this.#next + 1) % figures.length
    }
  }
}
