import type { Poses } from '../../figures/poses.js'
import type { Spot } from '../../plan/plan.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { VenueDoor } from '../../world/show.js'
import type { WorldHandle } from '../../world/world.js'
import { identityOf, idOf, parseId } from './identity.js'
import { check, checkAttraction, checkSpot, settingsOf } from './options.js'
import { DOING, FOR_EVER, STAGE } from './people.js'
import { Simulation } from './simulation.js'
import { Site } from './site.js'
import {
  ACTIVITIES,
  type Attraction,
  type Occupancy,
  type Person,
  type PopulationOptions,
  type PopulationStats,
  type SendResult,
} from './types.js'
import { lengthOf } from './units.js'
import { keepWhole } from './doorstep.js'
import { Writer } from './writer.js'

export { MAX_PEOPLE } from './options.js'
export type * from './types.js'

/** The people of a crowd: who they are, where they go and what they do. It knows nothing of how they are drawn. */
export class Population {
  /** How many slots the `Poses` given to `write` needs. */
  readonly capacity: number
  /** The clips that behaviours and attractions name, past `FIGURE_CLIPS`. `attract` may add to the end. */
  readonly clipNames: readonly string[]
  /** For the drawing side to fill: the `Poses.clip` of each of `clipNames`. Until then it is 0, idle. */
  readonly clipIndices: Uint8Array
  readonly #site: Site
  readonly #simulation: Simulation
  readonly #writer: Writer
  readonly #activities: readonly string[]
  readonly #unsubscribe: () => void
  /** The world's tick before the crowd's first. */
  #epoch = 0
  #begun = false
  #disposed = false

  constructor(world: WorldHandle, options: PopulationOptions) {
    const settings = settingsOf(options)
    this.#site = new Site(world, settings)
    this.#simulation = new Simulation(this.#site, settings)
    this.#writer = new Writer(this.#site.people, world.scope.ground)
    this.#activities = [...ACTIVITIES, ...settings.behaviours.map(({ name }) => name)]
    this.capacity = this.#site.people.capacity
    this.clipNames = this.#simulation.repertoire.names
    this.clipIndices = this.#writer.clipIndices
    this.#unsubscribe = world.events.subscribe('*', (event) => this.#simulation.alarms.hear(event))
  }

  /** Rises whenever anyone goes into a place or out of one. */
  get occupancyVersion(): number {
    return this.#site.doors.version
  }

