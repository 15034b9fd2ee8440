import type { WorldEvent } from '../../../stores/events.js'
import { headingOf, lerp } from '../../base/math.js'
import { draw, STREAM } from './chance.js'
import type { Errands } from './errands.js'
import { CLIP, DOING, STAGE } from './people.js'
import type { Site } from './site.js'
import { lengthOf, ticks } from './units.js'

/** Metres from which an event is noticed, unless it says otherwise. */
const RADIUS = 15
/** Seconds that people look, and then run. */
const LOOK = { least: 0.7, most: 1.5 } as const
const RUN = { least: 3, most: 5.5 } as const
/** Seconds more for someone who has to get up first. */
const RISING = 2
/** Events that wait for a step. They pile up while the clock is paused, and the latest are kept. */
const MOST_WAITING = 32

/** Events with a position: those near look, and then scatter. */
export class Alarms {
  /** X, Z and radius. */
  readonly #waiting = new Float64Array(3 * MOST_WAITING)
  #count = 0

  constructor(
    private readonly site: Site,
    private readonly errands: Errands,
  ) {}

  hear({ position, radius = RADIUS, intensity }: WorldEvent): void {
    if (position && intensity !== 0)
      this.#waiting.set([position[0], position[2], radius], 3 * (this.#count++ % MOST_WAITING))
  }

  step(): void {
    const { people } = this.site
    const waiting = this.#waiting
    for (let at = 0; at < 3 * Math.min(this.#count, MOST_WAITING); at += 3)
      for (let i = 0; i < people.count; i++) {
        if (lengthOf(people.x[i] - waiting[at], people.z[i] - waiting[at + 1]) > waiting[at + 2]) continue
        this.#startle(i, at)
        if (people.partner[i] >= 0) this.#startle(people.partner[i], at)
      }
    this.#count = 0
  }

  #startle(i: number, at: number): void {
    const { people } = this.site
    const stage = people.stage[i]
    if (stage >= STAGE.inside || stage === STAGE.enter) return
    people.alarmX[i] = this.#waiting[at]
    people.alarmZ[i] = this.#waiting[at + 1]
    if (people.runUntil[i] > people.tick) return
    const key = people.key[i]
    const look = ticks(lerp(LOOK.least, LOOK.most, draw(key, STREAM.alarm, 2 * people.tick)))
    const run = lerp(RUN.least, RUN.most, draw(key, STREAM.alarm, 2 * people.tick + 1))
    people.runUntil[i] = people.tick + look + ticks(stage >= STAGE.settle ? run + RISING : run)
    if (stage === STAGE.sit) people.until[i] = people.tick + look
    if (stage > STAGE.stand) return
    this.errands.drop(i)
    people.face[i] = headingOf(people.alarmX[i] - people.x[i], people.alarmZ[i] - people.z[i])
    people.act[i] = CLIP.idle
    people.role[i] = DOING.startled
    this.errands.hold(i, STAGE.stand, look)
  }
}
