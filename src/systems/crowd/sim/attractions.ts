import { headingOf, lerp } from '../../base/math.js'
import { draw, streamOf } from './chance.js'
import type { Errands } from './errands.js'
import type { CheckedAttraction } from './options.js'
import { DOING, PURPOSE, STAGE } from './people.js'
import type { Site } from './site.js'
import { lengthOf, ticks } from './units.js'

/** Metres from an attraction to its front row, and the square metres that each onlooker takes. */
const RING = { front: 2, each: 1.1 } as const
/** Radians to each side of where they come from that people spread. */
const SPREAD = 1.4
/** Seconds after a stay in which no attraction draws them. */
const BORED = 60
/** Metres from a walk: within which an attraction is watched from the walks, and past which it cannot be reached. */
const OFF_WALK = { beside: 2, most: 40 } as const
/** Whole metres by the walks for each metre of reach, and some more. */
const ROUTE = { perMetre: 2, more: 16 } as const

interface Entry extends CheckedAttraction {
  stream: number
  clipNumber: number
  beside: boolean
}

/** Things that people gather round. With none in reach, nobody's state is touched. */
export class Attractions {
  /** By subject. A gap is used again once everyone has left it. */
  readonly #entries: (Entry | null)[] = []

  constructor(
    private readonly site: Site,
    private readonly errands: Errands,
  ) {}

  add(attraction: CheckedAttraction, clipNumber: number): () => void {
    const { network, barriers, people, fenced } = this.site
    const { gathered } = this.errands
    const beside = fenced && network.nearest(...attraction.at, OFF_WALK.beside, barriers) >= 0
    const entry = { ...attraction, stream: streamOf(attraction.at.join()), clipNumber, beside }
    const gap = this.#entries.findIndex((other, k) => !other && gathered[k] === 0)
    const subject = gap < 0 ? this.#entries.length : gap
    this.#entries[subject] = entry
    gathered[subject] = 0
    return () => {
      if (this.#entries[subject] !== entry) return
      this.#entries[subject] = null
      for (let i = 0; i < people.count; i++) {
        if (people.purpose[i] !== PURPOSE.watch || people.subject[i] !== subject) continue
        people.boredUntil[i] = 0
        // They drift off over a few seconds, not as one.
        if (people.stage[i] === STAGE.stand)
          people.until[i] = people.tick + ticks(3 * draw(people.key[i], entry.stream, -1))
        else if (people.stage[i] !== STAGE.follow) this.errands.resume(i)
      }
    }
  }

  /** Draws a walker to one that is in reach, if they are of the share that comes. */
  tempt(i: number): void {
    const { people } = this.site
    for (let subject = 0; subject < this.#entries.length && people.boredUntil[i] <= people.tick; subject++) {
      const entry = this.#entries[subject]
      if (!entry || lengthOf(people.x[i] - entry.at[0], people.z[i] - entry.at[1]) > entry.reach) continue
      if (draw(people.key[i], entry.stream, 0) < entry.share) this.#gather(i, subject, entry)
    }
  }

  #gather(i: number, subject: number, { at, reach, stay, stream, clipNumber, beside }: Entry): void {
    const { people, network, barriers, grid } = this.site
    const key = people.key[i]
    const bearing = Math.atan2(people.z[i] - at[1], people.x[i] - at[0])
    const angle = bearing + (2 * draw(key, stream, 2 * people.tick + 1) - 1) * SPREAD
    const radius = Math.sqrt(RING.front ** 2 + (this.errands.gathered[subject] * RING.each) / Math.PI)
    let x = at[0] + Math.cos(angle) * radius
    let z = at[1] + Math.sin(angle) * radius
    const piece = network.nearest(x, z, OFF_WALK.most, barriers)
    if (piece < 0 || network.crossing[piece]) return
    network.within(piece, x, z)
    if (beside) x = network.x
    if (beside) z = network.z
    // They try again at their next check.
    if (barriers.clearance(x, z) < 0.3 || grid.anyone(x, z, 0.5)) return
    people.spotX[i] = x
    people.spotZ[i] = z
    people.face[i] = headingOf(at[0] - x, at[1] - z)
    people.act[i] = clipNumber
    people.role[i] = DOING.watching
    people.stay[i] = ticks(lerp(stay[0], stay[1], draw(key, stream, 2 * people.tick + 2)))
    const limit = Math.min(ROUTE.perMetre * reach + ROUTE.more, 1e6) | 0
    const straight = !this.site.fenced && !barriers.between(people.x[i], people.z[i], x, z)
    if (!this.errands.begin(i, PURPOSE.watch, subject, straight ? -1 : piece, limit)) return
    people.boredUntil[i] = people.tick + people.stay[i] + ticks(BORED)
  }
}
