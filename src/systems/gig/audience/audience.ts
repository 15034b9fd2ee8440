import { createStream } from '../../base/random.js'
import { Extras, SMALL_PARTY } from '../../figures/extras.js'
import type { FigureLooks } from '../../figures/figures.js'
import { Feature } from '../../stage/feature.js'
import type { Stage } from '../../stage/stage.js'
import { ORDER } from '../../world/phases.js'
import type { Guest } from '../../world/townspeople.js'
import { check, type GigContext } from '../context.js'
import { Field } from './field.js'
import type { Floor, Seat } from './floor.js'
import { figuresFor, House } from './house.js'
import type { Doing } from './moves.js'

export const MOST_AUDIENCE = 50_000
/** Outdoors, room is made for one of these many, so that a new size seldom needs new buffers. */
const ROOM = [SMALL_PARTY, 8192, MOST_AUDIENCE] as const

export interface AudienceOptions extends FigureLooks {
  size: number
}

/** One of an audience at this moment. */
export interface Spectator extends Seat {
  /** Their feet, in world metres. */
  position: [x: number, y: number, z: number]
  /** Radians about Y. At 0 they face −Z. */
  heading: number
  doing: Doing
}

/** The people before a stage. */
export class Audience extends Feature {
  /** Hears of a guest who goes back to the street. */
  onLeft: (id: string) => void = () => {}
  readonly #gig: GigContext
  #extras!: Extras
  #floor!: Floor

  constructor(stage: Stage, gig: GigContext, options: AudienceOptions) {
    super(stage, check.owner)
    this.#gig = gig
    this.set(options)
    this.tick('simulate', ORDER.gig + 1, () => this.#floor.step())
    this.tick('update', ORDER.poseCrowd, () => this.#pose())
    // Hiding the object would keep a cast that loads meanwhile from compiling.
    this.tick('late', ORDER.indoors, () => gig.shown || (this.#floor.poses.count = 0))
    this.onDispose(() => this.#clear())
    // Its figures compile by themselves.
    stage.features.add(this)
    stage.group.add(this.object)
  }

  /** How many places it has. */
  get size(): number {
    return this.#floor.size
  }

  set({ size, ...looks }: AudienceOptions): void {
    const { room } = this.#gig.platform
    const capacity = room ? figuresFor(room) : ROOM.find((most) => most >= size)!
    if (capacity > (this.#extras?.poses.capacity ?? -1)) this.#build(capacity, looks)
    else this.#extras.set(looks)
    this.#floor.resize(size)
  }

  /** Has someone from the street walk to a place at the front, or be there at once. */
  seat(guest: Guest, atOnce = false): void {
    if (this.#floor instanceof House) this.#floor.seat(guest, atOnce)
  }

  /** Has those who were generated go out into a street when they leave. */
  leadOut(onStranger: (who: Guest) => void): void {
    if (this.#floor instanceof House) this.#floor.onStranger = onStranger
  }

  /** The front first, and last those who are leaving. */
  people(): Spectator[] {
    const { poses, moves } = this.#floor
    const people: Spectator[] = []
    this.#pose(0)
    for (let i = 0; i < poses.count; i++) {
      if (poses.presence[i] === 0) continue
      const position: Spectator['position'] = [poses.x[i], poses.y[i], poses.z[i]]
      people.push({ ...this.#floor.seatOf(i), position, heading: poses.heading[i], doing: moves.doing(i) })
    }
    return people.sort((a, b) => (a.slot ?? MOST_AUDIENCE) - (b.slot ?? MOST_AUDIENCE))
  }

  #build(capacity: number, looks: FigureLooks): void {
    const { world } = this.stage
    const gig = this.#gig
    const { room } = gig.platform
    const extras = new Extras(this.stage, { owner: this.owner, capacity, ...looks })
    const seed = createStream(gig.seed, 'audience').int(0, 0x7fffffff)
    this.#clear()
    this.#extras = extras
    extras.onFault = (error) => this.fault(error)
    this.object.add(extras.object)
    if (room) {
      const house = (this.#floor = new House(world, gig, room, seed, extras.poses))
      house.onLeft = (id) => this.onLeft(id)
    } else {
      this.#floor = new Field(world, gig, seed, extras.poses)
      world.scope.herds.add(extras.poses)
    }
  }

  #clear(): void {
    if (!this.#extras) return
    if (this.#floor instanceof Field) this.#floor.dispose()
    this.stage.world.scope.herds.delete(this.#extras.poses)
    if (!this.#extras.disposed) this.#extras.dispose()
  }

  #pose(delta = this.stage.world.clock.delta): void {
    const { world } = this.stage
    const { poses, moves } = this.#floor
    this.#floor.place(delta)
    moves.write(poses, this.#gig.beat, world.clock.time, delta)
    if (delta > 0 && this.#gig.shown && poses.count > 0) world.invalidate()
  }
}
