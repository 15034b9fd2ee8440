import { headingOf, lerp } from '../../base/math.js'
import { PLAIN_VIEW } from '../../world/townspeople.js'
import type { Bearing } from './bearing.js'
import { draw, STREAM } from './chance.js'
import type { Contacts } from './contacts.js'
import { STAY } from './doorway.js'
import type { Errands } from './errands.js'
import { identify } from './identity.js'
import type { Mind } from './mind.js'
import { CLIP, DOING, PURPOSE, STAGE } from './people.js'
import type { Site } from './site.js'
import { lengthOf, ticks } from './units.js'
import { ABREAST } from './wayfinder.js'

/** Presence gained or lost in a tick. */
export const DISSOLVE = 1 / 50
/** Spots that are tried for someone, and how many of those are in their own chunk. */
const TRIES = { all: 32, atHome: 12 } as const
/** Metres that a new arrival has clear of other people, and of anything solid. */
const CLEAR = { people: 0.7, solid: 0.3 } as const
/** Metres that someone who arrives in the middle of something may be from their spot. */
const ERRAND_REACH = 20
/** Seconds over which those who are called out together leave by a door. */
const STAGGER = 3

/** Puts people on the street: anywhere at a cut, and otherwise out of a door or far from the focus. */
export class Arrivals {
  constructor(
    private readonly site: Site,
    private readonly errands: Errands,
    private readonly mind: Mind,
    private readonly contacts: Contacts,
    private readonly bearing: Bearing,
  ) {}

  /** Gives a slot to one of a chunk's people. They are nowhere until they are placed. */
  enrol(chunk: number, chunkKey: number, index: number): number {
    const { people } = this.site
    const i = people.take()
    identify(people, i, chunkKey, index)
    people.chunk[i] = chunk
    people.beat[i] = Math.imul(people.tick, 64)
    people.partner[i] = people.target[i] = people.leaving[i] = -1
    people.follows[i] = people.holds[i] = people.stuck[i] = people.runUntil[i] = people.boredUntil[i] = 0
    people.byX[i] = people.byZ[i] = people.byHeading[i] = people.byPresence[i] = people.byAlong[i] = 0
    people.gaze[i] = people.headTurn[i] = people.byHeadTurn[i] = 0
    people.purpose[i] = PURPOSE.none
    people.doing[i] = DOING.walking
    people.stage[i] = STAGE.walk
    people.act[i] = CLIP.idle
    people.due[i] = people.tick
    people.stride[i] = people.fresh[i] = 1
    people.until[i] = people.tick + 1 + (people.key[i] & 63)
    people.odometer[i] = 10 * draw(people.key[i], STREAM.interval, -1)
    this.errands.way.pickLane(i)
    return i
  }

  /** Places someone, and their partner if they have one. */
  place(i: number, cut: boolean): void {
    const { people, doors } = this.site
    const other = people.partner[i]
    people.fade[i] = cut ? 1 : 0
    people.fading[i] = DISSOLVE
    this.#findSpot(i, false)
    let door = -1
    if (!cut && this.#fromFocus(i) < PLAIN_VIEW) {
      door = doors.choose(people, i, true)
      if (door < 0) this.#findSpot(i, true)
    }
    this.errands.way.pickAim(i)
    this.errands.way.take(i, people.leg[i])
    if (other >= 0) this.#beside(i, other)
    if (door >= 0) {
      people.stay[i] = ticks(STAY.least + STAGGER * draw(people.key[i], STREAM.stay, people.beat[i]))
      this.#indoors(i, door, people.stay[i])
      if (other >= 0) this.#indoors(other, door, people.stay[i])
    } else if (cut || this.#fromFocus(i) > PLAIN_VIEW + ERRAND_REACH) this.#catchUp(i)
    this.#show(i)
    if (other >= 0) this.#show(other)
  }

  /** Has someone come straight out of a door near a point, and says whether there is one. */
  placeAtDoor(i: number, x: number, z: number): boolean {
    const { people, doors } = this.site
    people.x[i] = x
    people.z[i] = z
    const door = doors.choose(people, i, true)
    if (door < 0) return false
    people.fading[i] = DISSOLVE
    people.aimX[i] = NaN
    people.leg[i] = 2 * doors.piece[door]
    this.#indoors(i, door, 0)
    this.#show(i)
    return true
  }

  /** Aims someone at a walk out of plain view, and says whether one was found. */
  aimAway(i: number): boolean {
    const { people, chunks, network, mood } = this.site
    let least = Infinity
    for (let attempt = 0; attempt < TRIES.all; attempt++) {
      const corner = network.start[2 * chunks.pick(this.#chunkFor(i, attempt), people.key[i], people.beat[i]++)]
      const x = network.cornerX[corner]
      const z = network.cornerZ[corner]
      const distance = lengthOf(x - people.x[i], z - people.z[i])
      if (distance >= least || lengthOf(x - mood.focus.x, z - mood.focus.z) < PLAIN_VIEW * 1.2) continue
      people.aimX[i] = x
      people.aimZ[i] = z
      least = distance
    }
    return least < Infinity
  }

  #show(i: number): void {
    if (this.site.people.stage[i] !== STAGE.inside) this.site.grid.update(i)
    this.site.neighbours.counts[i] = this.site.people.clearUntil[i] = 0
    this.bearing.start(i)
  }

  #fromFocus(i: number): number {
    const { people, mood } = this.site
    return lengthOf(people.x[i] - mood.focus.x, people.z[i] - mood.focus.z)
  }

  #chunkFor(i: number, attempt: number): number {
    const { people, chunks } = this.site
    const home = people.chunk[i]
    const side = attempt < TRIES.atHome ? 4 : attempt % 9
    const chunk = chunks.at(chunks.column[home] + (side % 3) - 1, chunks.row[home] + ((side / 3) | 0) - 1)
    return chunk < 0 ? home : chunk
  }

