import { clamp } from '../../base/math.js'
import { balanceAppeal, STRAIGHT_ON } from './appeal.js'
import { Blockages } from './blockages.js'
import { draw, STREAM } from './chance.js'
import { CHUNK } from './chunks.js'
import { STAGE } from './people.js'
import type { Site } from './site.js'
import { lengthOf } from './units.js'

/** Metres between two who walk side by side. */
export const ABREAST = 0.62
/** Whole metres: no limit to a route. */
export const ANY_WAY = 2 ** 30
/** The share who keep to the right. */
const KEEP_RIGHT = 0.85
/** Metres before a corner at which the turn begins: the least, the most, and for each metre of room. */
const TURN_IN = { least: 0.45, most: 2.5, perRoom: 0.6 } as const
/** Metres of detour that people accept so as not to turn round. */
const ABOUT_TURN = 4
/** How strongly a turn is drawn straight on and toward the aim: in a street, on open ground, and when bent on leaving. */
const LEANING = {
  street: { straight: 1.5, toward: 1.7 },
  open: { straight: STRAIGHT_ON, toward: 0 },
  bent: { straight: 0.5, toward: 6 },
} as const
/** What is left of a leg's odds if it is a dead end, a second crossing in a row, or on open ground runs into an obstacle. */
const DEAD_END = 0.15
const RECROSSING = 0.5
const BLOCKED = 1e-4
/** Metres from an aim at which it is reached, and from the middle of their chunk at which they turn back. */
const AIM_REACH = 14
const TETHER = 120
/** The odds at each corner of a new aim, so that one that cannot be reached is not kept. */
const FICKLE = 0.04
/** Metres from a walk within which someone who has strayed finds it again. */
const LOST_REACH = 60

/** Takes people along the walks: which leg comes next, and which point of its corner their lane passes through. */
export class Wayfinder {
  /** The odds of each leg, before its direction counts. */
  readonly #appeal: Float32Array
  readonly #blockages: Blockages | null

  constructor(private readonly site: Site) {
    const { network, fenced } = site
    this.#blockages = fenced ? null : new Blockages(site)
    this.#appeal = fenced
      ? Float32Array.from(network.start, (_, leg) => network.bustle[leg >> 1] + 1e-3)
      : balanceAppeal(network)
  }

  pickLane(i: number): void {
    const { key, beat, lane } = this.site.people
    const share = draw(key[i], STREAM.lane, beat[i]++)
    lane[i] = share < KEEP_RIGHT ? share / KEEP_RIGHT : (KEEP_RIGHT - share) / (1 - KEEP_RIGHT)
  }

  /** Sets someone walking a leg, toward their target if they have one. */
  take(i: number, leg: number): void {
    const { people, network, router } = this.site
    const piece = leg >> 1
    const target = people.target[i]
    people.stage[i] = STAGE.walk
    people.leg[i] = leg
    if (piece === target) {
      network.within(piece, people.spotX[i], people.spotZ[i])
      people.nextLeg[i] = -1
      people.goalX[i] = network.x
      people.goalZ[i] = network.z
      return this.beeline(i, 1)
    }
    const routed = target < 0 ? -1 : router.toward(network.start[leg ^ 1], target, ANY_WAY)
    people.nextLeg[i] = routed < 0 ? this.#choose(i, leg) : routed
    this.#gate(i)
  }

  /** Heads straight for the goal, until within some metres of it. */
  beeline(i: number, reach: number): void {
    const { people } = this.site
    people.dirX[i] = people.dirZ[i] = 0
    people.reach[i] = reach
    people.left[i] = Infinity
  }

  /** Turns toward a piece if it is within some whole metres by the walks, and says whether it is. */
  route(i: number, target: number, limit: number): boolean {
    const { people, network, router } = this.site
    const leg = people.leg[i]
    let best = leg >> 1 === target ? leg : -1
    let least = limit
    for (let turn = 0; turn < 2 && leg >> 1 !== target; turn++) {
      const corner = network.start[leg ^ turn ^ 1]
      if (router.toward(corner, target, limit) < 0) continue
      const toCorner = lengthOf(network.cornerX[corner] - people.x[i], network.cornerZ[corner] - people.z[i])
      const distance = router.distance + toCorner + turn * ABOUT_TURN
      if (distance >= least) continue
      best = leg ^ turn
      least = distance
    }
    if (best < 0) return false
    people.target[i] = target
    this.take(i, best)
    return true
  }

  /** Walks on along their piece, whichever way leads to their aim, or with none the way that they face. */
  setOff(i: number): void {
    const { people, network } = this.site
    const leg = people.leg[i]
    const aimless = Number.isNaN(people.aimX[i])
    const toX = aimless ? -Math.sin(people.heading[i]) : people.aimX[i] - people.x[i]
    const toZ = aimless ? -Math.cos(people.heading[i]) : people.aimZ[i] - people.z[i]
    this.take(i, toX * network.dirX[leg] + toZ * network.dirZ[leg] < 0 ? leg ^ 1 : leg)
  }

  /** Makes the nearest piece theirs. */
  findWalk(i: number): void {
    const { people, network, barriers } = this.site
    const piece = network.nearest(people.x[i], people.z[i], LOST_REACH, barriers)
    if (piece >= 0) people.leg[i] = 2 * piece
  }

