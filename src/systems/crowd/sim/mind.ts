import { clamp, headingOf, lerp } from '../../base/math.js'
import { draw, STREAM, streamOf } from './chance.js'
import { HOME_REACH } from './doors.js'
import { stayOf } from './doorway.js'
import type { Errands } from './errands.js'
import type { CheckedBehaviour } from './options.js'
import { CLIP, DOING, PURPOSE } from './people.js'
import type { Repertoire } from './repertoire.js'
import { SEAT_FRONT } from './seats.js'
import type { Site } from './site.js'
import { ACTIVITIES } from './types.js'
import { lengthOf, ticks } from './units.js'
import type { Venue } from './venue.js'
import { ANY_WAY } from './wayfinder.js'

/** Metres between decisions. */
const INTERVAL = { least: 7, most: 13 } as const
/** The odds at a decision, for middling habits: of turning in, of stopping, and of stopping by a window. */
const ODDS = { visit: 0.09, stop: 0.09, window: 0.17 } as const
/** What full rain multiplies those by. */
const IN_RAIN = { visit: 1.6, stop: 0.4 } as const
/** At a stop, the share who sit if a seat is free, and the share of the rest who look around. */
const SIT = 0.35
const LOOK_AROUND = 0.4
/** Seconds. */
const STOP = { least: 4, most: 12 } as const
const SEATED = { least: 15, most: 50 } as const
/** A pair stop for this many times as long. */
const CHAT = 1.6
/** Whole metres by the walks to a door, a seat and a window. */
const ROUTE = { door: 36, seat: 22, window: 14 } as const
/** Metres: out from a window, clear of its door, ahead of someone who stops, and free round a spot. */
const SPOT = { out: 0.65, fromDoor: 1.3, ahead: 1.2, free: 0.7 } as const
/** Metres of room up to which those who stop step to the edge of a walk. */
const NARROW = 1.6

/** What a walker decides about every 10 m. */
export class Mind {
  /** Those where a gig is on. */
  readonly venues: Venue[] = []
  readonly #streams: number[]
  readonly #clips: number[]

  constructor(
    private readonly site: Site,
    private readonly errands: Errands,
    private readonly behaviours: readonly CheckedBehaviour[],
    repertoire: Repertoire,
  ) {
    this.#streams = behaviours.map(({ name }) => streamOf(name))
    this.#clips = behaviours.map(({ clip }) => repertoire.numberOf(clip))
  }

