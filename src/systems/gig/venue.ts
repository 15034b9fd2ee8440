import { show } from '../base/errors.js'
import type { LaidPlace } from '../plan/layout.js'
import { Rooms } from '../rooms/rooms.js'
import type { Stage } from '../stage/stage.js'
import { check } from './context.js'
import { spaceFor, type Role } from './stagePlot.js'

/** How many ids an error offers. */
const EXAMPLES = 3
/** Metres by which a stage may fall short, for rounding. */
const SLACK = 1e-6

/** Finds a room with a stage for one line-up. */
export class VenueFinder {
  /** @param taken Whether another gig has a room. */
  constructor(
    private readonly stage: Stage,
    private readonly roles: readonly Role[],
    private readonly taken: (id: string) => boolean,
  ) {}

  /** The town's free pub that is nearest to the origin, or else its nearest free hall. */
  usual(): string {
    for (const id of this.#free()) return id
    const problem = `The town has no free pub or venue with a stage of ${this.#need()}.`
    return check.refuse('venue', undefined, `${problem} Give a position for an outdoor stage.`)
  }

  /** Returns the id of a place or a room, if the band can play there. */
  accept(id: string): string {
    const { town, rooms } = this.stage.world.scope
    const space = Rooms.of(this.stage).stageOf(id)
    if (!rooms.has(id) && !town?.places.some((place) => place.id === id))
      this.#refuse(id, 'The town has no such place.')
    if (this.taken(id)) this.#refuse(id, 'It has a gig already.')
    if (!space)
      return this.#refuse(id, 'It has no stage: a roomy pub has one, and so has an <Interior> that marks one.')
    const size = `${space.width.toFixed(1)} by ${space.depth.toFixed(1)} m`
    return this.#fits(id) ? id : this.#refuse(id, `Its stage is ${size}, and this line-up needs ${this.#need()}.`)
  }

  #fits(id: string): boolean {
    const space = Rooms.of(this.stage).stageOf(id)
    const { width, depth } = spaceFor(this.roles)
    return space !== null && space.width + SLACK >= width && space.depth + SLACK >= depth
  }

  *#free(): Generator<string> {
    const rank = ({ kind }: LaidPlace): number => ['pub', 'venue'].indexOf(kind)
    const places = (this.stage.world.scope.town?.places ?? [])
      .filter((place) => rank(place) >= 0)
      .sort((a, b) => rank(a) - rank(b) || Math.hypot(...a.door) - Math.hypot(...b.door))
    for (const { id } of places) if (!this.taken(id) && this.#fits(id)) yield id
  }

  #need(): string {
    const { width, depth } = spaceFor(this.roles)
    return `${width.toFixed(1)} by ${depth.toFixed(1)} m`
  }

  #refuse(id: string, problem: string): never {
    const ids: string[] = []
    for (const other of this.#free()) if (ids.push(show(other)) === EXAMPLES) break
    const others = ids.length > 0 ? `Use one such as ${ids.join(', ')}, or give` : 'Give'
    return check.refuse('venue', id, `${problem} ${others} a position for an outdoor stage.`)
  }
}
