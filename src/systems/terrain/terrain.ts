import { Mesh, type Intersection, type Raycaster } from 'three/webgpu'
import { createTerrainMaterial, createTerrainUniforms, MAX_COVERS } from '../../shaders/terrain.js'
import { POSITIVE } from '../base/check.js'
import { checkColor } from '../base/color.js'
import { Deadline } from '../base/deadline.js'
import type { Region } from '../base/region.js'
import { PLAIN_TURF, type GroundCover } from '../ground/cover.js'
import { DRAW_ORDER } from '../stage/drawOrder.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { createHills } from './hills.js'
import { PATCH_CELLS, planLevels, slotCount, type Level } from './levels.js'
import type { TerrainOptions } from './options.js'
import { PatchStore, STALE_GROWTH, STALE_SHAPE } from './patches.js'
import { PieceList } from './pieces.js'
import { Quadtree } from './quadtree.js'
import { terrainCheck, TerrainSource } from './source.js'

const COLORS = { turf: PLAIN_TURF.color, dry: PLAIN_TURF.dryColor, soil: '#8a7452', rock: '#807a70' } as const
/** The ground's own turf: how much of it is dry, and the steepest slope that it holds on to in radians. */
const TURF = { dryness: PLAIN_TURF.dryness, maxSlope: 0.87 } as const
/** About the share of its slots that a whole terrain draws from. */
const CHOSEN_SHARE = 0.4

const areaOf = ({ bounds }: GroundCover): number =>
  Math.min((bounds[2] - bounds[0]) * (bounds[3] - bounds[1]), Number.MAX_VALUE)

/** Streamed ground in one draw. `<Terrain>` is a thin wrapper over it. */
export class TerrainSystem extends Feature {
  readonly #levels: Level[]
  readonly #source: TerrainSource
  readonly #store: PatchStore
  readonly #quadtree: Quadtree
  readonly #pieces: PieceList
  readonly #mesh: Mesh
  readonly #uniforms = createTerrainUniforms()
  readonly #deadline = new Deadline()
  readonly #turf = { color: this.#uniforms.turf.color.value, dryColor: this.#uniforms.turf.dryColor.value, dryness: 0 }
  #budget = 1

  constructor(stage: Stage, options: TerrainOptions = {}) {
    super(stage, terrainCheck.owner)
    const { world } = stage
    const { ground } = world.scope
    const levels = (this.#levels = planLevels(options))
    const source = (this.#source = new TerrainSource(createHills(world.random('hills')), () => this.#reshaped()))
    const store = (this.#store = this.own(new PatchStore(levels, ground.landAt, this.#deadline)))
    this.#quadtree = new Quadtree(levels, store, this.#deadline)

    this.#pieces = new PieceList(slotCount(levels))
    this.#mesh = new Mesh(
      this.#pieces.geometry,
      createTerrainMaterial(stage.uniforms, this.#uniforms, store.shape.texture, store.growth.texture),
    )
    this.addMesh(this.#mesh, DRAW_ORDER.ground)
    this.#mesh.raycast = (raycaster, hits) => this.#raycast(raycaster, hits)

    this.onDispose(() => source.dispose())
    try {
      this.set(options)
      this.onDispose(ground.provide(source.height, levels[0].size / PATCH_CELLS, this.#distance))
    } catch (error) {
      this.dispose()
      throw error
    }
    ground.turf = this.#turf
    this.onDispose(() => (ground.turf = null))
    this.onDispose(ground.subscribe((region) => this.#invalidate(region, STALE_SHAPE)))
    this.onDispose(ground.coverChanged.subscribe((region) => this.#invalidate(region, STALE_GROWTH)))
    this.#sortCovers()
    this.tick('late', ORDER.terrain, () => this.#update())
    this.enter()
  }

  override get settled(): boolean {
    return !this.#source.loading && this.#quadtree.awaited === 0
  }

  /** @internal */
  override get progress(): number {
    return this.settled ? 1 : Math.min(this.#quadtree.count / slotCount(this.#levels) / CHOSEN_SHARE, 0.9)
  }

  /** Takes new options. Those that rebuild are not read: make a new terrain for them. */
  set(options: TerrainOptions): void {
    const { turf, soilColor, rockColor } = this.#uniforms
    this.#budget = terrainCheck.number('budget', options.budget ?? 1, POSITIVE)
    turf.color.value.copy(checkColor(terrainCheck, 'color', options.color ?? COLORS.turf))
    turf.dryColor.value.set(COLORS.dry)
    this.#turf.dryness = options.color === undefined ? TURF.dryness : 0
    turf.traits.value.set(this.#turf.dryness, Math.cos(TURF.maxSlope), 0)
    soilColor.value = checkColor(terrainCheck, 'soilColor', options.soilColor ?? COLORS.soil)
    rockColor.value = checkColor(terrainCheck, 'rockColor', options.rockColor ?? COLORS.rock)
    this.#source.set(options)
    this.stage.world.invalidate()
  }

  get #distance(): number {
    return this.#levels[this.#levels.length - 1].range
  }

  #reshaped(): void {
    if (this.stage.features.has(this)) this.stage.world.scope.ground.invalidate()
  }

  #sortCovers(): void {
    this.#store.covers = [...this.stage.world.scope.ground.covers].sort((a, b) => areaOf(a) - areaOf(b))
  }

  #invalidate(region: Region, what: number): void {
    this.#sortCovers()
    this.#quadtree.invalidate(region, what)
    this.stage.world.invalidate()
  }

  #update(): void {
    const { view } = this.stage
    this.refuseParentTransform('Mount it outside that parent, and shift the ground in heightAt.')
    this.#deadline.at = this.stage.deadline(this.#budget)
    this.#quadtree.update(view.position.x, view.position.z)
    if (this.#quadtree.pending > 0) this.stage.world.invalidate()
    if (!this.stage.drawing) return
    this.followOrigin()
    this.#writeCovers()
    this.#pieces.write(this.#quadtree, view)
  }

  #writeCovers(): void {
    const { covers } = this.#store
    for (let i = 0; i < Math.min(covers.length, MAX_COVERS); i++) {
      const { color, dryColor, traits } = this.#uniforms.covers[i]
      color.value.copy(covers[i].color)
      dryColor.value.copy(covers[i].dryColor)
      traits.value.set(covers[i].dryness, Math.cos(covers[i].maxSlope), covers[i].reach)
    }
  }

  #raycast({ ray, near, far }: Raycaster, hits: Intersection[]): void {
    const { chosen, count } = this.#quadtree
    let reach = Math.min(far, this.#distance)
    // A ray into the sky is followed only until it is well clear of the highest ground in sight.
    if (ray.direction.y > 0 && this.settled) {
      const top = chosen
        .slice(0, count)
        .reduce((highest, patch) => Math.max(highest, patch.high + (patch.high - patch.low)), -Infinity)
      reach = Math.min(reach, Math.max((top - ray.origin.y) / ray.direction.y, 0) + 1)
    }
    const hit = this.stage.world.scope.ground.raycast(ray, reach)
    if (!hit || hit.distance < near) return
    hits.push({ ...hit, object: this.#mesh, face: { a: 0, b: 0, c: 0, normal: hit.normal, materialIndex: 0 } })
  }
}