  /** Fills the streets without moving time, for a frame that is drawn before any step. After a step it does nothing. */
  begin(focusX: number, focusZ: number): void {
    if (this.#begun || this.#disposed) return
    this.#begun = true
    this.#epoch = this.#site.world.clock.tick
    this.#focusOn(focusX, focusZ)
    this.#simulation.muster()
  }

  /** One fixed step. */
  step(focusX: number, focusZ: number): void {
    if (this.#disposed) return
    this.begin(focusX, focusZ)
    if (this.#site.people.tick === 0) this.#epoch = Math.max(this.#site.world.clock.tick - 1, 0)
    this.#focusOn(focusX, focusZ)
    this.#simulation.step()
  }

  /** Fills poses with everyone as they are `alpha` of the way through the latest step. */
  write(poses: Poses, alpha: number): void {
    this.#writer.write(poses, alpha)
    keepWhole(this.#site, poses)
  }

  /** `null` for someone who is not about. */
  person(id: string): Person | null {
    const slot = this.slotOf(id)
    return slot < 0 ? null : this.#personIn(slot)
  }

  /** −1 for someone who is not about. */
  slotOf(id: string): number {
    const { chunks } = this.#site
    const named = parseId(chunks, id)
    if (!named) return -1
    const slot = this.#simulation.census.slots[chunks.firstPerson[named[0]] + named[1]]
    return this.idOf(slot) === id ? slot : -1
  }

  idOf(slot: number): string | null {
    const { people, chunks } = this.#site
    if ((people.stage[slot] ?? STAGE.empty) === STAGE.empty) return null
    return idOf(people, chunks, slot)
  }

  /** Those outdoors within some metres of a point, the nearest first. */
  near(x: number, z: number, radius: number): Person[] {
    checkSpot('the point', [x, z])
    if (radius !== Infinity) check.number('the radius', radius, { min: 0 })
    const { people } = this.#site
    const distanceOf = (i: number): number => lengthOf(people.x[i] - x, people.z[i] - z)
    return this.#slots((i) => people.stage[i] < STAGE.inside && distanceOf(i) <= radius)
      .toSorted((a, b) => distanceOf(a) - distanceOf(b))
      .map((i) => this.#personIn(i))
  }

  /** Keeps someone about, wherever the focus goes and whatever the hour, until the function that it returns is called. */
  hold(id: string): () => void {
    const { holds, fading, leaving } = this.#site.people
    let slot = this.slotOf(id)
    if (slot < 0) return () => {}
    holds[slot]++
    fading[slot] = Math.abs(fading[slot])
    leaving[slot] = -1
    return () => {
      if (slot >= 0) holds[slot]--
      slot = -1
    }
  }

  /** Sends someone to a spot, or into a place by its id. One who is not about, or a closed place, is `unreachable`. */
  send(id: string, target: Spot | string): Promise<SendResult> {
    const goal = typeof target === 'string' ? this.#placeOf(target) : checkSpot('the target', target)
    const slot = this.slotOf(id)
    if (slot < 0) return Promise.resolve(this.#disposed ? 'cancelled' : 'unreachable')
    const release = this.hold(id)
    const result = this.#simulation.orders.send(slot, goal)
    release()
    return result
  }

  /** Adds something that people gather round, and returns the function that removes it. */
  attract(attraction: Attraction): () => void {
    const checked = checkAttraction(attraction)
    return this.#simulation.attractions.add(checked, this.#simulation.repertoire.numberOf(checked.clip))
  }

  hasPlace(id: string): boolean {
    return this.#site.doors.indexOf(id) >= 0
  }

  /** `null` for a place that it does not have, or cannot reach. */
  doorOf(placeId: string): VenueDoor | null {
    const { doors } = this.#site
    const place = doors.indexOf(placeId)
    return place < 0 || doors.piece[place] < 0 ? null : this.#simulation.venueAt(place)
  }

  occupancyOf(placeId: string): Occupancy {
    const { people } = this.#site
    const place = this.#placeOf(placeId)
    const inside = this.#slots((i) => people.stage[i] === STAGE.inside && people.subject[i] === place)
      .toSorted((a, b) => people.since[a] - people.since[b])
      .map((i) => ({
        id: this.idOf(i)!,
        identity: identityOf(people, i),
        since: (this.#epoch + people.since[i]) * FIXED_STEP,
        until: people.until[i] === FOR_EVER ? Infinity : (this.#epoch + people.until[i]) * FIXED_STEP,
      }))
    return { count: inside.length, people: inside }
  }

  stats(): PopulationStats {
    const { people, chunks } = this.#site
    const counts = this.#activities.map(() => 0)
    const about = this.#slots((i) => people.stage[i] !== STAGE.empty)
    for (const i of about) counts[people.doing[i]]++
    const doing = Object.fromEntries(this.#activities.map((name, k) => [name, counts[k]])) as PopulationStats['doing']
    return { people: about.length, outdoors: about.length - doing.inside, chunks: chunks.liveCount, doing }
  }

  dispose(): void {
    const { people } = this.#site
    this.#disposed = true
    this.#unsubscribe()
    this.#simulation.orders.cancelAll()
    for (const i of this.#slots((slot) => people.stage[slot] !== STAGE.empty)) this.#simulation.census.release(i)
  }

  /** A focus that is not a number, as from a broken camera, stays where it was. */
  #focusOn(x: number, z: number): void {
    const { focus } = this.#site.mood
    if (!Number.isFinite(x + z)) return
    focus.x = x
    focus.z = z
  }

  #placeOf(id: string): number {
    const { doors } = this.#site
    const place = doors.indexOf(id)
    if (place >= 0) return place
    const example = doors.places[0]?.id
    const fix = example
      ? `Give the id of one of the plan's places, such as ${JSON.stringify(example)}.`
      : 'This crowd has no places. Put it in a <Town>.'
    return check.refuse('the place', id, fix)
  }

  #slots(wanted: (slot: number) => boolean): number[] {
    const slots: number[] = []
    for (let i = 0; i < this.#site.people.count; i++) if (wanted(i)) slots.push(i)
    return slots
  }

  #personIn(i: number): Person {
    const { people, doors, world } = this.#site
    const stage = people.stage[i]
    const [x, z] = [people.x[i], people.z[i]]
    const indoors = people.doing[i] === DOING.entering || stage === STAGE.exit || stage === STAGE.inside
    return {
      id: this.idOf(i)!,
      identity: identityOf(people, i),
      position: [x, world.scope.ground.heightAt(x, z) || 0, z],
      heading: people.heading[i],
      doing: this.#activities[people.doing[i]],
      place: indoors ? doors.places[people.subject[i]].id : null,
      partner: this.idOf(people.partner[i]),
    }
  }
}
