import { identityOf } from '../base/identity.js'
import type { Layout } from '../plan/layout.js'
import type { Stage } from '../stage/stage.js'
import type { Premises, RoomMarks, RoomShape } from '../world/room.js'
import type { FurnishedRoom, RoomSpec } from './furnishedRoom.js'
import { Furnisher } from './furnisher.js'
import type { IndoorPerson } from './people/indoorPerson.js'
import { stageIn } from './plan/planPub.js'
import { KIND_OF_PLACE, type RoomKind } from './plan/roomPlan.js'

/** What an `<Interior>` says of a room. The rest comes from its place in the town. */
export interface RoomDesign {
  /** Where it stands by itself. */
  shape?: RoomShape
  grounded?: boolean
  contents?: RoomKind | RoomMarks
  name?: string
  seed?: string
}

interface Claim {
  readonly id: string | null
  readonly design: RoomDesign | undefined
}

const all = /* @__PURE__ */ new WeakMap<Stage, Rooms>()

/** The rooms that are wanted on a stage. A claim outlasts the town: its room is there whenever its place is. */
export class Rooms {
  readonly #claims: Claim[] = []
  #furnisher: Furnisher | null = null
  #town: Layout | null = null
  #premises: Premises | null = null

  private constructor(private readonly stage: Stage) {}

  static of(stage: Stage): Rooms {
    if (!all.has(stage)) all.set(stage, new Rooms(stage))
    return all.get(stage)!
  }

  /**
   * Keeps a place furnished and in `scope.rooms`, at once if it can be, and returns the function that lets it go.
   * A claim with no id has no room, and keeps what rooms are drawn with compiled.
   */
  claim(id: string | null, design?: RoomDesign): () => void {
    const claim = { id, design }
    this.#furnisher ??= new Furnisher(this.stage, () => this.#review())
    this.#claims.push(claim)
    this.#review()
    this.#settle(id)
    return () => this.#release(claim)
  }

  /** The stage that a place's room has or would have. It builds nothing. */
  stageOf(id: string): { width: number; depth: number } | null {
    const spec = this.#specOf(id)
    if (!spec) return null
    const { contents, shape } = spec
    const stage = typeof contents !== 'string' ? contents.stage : contents === 'pub' ? stageIn(shape) : null
    return stage && { width: stage.width, depth: stage.depth }
  }

  peopleIn(id: string): IndoorPerson[] {
    return this.#find(id)?.company.people() ?? []
  }

  #release(claim: Claim): void {
    const at = this.#claims.indexOf(claim)
    if (at < 0) return
    this.#claims.splice(at, 1)
    if (this.#claims.length > 0) return this.#settle(claim.id)
    if (!this.#furnisher!.disposed) this.#furnisher!.dispose()
    this.#furnisher = null
  }

  #review(): void {
    const { town, premises } = this.stage.world.scope
    if (town === this.#town && premises === this.#premises) return
    this.#town = town
    this.#premises = premises
    for (const room of this.#furnisher!.rooms.filter(({ spec }) => !spec.alone)) this.#furnisher!.remove(room)
    for (const { id } of this.#claims) this.#settle(id)
  }

  /** Makes one place's room what its claims ask for. */
  #settle(id: string | null): void {
    const furnisher = this.#furnisher!
    if (id === null || furnisher.disposed) return
    const spec = this.#claims.some((claim) => claim.id === id) ? this.#specOf(id) : null
    const room = this.#find(id)
    if (room && identityOf(room.spec) === identityOf(spec)) return
    if (room) furnisher.remove(room)
    if (spec) furnisher.add(id, spec)
  }

  #find(id: string): FurnishedRoom | undefined {
    return this.#furnisher?.rooms.find(({ room }) => room.id === id)
  }

  #specOf(id: string): RoomSpec | null {
    const { town, premises } = this.stage.world.scope
    const design = this.#claims.findLast((claim) => claim.id === id && claim.design)?.design ?? {}
    const place = design.shape ? undefined : town?.places.find((one) => one.id === id)
    const shape = design.shape ?? (place && premises?.shapeOf(id))
    const contents = design.contents ?? (place && KIND_OF_PLACE[place.kind])
    if (!shape || !contents) return null
    const { frame, minX, maxX, minZ, maxZ, height, door, windows = [] } = shape
    return {
      // A plain copy, which is compared by what it holds.
      shape: { frame: { ...frame }, minX, maxX, minZ, maxZ, height, door: { ...door }, windows },
      contents,
      name: design.name ?? place?.name ?? '',
      seed: design.seed ?? id,
      alone: !place,
      grounded: design.grounded ?? false,
    }
  }
}
