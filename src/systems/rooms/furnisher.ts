import type { Material } from 'three/webgpu'
import { Extras } from '../figures/extras.js'
import { PropBuilder } from '../props/propBuilder.js'
import { leasePropMaterial } from '../props/propMaterial.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { distanceToRoom } from '../world/room.js'
import { FurnishedRoom, propMesh, type RoomSpec } from './furnishedRoom.js'
import { COMPANY } from './people/company.js'

/** Milliseconds a frame for rooms' meshes, and the metres from the camera or a player within which one cannot wait. */
const BUDGET = 2
const URGENT = 0.75
/** The most rooms whose people are drawn at once. */
const PEOPLED = 12
const OWNER = '<Interior>'

const isBuilt = ({ built }: FurnishedRoom): boolean => built

/** Builds, shows and peoples the rooms of a stage. It lives for as long as any is wanted. */
export class Furnisher extends Feature {
  readonly rooms: FurnishedRoom[] = []
  readonly #material: Material
  readonly #extras: Extras

  /** @param review Brings the rooms up to date with the town. */
  constructor(stage: Stage, review: () => void) {
    super(stage, OWNER)
    const lease = leasePropMaterial(stage)
    this.#material = lease.value
    this.onDispose(lease.release)
    // It is never drawn, but compiles the pipeline and keeps it while there is no room.
    const primer = propMesh(new PropBuilder().box([0, 0, 0], [0, 0, 0], { color: 0 }).build(), lease.value)
    this.object.add(this.own(primer))
    this.own(primer.geometry)
    const extras = (this.#extras = new Extras(stage, { owner: OWNER, capacity: PEOPLED * COMPANY }))
    this.object.add(extras.object)
    this.onDispose(() => {
      for (const room of this.rooms.splice(0)) room.dispose()
      if (!extras.disposed) extras.dispose()
    })
    this.tick('conduct', 0, review)
    this.tick('simulate', ORDER.gig + 1, () => {
      for (let i = 0; i < this.rooms.length; i++) this.rooms[i].company.step()
    })
    this.tick('late', ORDER.rooms, () => this.#show())
    this.tick('late', ORDER.indoors, () => this.#pose())
    this.enter()
  }

  override get settled(): boolean {
    return this.rooms.every(isBuilt)
  }

  add(id: string, spec: RoomSpec): void {
    this.rooms.push(new FurnishedRoom(this.stage, id, spec))
    this.stage.world.invalidate()
  }

  remove(room: FurnishedRoom): void {
    this.rooms.splice(this.rooms.indexOf(room), 1)
    room.dispose()
    this.stage.world.invalidate()
  }

  #show(): void {
    this.#build()
    for (let i = 0; i < this.rooms.length; i++) {
      const room = this.rooms[i]
      room.show(room.built && this.object.visible && room.seen)
    }
  }

  /** The nearest first. Until a room is built, its painted doorway stands in. */
  #build(): void {
    if (this.settled) return
    const { view, world } = this.stage
    const deadline = this.stage.deadline(BUDGET)
    const near = [view.position, ...world.scope.players.map(({ position }) => position)]
    const waiting = this.rooms
      .filter(({ built }) => !built)
      .map((one) => ({ one, distance: Math.min(...near.map((point) => distanceToRoom(one.room, point))) }))
      .sort((a, b) => a.distance - b.distance)
    for (const { one, distance } of waiting)
      one.build(one.spec.alone || distance < URGENT ? Infinity : deadline, this.#material, this.object)
  }

  #pose(): void {
    const { poses } = this.#extras
    const { world } = this.stage
    poses.presence.fill(0)
    poses.count = 0
    for (let i = 0; i < this.rooms.length; i++) {
      const room = this.rooms[i]
      if (!room.room.shown) room.slot = -1
      else if (room.slot < 0) room.slot = this.#freeSlot()
      if (room.slot < 0) continue
      room.company.follow()
      room.company.pose(poses, room.slot)
      poses.count = Math.max(poses.count, room.slot + COMPANY)
    }
    if (poses.count > 0 && world.clock.running) world.invalidate()
  }

  #freeSlot(): number {
    for (let slot = 0; slot < PEOPLED * COMPANY; slot += COMPANY)
      if (!this.rooms.some((room) => room.slot === slot)) return slot
    return -1
  }
}
