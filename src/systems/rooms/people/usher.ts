import type { Mark } from '../../base/frame.js'
import { scramble } from '../../base/random.js'
import type { Room } from '../../world/room.js'
import type { Occupant } from '../../world/townspeople.js'
import { isClear, type Spot } from '../plan/floorPlan.js'
import type { Piece } from '../plan/roomPlan.js'
import { Ways } from '../plan/ways.js'
import { Browser, lengthOf, type Visit } from './browser.js'
import { Stance } from './indoorPerson.js'

/** The most who have a mark at once. */
const BROWSERS = 3
/** Metres past the threshold at which the crowd hands someone over, and over which one with no mark dissolves. */
const HANDOVER = 0.6
const DISSOLVE = 0.6
/** Metres to the side that people draw as they leave the doorway. */
const LANE = 0.3
/** Seconds that someone wants at a shelf. */
const LOOK = 2
/** The seconds late and early that are tried, in turn. */
const YIELDS = [
  [0, 0],
  [0, 0.9],
  [0.7, 0],
  [0.7, 0.9],
] as const
/** Metres that two people keep apart once they are out of the doorway; the seconds between the moments that this is tested at, and the most ahead. */
const APART = { metres: 0.5, every: 0.15, ahead: 20 } as const

type Route = { mark: Mark; way: Spot[] }

/** Finds each newcomer a mark that they have time for, and a way there that meets nobody. */
export class Usher {
  readonly #stances = [new Stance(), new Stance()] as const
  #routes: Route[] | null = null

  constructor(
    private readonly room: Room,
    private readonly pieces: readonly Piece[],
  ) {}

  /** With no such way, or past the third, they have no mark. */
  admit(guest: Occupant, others: readonly Browser[], time: number): Browser {
    const placed = others.filter(({ mark }) => mark)
    const routes = placed.length < BROWSERS ? this.#route() : []
    const free = routes.filter(({ mark }) => !placed.some((other) => other.mark === mark))
    const plain = (route: Pick<Visit, 'mark' | 'way'>): Browser =>
      new Browser(guest, { ...route, late: 0, early: 0 }, time)
    const inReach = free.filter((route) => plain(route).spare >= LOOK).length
    const favourite = scramble(guest.identity.look) % (inReach || 1)
    const tried = [...free.slice(favourite, inReach), ...free.slice(0, favourite), ...free.slice(inReach)]
    for (const { mark, way } of tried)
      for (const [late, early] of YIELDS) {
        const browser = new Browser(guest, { mark, way, late, early }, time)
        if (!placed.some((other) => this.#meet(browser, other, time))) return browser
      }
    return plain({ mark: null, way: [HANDOVER, HANDOVER + DISSOLVE].map((z) => ({ x: 0, z })) })
  }

  #meet(one: Browser, other: Browser, from: number): boolean {
    const [a, b] = this.#stances
    const to = Math.min(one.guest.until, other.guest.until, from + APART.ahead)
    for (let time = from; time < to + APART.every; time += APART.every) {
      one.stand(time, a)
      other.stand(time, b)
      const inDoorway = Math.min(a.z, b.z) < HANDOVER + APART.metres
      if (!inDoorway && Math.hypot(a.x - b.x, a.z - b.z) < APART.metres) return true
    }
    return false
  }

  /** The way to each mark, the shortest first. It keeps to the mark's own side of the door. */
  #route(): Route[] {
    if (this.#routes) return this.#routes
    const { room, pieces } = this
    const ways = new Ways(room, pieces)
    const lane = Math.min(LANE, room.door.width / 4)
    const routes = room.marks.browse.map((mark): Route => {
      const [mat, ...rest] = ways.to(mark)
      const x = mark.x < 0 ? -lane : lane
      const inside = { x, z: mat.z }
      return { mark, way: [{ x: 0, z: HANDOVER }, isClear(pieces, inside, rest[0]) ? inside : mat, ...rest] }
    })
    return (this.#routes = routes.toSorted((a, b) => lengthOf(a.way) - lengthOf(b.way)))
  }
}
