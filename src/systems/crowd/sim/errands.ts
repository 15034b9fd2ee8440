import { CAST_HEIGHT } from '../../cast/skeleton.js'
import { draw, STREAM } from './chance.js'
import { Doorway } from './doorway.js'
import { CLIP, DOING, PURPOSE, STAGE } from './people.js'
import { SEAT_FRONT, seatedHeight } from './seats.js'
import type { Site } from './site.js'
import { lengthOf, ticks } from './units.js'
import { Wayfinder } from './wayfinder.js'

/** As in the cast's clips: seconds to sit down and stand up, and metres from the feet back to the hips when seated. */
export const SITTING = { down: 2, up: 1.9, offset: 0.38 } as const
/** Ticks between checks of progress, the metres that count as some, and the checks without any before giving up. */
const PROGRESS = { every: 75, metres: 0.25, patience: 3 } as const
/** Metres from a spot at which they are there, and at which they make do if they are held up. */
const REACH = { spot: 0.2, door: 0.45, walk: 0.4, makeDo: 1.2, crowd: 6 } as const
/** Metres: from their spot to each of a pair, and apart at which a pair have lost each other. */
const PAIR = { beside: 0.42, lost: 4.5 } as const
/** Radians that a pair turn toward each other when they pause, and at a window. */
const TOWARD = { pause: 1.35, window: 0.6 } as const
/** Metres from an alarm of the point that they run for. */
const FLIGHT = 200

/** What becomes of someone when they get where they were going, or their time is up. */
export class Errands {
  readonly way: Wayfinder
  readonly doorway: Doorway
  /** How many are at each attraction, or on the way. */
  readonly gathered: number[] = []

  constructor(private readonly site: Site) {
    this.way = new Wayfinder(site)
    this.doorway = new Doorway(site, this.way)
  }

  /** Sends someone and their partner to the spot that is set, from a piece within some whole metres, or with −1 straight. */
  begin(i: number, purpose: number, subject: number, piece: number, limit: number): boolean {
    const { people } = this.site
    if (piece >= 0 && !this.way.route(i, piece, limit)) return false
    // A partner who is still at something else keeps that.
    if (people.partner[i] >= 0 && people.stage[people.partner[i]] !== STAGE.follow) this.split(i)
    this.#claim(i, purpose, subject)
    if (people.partner[i] >= 0)
      this.#claim(people.partner[i], purpose, purpose === PURPOSE.seat ? subject ^ 1 : subject)
    if (piece < 0) this.approach(i)
    return true
  }

  arrive(i: number): void {
    const { people } = this.site
    const stage = people.stage[i]
    people.stuck[i] = 0
    if (stage === STAGE.walk && people.nextLeg[i] >= 0) this.way.take(i, people.nextLeg[i])
    else if (stage === STAGE.walk) this.approach(i)
    else if (stage === STAGE.approach) this.#act(i)
    else if (stage === STAGE.rejoin) this.#walkOn(i)
    else if (stage === STAGE.enter) this.doorway.hide(i)
    else if (stage === STAGE.settle) this.hold(i, STAGE.sitDown, ticks(SITTING.down))
    else this.resume(i)
  }

  expire(i: number): void {
    const { people } = this.site
    const stage = people.stage[i]
    if (stage <= STAGE.rejoin) this.#checkProgress(i)
    else if (stage === STAGE.sitDown) this.hold(i, STAGE.sit, people.runUntil[i] > people.tick ? 0 : people.stay[i])
    else if (stage === STAGE.sit) this.hold(i, STAGE.standUp, ticks(SITTING.up))
    else if (stage <= STAGE.stand || stage === STAGE.standUp) this.resume(i)
  }

  /** Keeps someone where they are for some ticks. */
  hold(i: number, stage: number, duration: number): void {
    const { people } = this.site
    people.stage[i] = stage
    people.until[i] = people.tick + duration
    people.doing[i] = stage === STAGE.stand ? people.role[i] : DOING.sitting
  }

