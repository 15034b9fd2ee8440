import { Color, Mesh, Vector3, type BufferGeometry, type Material, type Object3D } from 'three/webgpu'
import { worldX, worldZ } from '../base/frame.js'
import { createStream } from '../base/random.js'
import type { Work } from '../base/work.js'
import type { Stage } from '../stage/stage.js'
import type { LocalLight, Room, RoomMarks, RoomShape } from '../world/room.js'
import { furnish } from './furnish/furnish.js'
import { lampHeight } from './furnish/lamps.js'
import { seenByDoor, seenWhole } from './inside.js'
import { Company } from './people/company.js'
import { planPub } from './plan/planPub.js'
import { planShop } from './plan/planShop.js'
import type { RoomKind, RoomPlan } from './plan/roomPlan.js'
import { shellOf, solidOf } from './solids.js'

/** All that a room follows from. */
export interface RoomSpec {
  readonly shape: RoomShape
  /** What to generate, or the marks of a room that the user draws. */
  readonly contents: RoomKind | RoomMarks
  /** What its sign says, which chooses a shop's goods. */
  readonly name: string
  readonly seed: string
  /** Whether it stands in no building. */
  readonly alone: boolean
}

/** Linear colours. A pub is dimmer, so that a gig's lights tell. */
const LIGHT = {
  shop: { ambient: [1.0, 0.84, 0.66], lamp: [7, 5.2, 3.3] },
  cafe: { ambient: [1.0, 0.82, 0.62], lamp: [7, 5, 3] },
  pub: { ambient: [0.66, 0.49, 0.36], lamp: [6.5, 4.1, 2.1] },
} as const
/** Metres that a lamp reaches and that its light is under its shade, and the radians that it spreads. */
const LAMP = { range: 8, drop: 0.1, cone: 2 } as const

export function planOf({ shape, contents, seed }: RoomSpec, worldSeed: number | string): RoomPlan {
  if (typeof contents !== 'string') return { pieces: [], marks: contents, lamps: [] }
  const random = createStream(worldSeed, `room plan ${seed}`)
  return contents === 'pub' ? planPub(shape, random) : planShop(shape, contents === 'cafe', random)
}

/** One room in a scope. It is solid and peopled from the start, and its mesh follows in slices. */
export class FurnishedRoom {
  readonly room: Room & { shown: boolean }
  readonly company: Company
  /** The first of its people's slots while it is shown, or −1. */
  slot = -1
  readonly #undo: (() => void)[] = []
  #work: Work<BufferGeometry> | null = null
  #mesh: Mesh | null = null

  constructor(
    private readonly stage: Stage,
    id: string,
    readonly spec: RoomSpec,
  ) {
    const { world } = stage
    const { scope } = world
    const { shape, contents, seed, alone } = spec
    const { frame } = shape
    const plan = planOf(spec, world.seed)
    const light = LIGHT[typeof contents === 'string' ? contents : 'shop']
    const ambient = new Color(...light.ambient)
    const marks = plan.marks
    const room = (this.room = { ...shape, id, marks, ambient, shown: false })
    this.company = new Company(world, room, plan.pieces, seed)
    if (typeof contents === 'string')
      this.#work = furnish(spec, contents, plan, createStream(world.seed, `room look ${seed}`))

    if (!alone) this.#undo.push(scope.premises!.open(id))
    const solids = [...plan.pieces.map((piece) => solidOf(frame, piece)), ...(alone ? shellOf(shape) : [])]
    for (const solid of solids) this.#undo.push(scope.obstacles.add(solid))
    for (const { x, z } of plan.lamps) {
      const position = new Vector3(worldX(frame, x, z), frame.y + lampHeight(shape) - LAMP.drop, worldZ(frame, x, z))
      const [direction, color] = [new Vector3(0, -1, 0), new Color(...light.lamp)]
      const lamp: LocalLight = { position, direction, color, range: LAMP.range, cone: LAMP.cone, room }
      scope.lights.add(lamp)
      this.#undo.push(() => scope.lights.delete(lamp))
    }
    scope.rooms.set(id, room)
    this.#undo.push(() => scope.rooms.delete(id))
  }

  get built(): boolean {
    return this.#work === null
  }

  /** Whether the camera could see into it. */
  get seen(): boolean {
    return (this.spec.alone ? seenWhole : seenByDoor)(this.room, this.stage.view)
  }

  /** Works on its mesh until a `performance.now()`. */
  build(deadline: number, material: Material, parent: Object3D): void {
    while (this.#work && performance.now() < deadline) {
      const step = this.#work.next()
      if (!step.done) continue
      this.#work = null
      const { x, y, z, heading } = this.room.frame
      const mesh = (this.#mesh = propMesh(step.value, material))
      mesh.position.set(x, y, z)
      mesh.rotation.y = heading
      parent.add(mesh)
    }
  }

  show(shown: boolean): void {
    this.room.shown = shown
    if (this.#mesh) this.#mesh.visible = shown
  }

  dispose(): void {
    this.show(false)
    for (const undo of this.#undo.splice(0).reverse()) undo()
    const mesh = this.#mesh?.removeFromParent()
    if (mesh) this.stage.warmup.release(() => [mesh, mesh.geometry].forEach((part) => part.dispose()))
  }
}

/** All rooms' meshes are made alike, so that they share a pipeline. */
export function propMesh(geometry: BufferGeometry, material: Material): Mesh {
  const mesh = new Mesh(geometry, material)
  mesh.name = 'Room'
  mesh.visible = mesh.frustumCulled = false
  mesh.receiveShadow = mesh.userData.backlot = true
  mesh.raycast = () => {}
  return mesh
}