  /** Aims at a walk of their own chunk or the next, with odds that keep each chunk as full as it should be. */
  pickAim(i: number): void {
    const { people, chunks, network, fenced } = this.site
    people.aimX[i] = NaN
    if (!fenced) return
    const home = people.chunk[i]
    const key = people.key[i]
    const side = (draw(key, STREAM.aim, people.beat[i]++) * 9) | 0
    const other = chunks.at(chunks.column[home] + (side % 3) - 1, chunks.row[home] + ((side / 3) | 0) - 1)
    const odds =
      other < 0
        ? 0
        : (chunks.sizeOf(other) * this.site.shareOf(other)) / (chunks.sizeOf(home) * this.site.shareOf(home))
    const chunk = draw(key, STREAM.aim, people.beat[i]++) < odds * odds ? other : home
    const corner = network.start[2 * chunks.pick(chunk, key, people.beat[i])]
    people.aimX[i] = network.cornerX[corner]
    people.aimZ[i] = network.cornerZ[corner]
  }

  #choose(i: number, leg: number): number {
    const { people, network, chunks, fenced } = this.site
    const { firstExit, exits, dirX, dirZ, start } = network
    const corner = start[leg ^ 1]
    const x = network.cornerX[corner]
    const z = network.cornerZ[corner]
    const roll = draw(people.key[i], STREAM.turn, people.beat[i]++)
    const bent = people.leaving[i] >= 0 || people.runUntil[i] > people.tick
    if (!bent && !(lengthOf(people.aimX[i] - x, people.aimZ[i] - z) > AIM_REACH && roll > FICKLE)) this.pickAim(i)
    const fromHomeX = x - (chunks.column[people.chunk[i]] + 0.5) * CHUNK
    const fromHomeZ = z - (chunks.row[people.chunk[i]] + 0.5) * CHUNK
    // Only in the middle of a long street: at a junction, their aim brings them back.
    const strayed = fenced && !bent && !people.holds[i] && lengthOf(fromHomeX, fromHomeZ) > TETHER
    if (strayed && fromHomeX * dirX[leg] + fromHomeZ * dirZ[leg] > TETHER / 2) return leg ^ 1

    const distance = lengthOf(people.aimX[i] - x, people.aimZ[i] - z)
    const aimX = (people.aimX[i] - x) / distance || 0
    const aimZ = (people.aimZ[i] - z) / distance || 0
    const leaning = bent ? LEANING.bent : fenced ? LEANING.street : LEANING.open
    let best = leg ^ 1
    let total = 0
    for (let k = firstExit[corner]; k < firstExit[corner + 1]; k++) {
      const exit = exits[k]
      if (exit === (leg ^ 1)) continue
      const straight = dirX[exit] * dirX[leg] + dirZ[exit] * dirZ[leg]
      const toward = dirX[exit] * aimX + dirZ[exit] * aimZ
      const end = start[exit ^ 1]
      let odds = this.#appeal[exit] * Math.exp(straight * leaning.straight + toward * leaning.toward)
      if (firstExit[end + 1] - firstExit[end] === 1) odds *= DEAD_END
      if (network.crossing[exit >> 1] && network.crossing[leg >> 1]) odds *= RECROSSING
      if (this.#blockages?.has(exit >> 1)) odds *= BLOCKED
      total += odds
      if (draw(people.key[i], STREAM.turn, people.beat[i]++) * total < odds) best = exit
    }
    return best
  }

  /** Makes the goal the point where their lanes on this leg and the next meet, within the width of both. */
  #gate(i: number): void {
    const { people, network } = this.site
    const { dirX, dirZ } = network
    const leg = people.leg[i]
    const next = people.nextLeg[i]
    const corner = network.start[next]
    const room = Math.min(network.room[leg >> 1], network.room[next >> 1])
    const beside = people.partner[i] >= 0 ? ABREAST / 2 : 0
    const offset = Math.min(people.lane[i] * Math.max(room - beside, 0) + beside, room)
    const sumX = next === (leg ^ 1) ? dirX[leg] : dirX[leg] + dirX[next]
    const sumZ = next === (leg ^ 1) ? dirZ[leg] : dirZ[leg] + dirZ[next]
    const sum = lengthOf(sumX, sumZ) + 1e-9
    const mitre = clamp((2 * offset) / sum, -room, room) / sum
    people.goalX[i] = network.cornerX[corner] - sumZ * mitre
    people.goalZ[i] = network.cornerZ[corner] + sumX * mitre
    this.#blockages?.clearGoal(i)

    network.within(leg >> 1, people.x[i], people.z[i])
    const toX = people.goalX[i] - network.x
    const toZ = people.goalZ[i] - network.z
    const ahead = toX * dirX[leg] + toZ * dirZ[leg] > 0
    const distance = lengthOf(toX, toZ)
    people.dirX[i] = ahead ? toX / distance : dirX[leg]
    people.dirZ[i] = ahead ? toZ / distance : dirZ[leg]
    people.reach[i] = Math.min(TURN_IN.least + room * TURN_IN.perRoom, TURN_IN.most)
    people.left[i] = Infinity
  }
}
