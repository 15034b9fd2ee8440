import type { Mesh } from 'three/webgpu'
import { POSITIVE } from '../base/check.js'
import { Deadline } from '../base/deadline.js'
import { BacklotError } from '../base/errors.js'
import type { Layout } from '../plan/layout.js'
import { layOut } from '../plan/layOutPlan.js'
import { DRAW_ORDER } from '../stage/drawOrder.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import type { Landmark } from '../world/airspace.js'
import { ORDER } from '../world/phases.js'
import { Buildings } from './buildings/buildings.js'
import { Floor } from './floor/floor.js'
import { Mirror } from './floor/mirror.js'
import { Furniture } from './furniture/furniture.js'
import { itemsOf, type Items } from './furniture/items.js'
import { Lighting } from './furniture/lighting.js'
import { resolvePlan, townCheck, type TownOptions } from './options.js'
import { PlayerDoors } from './premises/playerDoors.js'
import { TownPremises } from './premises/premises.js'
import { landmarksOf, overheadOf } from './skyline.js'
import { solidsOf } from './solids.js'
import { Survey } from './survey/survey.js'
import { levelFor, siteOf } from './survey/townSite.js'

/** Metres that the land under a town may rise or fall before the town is founded again. */
const SETTLING = 0.5
/** The floor hides the terrain, so it is drawn just before it. */
const FLOOR_ORDER = DRAW_ORDER.ground - 0.01

/** All that depends on the town's level. */
interface Foundation {
  level: number
  buildings: Buildings
  premises: TownPremises
  remove(): void
}

/** Streets, buildings and street furniture from a plan. `<Town>` is a thin wrapper over it. */
export class TownSystem extends Feature {
  /** What it draws. It is `world.scope.town` while the town is mounted. */
  readonly layout: Layout
  readonly #survey: Survey
  readonly #items: Items
  readonly #floor: Floor
  readonly #mirror: Mirror
  readonly #furniture: Furniture
  readonly #lighting: Lighting
  readonly #meshes: Mesh[]
  readonly #deadline = new Deadline()
  #foundation: Foundation
  #budget = 0
  #interiors = true

  constructor(stage: Stage, options: TownOptions = {}) {
    super(stage, townCheck.owner)
    const { scope, seed } = stage.world
    if (scope.town) throw new BacklotError(this.owner, 'this world already has a town. Keep one mounted.')
    this.set(options)
    const layout = (this.layout = layOut(resolvePlan(options, seed)))
    const survey = (this.#survey = new Survey(layout))
    const items = (this.#items = itemsOf(layout, survey))
    this.#floor = new Floor(stage, survey, this.#deadline)
    this.#mirror = new Mirror(stage, layout, survey)
    this.#furniture = new Furniture(stage, items)
    this.#lighting = this.own(new Lighting(stage, items, survey))
    this.#meshes = [...this.#floor.meshes, ...this.#furniture.meshes]
    this.own(this.#floor.tiles)
    for (const mesh of this.#floor.meshes) this.addMesh(mesh, FLOOR_ORDER)
    for (const mesh of this.#furniture.meshes) this.addMesh(mesh, 0)
    this.#foundation = this.#found()
    const doors = new PlayerDoors(stage, layout)

    scope.town = layout
    this.onDispose(() => {
      doors.close()
      scope.town = scope.premises = null
      this.#foundation.remove()
    })
    this.onDispose(stage.world.whileCurrent(() => () => this.#lighting.leave()))
    this.onDispose(scope.ground.subscribe(() => this.#followLand()))
    this.tick('conduct', 0, () => (this.#interiors ? doors.review() : doors.close()))
    this.tick('simulate', ORDER.obstacles, () => doors.follow())
    this.tick('late', ORDER.rooms - 1, () => doors.follow())
    this.tick('late', ORDER.town, () => this.#update())
    this.enter()
  }

  /** The height of its pavements in metres. */
  get level(): number {
    return this.#foundation.level
  }

  /** @internal Tiles of ground painted so far. */
  get tileLoads(): number {
    return this.#floor.tiles.loads
  }

  override get settled(): boolean {
    return (!this.stage.renderer || this.#floor.tiles.pending === 0) && this.#foundation.buildings.settled
  }

  /** @internal */
  override get progress(): number {
    const { loads, pending } = this.#floor.tiles
    return this.settled ? 1 : Math.min(loads / (loads + 4 * pending + 1), 0.9)
  }

  /** Takes new options. Those that rebuild are not read: make a new town for them. */
  set(options: TownOptions): void {
    this.#budget = townCheck.number('budget', options.budget ?? 1.5, POSITIVE)
    const { interiors = true } = options
    townCheck.flag('interiors', interiors)
    this.#interiors = interiors
  }

  #found(): Foundation {
    const { stage, layout } = this
    const { scope } = stage.world
    const { ground, obstacles } = scope
    const level = levelFor(layout.bounds, ground)
    const buildings = new Buildings(stage, layout, { level })
    this.object.add(buildings.object)
    const premises = (scope.premises = new TownPremises(buildings.sites, level, obstacles))
    const undo = solidsOf(layout, this.#survey, level).map((solid) => obstacles.add(solid))
    for (const solid of overheadOf(buildings.sites.all, this.#items, level)) undo.push(scope.overhead.add(solid))
    const landmarks = (): Landmark[] => landmarksOf(layout, level)
    scope.landmarks.add(landmarks)
    undo.push(() => scope.landmarks.delete(landmarks))
    undo.push(() => premises.dispose())
    undo.push(() => buildings.dispose(), ground.build(siteOf(this.#survey, level)))
    return { level, buildings, premises, remove: () => undo.forEach((step) => step()) }
  }

  #update(): void {
    const { stage } = this
    const { view, world, uniforms } = stage
    this.refuseParentTransform('Mount it outside that parent, and move the points of its plan.')
    const { level, buildings, premises } = this.#foundation
    this.#deadline.at = stage.deadline(this.#budget)
    if (stage.renderer) this.#floor.tiles.update(view.position, level)
    buildings.pierce(premises.opened)
    buildings.update(stage.deadline(this.#budget))
    if (world.clock.running && uniforms.windStrength.value > 0) world.invalidate()
    // In a large town, where the lamps' map lies follows from where the camera has been.
    if (stage.drawing || stage.repeatable) this.#lighting.update()
    if (!stage.drawing) return

    for (const mesh of this.#meshes) mesh.matrixWorld.makeTranslation(view.origin)
    this.#mirror.find(level, this.#floor.uniforms.lamps)
    this.#floor.draw(level)
    this.#furniture.draw(level)
  }

  /** A terrain may arrive, load or change after the town is there. */
  #followLand(): void {
    const level = levelFor(this.layout.bounds, this.stage.world.scope.ground)
    const before = this.#foundation
    if (Math.abs(level - before.level) < SETTLING || this.stage.disposed) return
    // Founding changes the ground too, and must not set this off again.
    before.level = level
    before.remove()
    this.#foundation = this.#found()
    this.stage.warmup.add({ object: this.#foundation.buildings.object, kernels: [] })
  }
}