  /** The first clear spot that is tried, out of plain view if need be. Failing that, the best of them. */
  #findSpot(i: number, hidden: boolean): void {
    const { people, grid } = this.site
    const first = people.beat[i]
    let best = 0
    let most = -Infinity
    for (let attempt = 0; attempt < TRIES.all; attempt++) {
      this.#tryOut(i, first, attempt)
      const solid = Math.min(this.contacts.clearance(i) - CLEAR.solid, 0)
      const seen = hidden ? Math.min(this.#fromFocus(i) - PLAIN_VIEW - ABREAST, 0) : 0
      const score = 1000 * solid + seen - (grid.anyone(people.x[i], people.z[i], CLEAR.people) ? 0.1 : 0)
      if (score > most) best = attempt
      most = Math.max(most, score)
      if (score === 0) break
    }
    this.#tryOut(i, first, best)
    people.beat[i] += 2 * TRIES.all
  }

  #tryOut(i: number, first: number, attempt: number): void {
    const { people, chunks, network, mood } = this.site
    const key = people.key[i]
    const piece = chunks.pick(this.#chunkFor(i, attempt), key, first + attempt)
    const share = 2 * draw(key, STREAM.spot, first + attempt)
    const leg = (people.leg[i] = 2 * piece + (share | 0))
    const along = (share % 1) * network.length[piece]
    const right = network.room[piece] * (attempt < 2 ? people.lane[i] : 2 * draw(key, STREAM.lane, -attempt) - 1)
    const dirX = (people.wishX[i] = network.dirX[leg])
    const dirZ = (people.wishZ[i] = network.dirZ[leg])
    people.x[i] = network.cornerX[network.start[leg]] + dirX * along - dirZ * right
    people.z[i] = network.cornerZ[network.start[leg]] + dirZ * along + dirX * right
    people.heading[i] = headingOf(dirX, dirZ)
    people.wantX[i] = people.vx[i] = dirX * people.pace[i] * mood.haste
    people.wantZ[i] = people.vz[i] = dirZ * people.pace[i] * mood.haste
  }

  /** On their left, or failing that on their right, behind them or ahead. */
  #beside(i: number, other: number): void {
    const { people, network } = this.site
    people.stage[other] = STAGE.follow
    people.leg[other] = people.leg[i]
    people.heading[other] = people.heading[i]
    people.fade[other] = people.fade[i]
    people.fading[other] = DISSOLVE
    people.aimX[other] = NaN
    people.wantX[other] = people.vx[other] = people.vx[i]
    people.wantZ[other] = people.vz[other] = people.vz[i]
    const frontX = (people.wishX[other] = people.wishX[i])
    const frontZ = (people.wishZ[other] = people.wishZ[i])
    for (let side = 0; side < 4; side++) {
      const step = side & 1 ? -ABREAST : ABREAST
      const x = (people.x[other] = people.x[i] + (side < 2 ? frontZ : -frontX) * step)
      const z = (people.z[other] = people.z[i] - (side < 2 ? frontX : frontZ) * step)
      if (network.within(people.leg[i] >> 1, x, z) === 0 && this.contacts.clearance(other) > CLEAR.solid) return
    }
    people.x[other] = people.x[i]
    people.z[other] = people.z[i]
  }

  #indoors(i: number, place: number, stay: number): void {
    const { people } = this.site
    people.purpose[i] = PURPOSE.visit
    people.subject[i] = place
    people.stay[i] = stay
    people.fade[i] = 1
    this.errands.doorway.put(i)
  }

  /** Has someone decide, and skips to the middle of whatever they chose. */
  #catchUp(i: number): void {
    const { people, network } = this.site
    if (network.crossing[people.leg[i] >> 1]) return
    const odometer = people.odometer[i]
    this.mind.decide(i)
    people.odometer[i] = odometer
    if (people.purpose[i] === PURPOSE.none) return
    if (people.target[i] >= 0) people.leg[i] = 2 * people.target[i]
    if (people.stage[i] === STAGE.walk) this.errands.approach(i)
    const share = lerp(0.1, 1, draw(people.key[i], STREAM.phase, people.beat[i]))
    people.stay[i] *= people.purpose[i] === PURPOSE.visit ? 1 : share
    this.#skip(i)
    if (people.partner[i] < 0) return
    people.stay[people.partner[i]] = people.stay[i]
    this.#skip(people.partner[i])
  }

  #skip(i: number): void {
    const { people, barriers } = this.site
    const purpose = people.purpose[i]
    if (purpose === PURPOSE.visit) return this.errands.doorway.put(i)
    const fromX = people.x[i]
    const fromZ = people.z[i]
    people.x[i] = people.spotX[i]
    people.z[i] = people.spotZ[i]
    const walled = barriers.between(fromX, fromZ, people.x[i], people.z[i])
    if (purpose !== PURPOSE.seat && (walled || this.contacts.clearance(i) < CLEAR.solid)) {
      people.x[i] = fromX
      people.z[i] = fromZ
      return this.#stayPut(i)
    }
    people.heading[i] = people.face[i]
    people.vx[i] = people.vz[i] = 0
    this.errands.arrive(i)
    if (purpose !== PURPOSE.seat) return
    people.x[i] = people.goalX[i]
    people.z[i] = people.goalZ[i]
    this.errands.hold(i, STAGE.sit, people.stay[i])
  }

  #stayPut(i: number): void {
    this.errands.way.findWalk(i)
    this.errands.resume(i)
  }
}