  /** Gives up what someone had claimed. */
  drop(i: number): void {
    const { people, seats } = this.site
    if (people.purpose[i] === PURPOSE.seat) seats.taken[people.subject[i]] = 0
    if (people.purpose[i] === PURPOSE.watch) this.gathered[people.subject[i]]--
    people.purpose[i] = PURPOSE.none
    people.target[i] = -1
    const partner = people.partner[i]
    if (partner >= 0 && people.stage[partner] === STAGE.follow && !people.follows[i]) this.drop(partner)
  }

  /** Back to the walks, or away from an alarm. */
  resume(i: number): void {
    const { people, network, fenced } = this.site
    const running = people.runUntil[i] > people.tick
    if (people.stage[i] === STAGE.flee) this.way.findWalk(i)
    this.drop(i)
    people.doing[i] = running ? DOING.fleeing : DOING.walking
    people.stage[i] = running && !fenced ? STAGE.flee : STAGE.rejoin
    people.until[i] = people.stage[i] === STAGE.flee ? people.runUntil[i] : people.tick + PROGRESS.every
    people.stuck[i] = 0
    this.way.beeline(i, REACH.walk)
    if (running) {
      const awayX = people.x[i] - people.alarmX[i] + 1e-3
      const awayZ = people.z[i] - people.alarmZ[i]
      const scale = FLIGHT / lengthOf(awayX, awayZ)
      people.goalX[i] = people.aimX[i] = people.x[i] + awayX * scale
      people.goalZ[i] = people.aimZ[i] = people.z[i] + awayZ * scale
      if (!fenced) return
    } else if (people.leaving[i] < 0 && !fenced) people.aimX[i] = NaN
    if (network.within(people.leg[i] >> 1, people.x[i], people.z[i]) < REACH.walk) return this.#walkOn(i)
    people.goalX[i] = network.x
    people.goalZ[i] = network.z
  }

  /** Ends a pair. Whichever was following finds its own way. */
  split(i: number): void {
    const { people } = this.site
    const follower = people.follows[i] ? i : people.partner[i]
    people.part(i)
    if (follower < 0 || people.stage[follower] !== STAGE.follow) return
    this.way.findWalk(follower)
    this.resume(follower)
  }

  /** Leaves the walk for the spot, with their partner beside them. */
  approach(i: number): void {
    const { people, seats, doors } = this.site
    const purpose = people.purpose[i]
    const other = people.partner[i]
    if (other >= 0 && people.stage[other] === STAGE.follow) {
      const subject = people.subject[other]
      const rightX = Math.cos(people.face[i])
      const rightZ = -Math.sin(people.face[i])
      const side = (people.x[i] - people.x[other]) * rightX + (people.z[i] - people.z[other]) * rightZ < 0 ? -1 : 1
      people.face[other] = people.face[i]
      people.stay[other] = people.stay[i]
      people.act[other] = people.act[i]
      people.role[other] = people.role[i]
      people.leg[other] = people.leg[i]
      if (purpose === PURPOSE.seat) {
        people.spotX[other] = seats.x[subject] + rightZ * SEAT_FRONT
        people.spotZ[other] = seats.z[subject] - rightX * SEAT_FRONT
      } else if (purpose === PURPOSE.visit) {
        people.spotX[other] = people.spotX[i] + doors.outX[subject] * PAIR.beside
        people.spotZ[other] = people.spotZ[i] + doors.outZ[subject] * PAIR.beside
      } else this.#standTogether(i, other, side)
      this.#goToSpot(other)
    } else this.split(i)
    this.#goToSpot(i)
  }

