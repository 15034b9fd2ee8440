import { worldX, worldZ, type Mark } from '../../base/frame.js'
import { lerp, smoothstep } from '../../base/math.js'
import type { Poses } from '../../figures/poses.js'
import { strangerOf } from '../../figures/stranger.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { Room } from '../../world/room.js'
import type { Guest } from '../../world/townspeople.js'
import type { WorldHandle } from '../../world/world.js'
import type { GigContext } from '../context.js'
import type { Floor, Seat } from './floor.js'
import { ELBOW_ROOM, Jostle } from './jostle.js'
import { Moves } from './moves.js'
import { Patron } from './patron.js'

/** Just inside the threshold, where the street hands people over and takes them back. */
const DOOR: Mark = { x: 0, z: 0.5, heading: Math.PI }
/** Metres inside the front wall at which people turn toward their places. */
const MAT = 0.7
/** Metres from the door over which someone who is not of the street dissolves. */
const DISSOLVE = 0.7
/** Seconds between people who come in or set off at opening and closing. */
const SPACING = 1.1
/** Seconds after which someone who is held up is taken to have got there. */
const PATIENCE = 15

/** The slots of `Poses` that a room needs: those who come and those who go may all be on their feet at once. */
export const figuresFor = (room: Room): number => 2 * room.marks.watch.length + 4

/** An audience in a room. Guests from the street have the front places, and generated people the rest. */
export class House implements Floor {
  readonly moves: Moves
  /** Hears of a guest who has reached the door on the way out, or for whom there is no place. */
  onLeft: (id: string) => void = () => {}
  /** Takes a generated person on from the door. With `null` there is no street, and they dissolve there. */
  onStranger: ((who: Guest) => void) | null = null
  /** Whose each place is. */
  readonly #holders: (Patron | null)[] = []
  /** Guests with a place, in the order that they came. */
  readonly #guests: Patron[] = []
  readonly #outside: Patron[] = []
  readonly #inside: Patron[] = []
  readonly #figures: (Patron | null)[]
  readonly #jostle: Jostle
  readonly #mat: { x: number; z: number }
  /** Seconds until the next generated person may come, or anyone be sent home. */
  #pause = 0
  #nextFigure = 0
  #begun = false

  constructor(
    private readonly world: WorldHandle,
    private readonly gig: GigContext,
    private readonly room: Room,
    seed: number,
    readonly poses: Poses,
  ) {
    this.moves = new Moves(poses.capacity, seed)
    this.#figures = Array.from({ length: poses.capacity }, () => null)
    this.#jostle = new Jostle(world.scope, room)
    this.#mat = { x: 0, z: room.minZ + MAT }
  }

  get size(): number {
    return this.#holders.length
  }

  resize(wanted: number): void {
    const size = Math.min(wanted, this.room.marks.watch.length)
    for (let slot = size; slot < this.size; slot++) this.#vacate(slot, true)
    for (let slot = this.size; slot < size; slot++) {
      this.#holders.push(null)
      if (this.gig.on) this.#generate(slot, true)
    }
    this.#holders.length = size
  }