  decide(i: number): void {
    const { people, mood, doors } = this.site
    const key = people.key[i]
    const beat = ++people.beat[i]
    people.odometer[i] = lerp(INTERVAL.least, INTERVAL.most, draw(key, STREAM.interval, beat))
    for (let k = 0; k < this.venues.length; k++) if (this.venues[k].tempt(i)) return
    const visiting = ODDS.visit * (0.5 + draw(key, STREAM.visiting, 0)) * lerp(1, IN_RAIN.visit, mood.wet)
    if (draw(key, STREAM.visit, beat) < visiting && this.visit(i, false)) return
    const ease = 1 - mood.fear
    const window = doors.windowBy(people, i)
    for (let k = 0; k < this.behaviours.length; k++)
      if (draw(key, this.#streams[k], 2 * beat) < this.behaviours[k].chance * ease && this.#behave(i, k, window)) return
    const lingering = (0.5 + draw(key, STREAM.lingering, 0)) * lerp(1, IN_RAIN.stop, mood.wet) * ease
    if (draw(key, STREAM.stop, beat) < (window < 0 ? ODDS.stop : ODDS.window) * lingering) this.#stop(i, window)
  }

  /** Turns in at a place nearby, and says whether there is one. */
  visit(i: number, goingHome: boolean): boolean {
    const { people, doors } = this.site
    const place = doors.choose(people, i, goingHome)
    if (place < 0) return false
    return this.#venueAt(place)?.divert(i) || this.visitPlace(i, place, goingHome ? 2 * HOME_REACH : ROUTE.door)
  }

  /** Goes to a place from any distance, and by its queue if it has one. */
  call(i: number, place: number): boolean {
    return this.#venueAt(place)?.invite(i) || this.visitPlace(i, place, ANY_WAY)
  }

  visitPlace(i: number, place: number, limit: number): boolean {
    const { people, doors } = this.site
    people.spotX[i] = doors.matX[place]
    people.spotZ[i] = doors.matZ[place]
    people.stay[i] = ticks(stayOf(draw(people.key[i], STREAM.stay, people.beat[i])))
    return this.errands.begin(i, PURPOSE.visit, place, doors.piece[place], limit)
  }

  #venueAt(place: number): Venue | null {
    for (let k = 0; k < this.venues.length; k++) if (this.venues[k].place === place) return this.venues[k]
    return null
  }

  #stop(i: number, window: number): void {
    const { people } = this.site
    const key = people.key[i]
    const beat = people.beat[i]
    if (draw(key, STREAM.sit, beat) < SIT && this.#sit(i)) return
    const looks = draw(key, STREAM.lookAround, beat) < LOOK_AROUND
    const seconds = lerp(STOP.least, STOP.most, draw(key, STREAM.stay, beat))
    people.stay[i] = ticks(people.partner[i] < 0 ? seconds : seconds * CHAT)
    people.act[i] = looks ? CLIP.lookAround : CLIP.idle
    people.role[i] = looks ? DOING.looking : DOING.browsing
    if (window >= 0 && this.#browse(i, window)) return
    if (!looks) people.role[i] = DOING.standing
    this.#pause(i)
  }

  #behave(i: number, k: number, window: number): boolean {
    const { people, doors } = this.site
    const { where, duration } = this.behaviours[k]
    people.stay[i] = ticks(
      lerp(duration[0], duration[1], draw(people.key[i], this.#streams[k], 2 * people.beat[i] + 1)),
    )
    people.act[i] = this.#clips[k]
    people.role[i] = ACTIVITIES.length + k
    if (typeof where === 'object') {
      if (lengthOf(people.x[i] - where.at[0], people.z[i] - where.at[1]) > where.reach) return false
    } else if (where !== 'anywhere')
      return window >= 0 && (where === 'window' || where === doors.places[window].kind) && this.#browse(i, window)
    this.#pause(i)
    return true
  }

  #sit(i: number): boolean {
    const { people, seats } = this.site
    const seat = seats.freeBy(people, i)
    if (seat < 0) return false
    people.face[i] = seats.facing[seat]
    people.spotX[i] = seats.x[seat] - Math.sin(seats.facing[seat]) * SEAT_FRONT
    people.spotZ[i] = seats.z[seat] - Math.cos(seats.facing[seat]) * SEAT_FRONT
    people.stay[i] = ticks(lerp(SEATED.least, SEATED.most, draw(people.key[i], STREAM.stay, people.beat[i])))
    return this.errands.begin(i, PURPOSE.seat, seat, seats.piece[seat], ROUTE.seat)
  }

  #browse(i: number, place: number): boolean {
    const { people, doors } = this.site
    if (doors.booked[place]) return false
    const outX = doors.outX[place]
    const outZ = doors.outZ[place]
    const aheadX = people.x[i] + people.wishX[i] * 2 * SPOT.ahead - doors.x[place]
    const aheadZ = people.z[i] + people.wishZ[i] * 2 * SPOT.ahead - doors.z[place]
    const along = aheadX * outZ - aheadZ * outX
    const furthest = Math.max(doors.places[place].frontage / 2 - SPOT.out, SPOT.fromDoor)
    const aside = (along < 0 ? -1 : 1) * clamp(Math.abs(along), SPOT.fromDoor, furthest)
    people.spotX[i] = doors.x[place] + outX * SPOT.out + outZ * aside
    people.spotZ[i] = doors.z[place] + outZ * SPOT.out - outX * aside
    people.face[i] = headingOf(-outX, -outZ)
    return this.#isFree(i) && this.errands.begin(i, PURPOSE.window, place, doors.piece[place], ROUTE.window)
  }

  /** Stops a little way on, out of the stream where a walk is narrow. */
  #pause(i: number): void {
    const { people, network, fenced } = this.site
    const leg = people.leg[i]
    const aside = fenced && network.room[leg >> 1] < NARROW ? (people.lane[i] < 0 ? -NARROW : NARROW) : 0
    const x = people.x[i] + people.wishX[i] * SPOT.ahead - network.dirZ[leg] * aside
    const z = people.z[i] + people.wishZ[i] * SPOT.ahead + network.dirX[leg] * aside
    network.within(leg >> 1, x, z)
    people.spotX[i] = fenced ? network.x : x
    people.spotZ[i] = fenced ? network.z : z
    if (!this.#isFree(i)) {
      people.spotX[i] = people.x[i]
      people.spotZ[i] = people.z[i]
    }
    // A pair stand to each side of the way that they face, so on a pavement they face across it.
    const across = people.partner[i] >= 0 && aside !== 0
    people.face[i] = across ? headingOf(network.dirZ[leg] * aside, -network.dirX[leg] * aside) : people.heading[i]
    this.errands.way.pickLane(i)
    this.errands.begin(i, PURPOSE.pause, -1, -1, 0)
  }

  #isFree(i: number): boolean {
    const { people, grid, barriers } = this.site
    const x = people.spotX[i]
    const z = people.spotZ[i]
    return barriers.clearance(x, z) > SPOT.free / 2.5 && !grid.anyone(x, z, SPOT.free)
  }
}
