import { Color, Mesh, Vector3, type BufferGeometry, type Material, type Object3D } from 'three/webgpu'
import { worldX, worldZ } from '../base/frame.js'
import { clamp, lerp } from '../base/math.js'
import { createStream } from '../base/random.js'
import type { Work } from '../base/work.js'
import { DRAW_ORDER } from '../stage/drawOrder.js'
import type { Stage } from '../stage/stage.js'
import type { LocalLight, Room, RoomMarks, RoomShape } from '../world/room.js'
import { clearingOf } from './clearing.js'
import { furnish } from './furnish/furnish.js'
import { lampHeight } from './furnish/lamps.js'
import { seenByDoor, seenWhole } from './inside.js'
import { Company } from './people/company.js'
import { planPub } from './plan/planPub.js'
import { planShop } from './plan/planShop.js'
import type { RoomKind, RoomPlan } from './plan/roomPlan.js'
import { keeperAt, shellOf, solidOf } from './solids.js'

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
  /** Whether it then levels the ground round it. */
  readonly grounded: boolean
}

/** Linear colours.  */
const LIGHT = {
  shop: { ambient: [1.9, 1.6, 1.25], lamp: [9, 7, 4.6] },
  cafe: { ambient: [1.85, 1.5, 1.12], lamp: [9, 6.6, 4.2] },
  pub: { ambient: [1.4, 1.08, 0.8], lamp: [9, 6, 3.3] },
} as const
/** Square metres of floor at which lamps are at full strength, and their least share of it in a smaller room. */
const CRAMPED = { area: 55, least: 0.4 } as const
/** The power of the sky's exposure that a room's lights make up for. What is left makes it seem brighter after dark. */
const ADAPTATION = 0.75
/** The share of its light that a room keeps while a gig is on, and the seconds over which it dims. */
const HOUSE_LIGHTS = { share: 0.55, lag: 0.7 } as const
/** A room hides all of a town, so it is drawn first. */
const ROOM_ORDER = DRAW_ORDER.grass - 1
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
  readonly #light: (typeof LIGHT)[RoomKind]
  readonly #lamps: LocalLight[] = []
  #brightness = 1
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
    const light = (this.#light = LIGHT[typeof contents === 'string' ? contents : 'shop'])
    const ambient = new Color(...light.ambient)
    const marks = plan.marks
    const room = (this.room = { ...shape, id, marks, ambient, shown: false })
    this.company = new Company(world, room, plan.pieces, seed)
    if (typeof contents === 'string')
      this.#work = furnish(spec, contents, plan, createStream(world.seed, `room look ${seed}`))

    if (!alone) this.#undo.push(scope.premises!.open(id))
    const solids = [...plan.pieces.map((piece) => solidOf(frame, piece)), ...(alone ? shellOf(shape) : [])]
    if (marks.counter) solids.push(keeperAt(frame, marks.counter))
    for (const solid of solids) this.#undo.push(alone ? scope.obstacles.add(solid) : scope.obstacles.addIndoors(solid))
    if (spec.grounded) this.#undo.push(scope.ground.build(clearingOf(shape)))
    for (const { x, z } of plan.lamps) {
      const position = new Vector3(worldX(frame, x, z), frame.y + lampHeight(shape) - LAMP.drop, worldZ(frame, x, z))
      const [direction, color] = [new Vector3(0, -1, 0), new Color(...light.lamp)]
      const lamp: LocalLight = { position, direction, color, range: LAMP.range, cone: LAMP.cone, room }
      this.#lamps.push(lamp)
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
      // One that stands by itself has an outside, and a shadow that may be seen when it is not.
      mesh.visible = mesh.frustumCulled = mesh.castShadow = this.spec.alone
      parent.add(mesh)
    }
  }

  show(shown: boolean): void {
    this.room.shown = shown
    if (this.#mesh) this.#mesh.visible = shown || this.spec.alone
    const { scope, clock } = this.stage.world
    const wanted = scope.shows.get(this.room.id)?.on ? HOUSE_LIGHTS.share : 1
    const eases = shown && this.stage.ready
    this.#brightness = eases ? lerp(wanted, this.#brightness, Math.exp(-clock.delta / HOUSE_LIGHTS.lag)) : wanted
    if (!shown) return
    const scale = this.#brightness * this.stage.uniforms.exposure.value ** -ADAPTATION
    this.room.ambient.fromArray(this.#light.ambient).multiplyScalar(scale)
    const { minX, maxX, maxZ } = this.room
    const strength = scale * clamp(((maxX - minX) * maxZ) / CRAMPED.area, CRAMPED.least, 1)
    for (let i = 0; i < this.#lamps.length; i++)
      this.#lamps[i].color.fromArray(this.#light.lamp).multiplyScalar(strength)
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
  mesh.renderOrder = ROOM_ORDER
  mesh.visible = mesh.frustumCulled = false
  mesh.receiveShadow = mesh.userData.backlot = true
  mesh.raycast = () => {}
  return mesh
}