  #standTogether(i: number, other: number, side: number): void {
    const { people } = this.site
    const byX = Math.cos(people.face[i]) * side * PAIR.beside
    const byZ = -Math.sin(people.face[i]) * side * PAIR.beside
    people.spotX[other] = people.spotX[i] - byX
    people.spotZ[other] = people.spotZ[i] - byZ
    people.spotX[i] += byX
    people.spotZ[i] += byZ
    if (people.purpose[i] === PURPOSE.watch || people.role[i] > DOING.fleeing) return
    const toward = side * (people.purpose[i] === PURPOSE.window ? TOWARD.window : TOWARD.pause)
    people.face[i] += toward
    people.face[other] -= toward
    people.role[other] = DOING.talking
    people.act[other] = CLIP.talk
    if (people.role[i] === DOING.looking) return
    people.role[i] = DOING.talking
    if (draw(people.key[i], STREAM.company, people.beat[i]) < 0.5) people.act[i] = CLIP.talk
  }

  #goToSpot(i: number): void {
    const { people } = this.site
    people.stage[i] = STAGE.approach
    people.goalX[i] = people.spotX[i]
    people.goalZ[i] = people.spotZ[i]
    this.way.beeline(i, people.purpose[i] === PURPOSE.visit ? REACH.door : REACH.spot)
  }

  #claim(i: number, purpose: number, subject: number): void {
    const { people, seats } = this.site
    people.purpose[i] = purpose
    people.subject[i] = subject
    if (purpose === PURPOSE.seat) seats.taken[subject] = 1
    if (purpose === PURPOSE.watch) this.gathered[subject]++
  }

  #act(i: number): void {
    const { people, seats, doors } = this.site
    const purpose = people.purpose[i]
    const subject = people.subject[i]
    // At a gig they go in one at a time, and give up if the door stays busy.
    if (purpose === PURPOSE.visit && doors.booked[subject] && doors.busyUntil[subject] > people.tick) return
    if (purpose === PURPOSE.visit) return doors.isOpen(subject) ? this.doorway.enter(i) : this.resume(i)
    if (purpose !== PURPOSE.seat) return this.hold(i, STAGE.stand, people.stay[i])
    const offset = (SITTING.offset * seatedHeight(people.height[i])) / CAST_HEIGHT
    people.stage[i] = STAGE.settle
    people.goalX[i] = seats.x[subject] - Math.sin(seats.facing[subject]) * offset
    people.goalZ[i] = seats.z[subject] - Math.cos(seats.facing[subject]) * offset
  }

  #walkOn(i: number): void {
    const { people } = this.site
    if (people.follows[i]) people.stage[i] = STAGE.follow
    else this.way.setOff(i)
  }

  #checkProgress(i: number): void {
    const { people } = this.site
    const stage = people.stage[i]
    const partner = people.partner[i]
    people.until[i] = people.tick + PROGRESS.every
    if (people.doing[i] === DOING.fleeing && people.runUntil[i] <= people.tick) {
      people.doing[i] = DOING.walking
      this.way.pickAim(i)
    }
    const apart = partner < 0 ? 0 : lengthOf(people.x[partner] - people.x[i], people.z[partner] - people.z[i])
    if (stage === STAGE.follow) return apart > PAIR.lost ? this.split(i) : undefined
    const left = lengthOf(people.goalX[i] - people.x[i], people.goalZ[i] - people.z[i])
    const advanced = left < people.left[i] - PROGRESS.metres
    if (advanced) people.left[i] = left
    people.stuck[i] = advanced ? 0 : people.stuck[i] + 1
    if (advanced) return
    const purpose = people.purpose[i]
    const enough = purpose === PURPOSE.watch ? REACH.crowd : purpose === PURPOSE.seat ? REACH.door : REACH.makeDo
    if (left < enough && (stage !== STAGE.approach || purpose !== PURPOSE.visit)) return this.arrive(i)
    if (people.stuck[i] < PROGRESS.patience * (people.holds[i] ? 2 : 1)) return
    if (apart > PAIR.lost / 3) return this.split(i)
    this.way.pickLane(i)
    this.way.pickAim(i)
    if (stage === STAGE.walk) {
      this.drop(i)
      people.stuck[i] = 0
      return this.way.take(i, people.leg[i] ^ 1)
    }
    this.way.findWalk(i)
    this.resume(i)
    if (stage === STAGE.rejoin) this.#walkOn(i)
  }
}
