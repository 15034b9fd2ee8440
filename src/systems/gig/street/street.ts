import type { RandomStream } from '../../base/random.js'
import type { LaidPlace, Layout } from '../../plan/layout.js'
import { isOpen } from '../../plan/hours.js'
import type { Patron, VenueDoor } from '../../world/show.js'
import type { Guest } from '../../world/townspeople.js'
import type { WorldHandle } from '../../world/world.js'
import { Cordon } from './cordon.js'
import { Forecourt, type ForecourtHost } from './forecourt.js'
import { Goer } from './goer.js'
import { layLine, LENGTH, type Standing } from './line.js'
import { Queue } from './queue.js'
import type { QueueOptions } from './options.js'
import { Surroundings } from './surroundings.js'
import { Ways, type Home } from './ways.js'

export interface StreetHost {
  readonly random: RandomStream
  readonly focus: { readonly x: number; readonly z: number }
  /** Someone whom this gig has not seen before. */
  stranger(): Guest
  onInside(guest: Guest, patron: Patron | null): void
}

/** The pavement outside one venue of one town: its queue, and where the people for it come from. */
export class Street implements ForecourtHost {
  /** The crowd's side of the door, if there is a crowd. */
  door: VenueDoor | null = null
  queue: Queue
  readonly forecourt: Forecourt
  readonly #around: Surroundings
  readonly #ways: Ways
  readonly #cordon: Cordon
  #zone: QueueOptions['zone']
  /** Where the queue would stand if there were no obstacles. */
  #usual: readonly Standing[] = []

  constructor(
    private readonly world: WorldHandle,
    town: Layout,
    readonly place: LaidPlace,
    options: QueueOptions | null,
    private readonly host: StreetHost,
  ) {
    this.#around = new Surroundings(town, place)
    this.#ways = new Ways(this.#around)
    this.#cordon = new Cordon(world.scope)
    this.queue = new Queue(this.#lay(options), host.random)
    this.forecourt = new Forecourt(place, this.#ways, this)
  }

  /** How many are in the queue or on their way to it. */
  get expected(): number {
    return this.queue.waiting.length + this.forecourt.coming + (this.door?.coming ?? 0)
  }

  /** Those who stood in the old queue go their ways. */
  moveQueue(options: QueueOptions | null): void {
    this.#stand(this.#lay(options))
    this.avoidObstacles()
  }

  /** Moves the queue out of an obstacle, and back once a line that was cut short is free again. */
  avoidObstacles(): void {
    const { line } = this.queue
    const { isFree } = this.#cordon
    const isClear = (places: readonly Standing[]): boolean => places.every(({ at }) => isFree(at))
    const usual = this.#usual
    if (!isClear(line)) this.#stand(layLine(this.#around, this.#zone, isFree))
    else if (line.length < Math.min(usual.length, LENGTH.most) && isClear(usual)) this.#stand(usual)
  }

  disband(): void {
    this.queue.disband(this.forecourt.enter, this.forecourt.leave)
    this.forecourt.turnAway()
    if (this.door) this.door.tail = null
  }

  step(): void {
    this.forecourt.step()
    this.#cordon.cover(this.queue.line, this.queue.last)
  }

  /** Tells the crowd where the queue ends, and takes whoever has got there. */
  meet(wanted: number): void {
    const { door, queue } = this
    if (!door) return
    door.tail = queue.tail
    door.wanted = wanted - queue.waiting.length - this.forecourt.coming
    door.step()
    const patron = queue.vacancy && !this.forecourt.crowded ? door.takeFromTail() : null
    if (!patron) return
    const { x, z, heading, vx, vz } = patron.start
    this.forecourt.enqueue(Object.assign(new Goer(patron.guest, patron, [x, z], heading), { vx, vz }))
  }

  /** Starts someone toward the queue on foot. */
  fetch(): void {
    if (!this.forecourt.crowded && !this.door?.fetch(this.host.random.next()))
      this.forecourt.bring(this.host.stranger())
  }

  /** Stands someone at the end of the queue, if it has room, with no walk there. With a `presence` of 0 they dissolve in. */
  produce(presence: number): void {
    const { vacancy } = this.queue
    if (!vacancy || this.forecourt.crowded) return
    const { at, heading } = vacancy
    const patron =
      this.door?.produce({ x: at[0], z: at[1], heading, presence, act: 0 }, this.host.random.next()) ?? null
    const goer = new Goer(patron?.guest ?? this.host.stranger(), patron, at, heading)
    goer.presence = presence
    this.forecourt.enqueue(goer)
  }

  home(): Home {
    const { climate, scope } = this.world
    const { random, focus } = this.host
    const mayUse = ({ id, hours }: LaidPlace): boolean =>
      !scope.shows.has(id) && isOpen(hours, climate.hour, climate.day)
    return this.#ways.home(random.next(), mayUse, [focus.x, focus.z])
  }

  onInside({ guest, patron }: Goer): void {
    patron?.keep()
    this.host.onInside(guest, patron)
  }

  /** Gives everyone up at once, and returns those who had been let in. */
  clear(): Goer[] {
    this.disband()
    this.#cordon.clear()
    return this.forecourt.clear()
  }

  #lay(options: QueueOptions | null): readonly Standing[] {
    this.#usual = options ? layLine(this.#around, options.zone) : []
    this.#zone = options?.zone
    return this.#usual
  }

  #stand(line: readonly Standing[]): void {
    this.disband()
    this.queue = new Queue(line, this.host.random)
  }
}
