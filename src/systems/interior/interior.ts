import { Vector3, type Object3D } from 'three/webgpu'
import { BacklotError, report, show, type ErrorHandler } from '../base/errors.js'
import type { Layout } from '../plan/layout.js'
import { isInside } from '../rooms/inside.js'
import type { IndoorPerson } from '../rooms/people/indoorPerson.js'
import { Rooms, type RoomDesign } from '../rooms/rooms.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import type { Premises, Room, RoomShape } from '../world/room.js'
import { findPlace } from './findPlace.js'
import { resolveMarks } from './marks.js'
import { NearbyRooms } from '../rooms/nearbyRooms.js'
import { check, checkOptions, isGrounded, isKind, isPlaced, shapeAlone, type InteriorOptions } from './options.js'

export interface InteriorSystemOptions extends InteriorOptions {
  /** With `marks`: the object that holds your room. It is moved to the room's frame. */
  furniture?: { readonly current: Object3D | null }
  /** Is given its one room, and any that takes its place. */
  onRoom?: (room: Room | null) => void
}

/** A furnished room, or all those of a town. `<Interior>` is a thin wrapper over it. */
export class InteriorSystem extends Feature {
  readonly #options: InteriorSystemOptions
  readonly #rooms: Rooms
  #onError: ErrorHandler | undefined
  #town: Layout | null = null
  #premises: Premises | null = null
  #id: string | null = null
  #nearby: NearbyRooms | null = null
  #release = (): void => {}
  #waiting = false
  #room: Room | null = null
  /** Whether the user's room was last found to be out of sight. */
  #unseen = false
  #compiling = true
  /** The height of the land that a room was stood on. */
  #footing: { x: number; z: number; land: number } | null = null
  readonly #focus = new Vector3()

  constructor(stage: Stage, options: InteriorSystemOptions = {}) {
    super(stage, check.owner)
    checkOptions(options)
    this.set(options)
    this.#options = options
    this.#rooms = Rooms.of(stage)
    this.#resolve()
    this.onDispose(this.#rooms.claim(null))
    this.onDispose(() => this.#release())
    this.tick('conduct', -1, () => this.#review())
    this.tick('simulate', ORDER.obstacles, () => this.#follow())
    this.tick('late', ORDER.rooms - 1, () => this.#follow())
    this.tick('late', ORDER.indoors, () => this.#update())
    this.enter()
  }

  /** The id of its one room. `null` while it has none, and when it furnishes a whole town. */
  get place(): string | null {
    return this.#id
  }

  /** Its rooms as they are furnished now. */
  get rooms(): Room[] {
    const ids = this.#id === null ? (this.#nearby?.ids ?? []) : [this.#id]
    return ids.flatMap((id) => this.stage.world.scope.rooms.get(id) ?? [])
  }

  /** The one of them that the player is in. */
  get playerRoom(): Room | null {
    const [player] = this.stage.world.scope.players
    return (player && this.rooms.find((room) => isInside(room, player.stepped))) ?? null
  }

  /** The keepers and browsers of its rooms, in world space. */
  people(): (IndoorPerson & { place: string })[] {
    return this.rooms.flatMap(({ id }) => this.#rooms.peopleIn(id).map((person) => ({ ...person, place: id })))
  }

  /** Takes new options. Those that rebuild are not read: make a new interior for them. */
  set(options: InteriorOptions): void {
    this.#onError = check.callback('onError', options.onError)
  }

  #review(): void {
    const { town, premises, ground } = this.stage.world.scope
    const footing = this.#footing
    const moved = footing !== null && (ground.naturalAt(footing.x, footing.z) || 0) !== footing.land
    if (moved || town !== this.#town || premises !== this.#premises) this.#resolve()
  }

  #follow(): void {
    const { focus, players } = this.stage.world.scope
    this.#nearby?.follow(focus.locateTarget(this.#focus) ? this.#focus : (players[0]?.stepped ?? focus.position))
  }

  /** Finds what the options name in the town as it is now. */
  #resolve(): void {
    const { scope } = this.stage.world
    const options = this.#options
    const { place, marks, name, seed } = options
    const town = (this.#town = scope.town)
    const premises = (this.#premises = scope.premises)
    const design = (shape: RoomShape): RoomDesign => ({
      contents: marks && resolveMarks(check, marks, shape),
      name,
      seed: seed === undefined ? undefined : String(seed),
    })
    this.#release()
    this.#id = this.#nearby = this.#footing = null
    this.#waiting = false

    if (town && premises && !isPlaced(options)) {
      if (place !== undefined) {
        const { id } = findPlace(town, premises, place, marks !== undefined)
        return this.#hold(id, design(premises.shapeOf(id)!))
      }
      if (marks) check.refuse('place', place, 'In a town, your own room needs a place, or a position of its own.')
      const nearby = (this.#nearby = new NearbyRooms(this.stage.world, this.#rooms, town))
      this.#release = () => nearby.dispose()
    } else if (place === undefined || isKind(place)) {
      const kind = place ?? 'shop'
      const shape = shapeAlone(options, scope.ground.heightAt)
      const { x, y, z } = shape.frame
      const grounded = isGrounded(options)
      if (grounded) this.#footing = { x, z, land: scope.ground.naturalAt(x, z) || 0 }
      const { contents = kind, ...rest } = design(shape)
      this.#hold(`${kind} at ${(grounded ? [x, z] : [x, y, z]).join(', ')}`, { ...rest, shape, contents, grounded })
    } else this.#waiting = true
  }

  #hold(id: string, design: RoomDesign): void {
    this.#release = this.#rooms.claim(id, design)
    this.#id = id
    this.#moveFurniture()
  }

  #update(): void {
    this.refuseParentTransform('Mount it outside that parent, and give it a position and a heading.')
    this.#moveFurniture()
    if (!this.#waiting || !this.stage.ready) return
    this.#waiting = false
    const problem = `place is ${show(this.#options.place)}, but there is no town. Put it in a <Town>, or use "shop", "cafe" or "pub".`
    report(this.#onError, new BacklotError(this.owner, problem))
  }

  #moveFurniture(): void {
    const { world, ready, warmup } = this.stage
    const room = (this.#id !== null && world.scope.rooms.get(this.#id)) || null
    if (room !== this.#room) this.#options.onRoom?.((this.#room = room))
    const furniture = this.#options.furniture?.current
    if (!furniture) return
    // Only a building hides a room, and it must be there to be compiled, and in the frame after for its shadows.
    const housed = this.#premises !== null && !isPlaced(this.#options)
    const unseen = housed && !room?.shown && ready && !warmup.busy && !this.#compiling
    this.#compiling = warmup.busy
    // To hide a light is to compile every lit material again.
    if (!unseen) furniture.visible = room !== null
    else if (!this.#unseen) furniture.visible = furniture.getObjectByProperty('isLight', true) !== undefined
    this.#unseen = unseen
    if (!room) return
    furniture.position.set(room.frame.x, room.frame.y, room.frame.z)
    furniture.rotation.y = room.frame.heading
  }
}