  /** Gives a guest the best place that no guest has, or else that of the one who has been here longest. */
  seat(who: Guest, atOnce: boolean): void {
    if (this.#guests.some((other) => other.who.id === who.id)) return
    if (this.size === 0) return this.onLeft(who.id)
    const open = this.#holders.findIndex((holder) => !holder?.guest)
    const slot = open >= 0 ? open : this.#guests[0].slot!
    this.#vacate(slot, atOnce)
    const patron = new Patron(who, true, slot)
    this.#guests.push(patron)
    this.#bring(patron, atOnce)
  }

  step(): void {
    const { on } = this.gig
    this.#pause -= FIXED_STEP
    if (!this.#begun) for (let slot = 0; slot < this.size; slot++) this.#follow(slot, true)
    else if (this.#pause <= 0) {
      const slot = on ? this.#holders.indexOf(null) : this.#holders.findLastIndex(Boolean)
      if (slot >= 0) this.#follow(slot, false)
      this.#pause = SPACING
    }
    this.#begun = true
    if (this.#outside.length > 0 && this.#hasRoom()) this.#enter(this.#outside.shift()!, DOOR)
    for (let i = this.#inside.length - 1; i >= 0; i--) this.#move(this.#inside[i])
    this.#jostle.settle(this.#inside)
  }

  place(): void {
    const { poses } = this
    const { frame } = this.room
    const { alpha } = this.world.clock
    poses.count = this.#inside.length > 0 ? poses.capacity : 0
    for (let n = 0; n < this.#inside.length; n++) {
      const patron = this.#inside[n]
      const { before, figure: i } = patron
      const x = lerp(before.x, patron.x, alpha)
      const z = lerp(before.z, patron.z, alpha)
      const whole = patron.guest || !patron.walking || (patron.slot === null && this.onStranger !== null)
      poses.x[i] = worldX(frame, x, z)
      poses.y[i] = frame.y
      poses.z[i] = worldZ(frame, x, z)
      poses.heading[i] = frame.heading + lerp(before.heading, patron.heading, alpha)
      poses.presence[i] = whole ? 1 : smoothstep(0, DISSOLVE, Math.hypot(x - DOOR.x, z - DOOR.z))
      this.moves.walked[i] = patron.walking ? lerp(before.walked, patron.walked, alpha) : -1
    }
  }

  seatOf(i: number): Seat {
    const { who, slot, guest } = this.#figures[i]!
    return { id: who.id, identity: who.identity, slot, guest }
  }

  /** Fills or empties a place, as the gig's hours ask. */
  #follow(slot: number, atOnce: boolean): void {
    if (!this.gig.on) this.#vacate(slot, atOnce)
    else if (!this.#holders[slot]) this.#generate(slot, atOnce)
  }

  #generate(slot: number, atOnce: boolean): void {
    const who = strangerOf(this.gig.seed, `audience:${slot}`)
    // They may still be on their way out.
    const self = this.#inside.find((other) => !other.guest && other.who.id === who.id)
    if (self && !atOnce) return
    if (self) this.#remove(self)
    this.#bring(new Patron(who, false, slot), atOnce)
  }

  #bring(patron: Patron, atOnce: boolean): void {
    this.#holders[patron.slot!] = patron
    if (atOnce && this.#figures.includes(null)) this.#enter(patron, this.room.marks.watch[patron.slot!])
    else if (patron.guest && this.#figures.includes(null)) this.#enter(patron, DOOR)
    else this.#outside.push(patron)
  }

  #hasRoom(): boolean {
    return this.#figures.includes(null) && this.#inside.every(({ x, z }) => Math.hypot(x, z - DOOR.z) > ELBOW_ROOM)
  }

  #enter(patron: Patron, at: Mark): void {
    const figures = this.#figures
    // Figures are taken in turn, or a newcomer would inherit the motion of whoever has just gone.
    while (figures[this.#nextFigure % figures.length]) this.#nextFigure++
    const i = (patron.figure = this.#nextFigure++ % figures.length)
    figures[i] = patron
    this.poses.look[i] = patron.who.identity.look
    this.poses.height[i] = patron.who.identity.height
    this.moves.cast(i, patron.slot!)
    patron.put(at, at === DOOR ? 'toMat' : 'watching')
    this.#inside.push(patron)
  }

  #vacate(slot: number, atOnce: boolean): void {
    const patron = this.#holders[slot]
    if (!patron) return
    this.#holders[slot] = patron.slot = null
    if (patron.guest) this.#guests.splice(this.#guests.indexOf(patron), 1)
    if (patron.leg === 'outside' || (atOnce && !(patron.guest && this.#begun))) this.#remove(patron)
    else patron.start('backToMat')
  }

  #remove(patron: Patron): void {
    const list = patron.leg === 'outside' ? this.#outside : this.#inside
    list.splice(list.indexOf(patron), 1)
    if (patron.figure >= 0) {
      this.#figures[patron.figure] = null
      this.poses.presence[patron.figure] = 0
    }
    if (patron.guest) this.onLeft(patron.who.id)
  }

  #move(patron: Patron): void {
    const { leg } = patron
    const mark = this.room.marks.watch[patron.slot ?? 0]
    patron.remember()
    if (leg === 'watching') return patron.stand(mark)
    const last = leg === 'toMark' || leg === 'toDoor'
    patron.since += FIXED_STEP
    if (!patron.walk(leg === 'toMark' ? mark : last ? DOOR : this.#mat, last) && patron.since < PATIENCE) return
    if (leg !== 'toDoor') return patron.start(leg === 'toMat' ? 'toMark' : leg === 'toMark' ? 'watching' : 'toDoor')
    this.#remove(patron)
    if (!patron.guest) this.onStranger?.(patron.who)
  }
}
