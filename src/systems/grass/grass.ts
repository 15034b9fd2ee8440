import { CircleGeometry, Mesh } from 'three/webgpu'
import type { FieldContext } from '../../shaders/grass/context.js'
import { createSoilMaterial } from '../../shaders/grass/soilMaterial.js'
import { createBladeUniforms, createFieldUniforms } from '../../shaders/grass/uniforms.js'
import { Deadline } from '../base/deadline.js'
import { clamp } from '../base/math.js'
import { EVERYWHERE, type Region } from '../base/region.js'
import type { GroundCover } from '../ground/cover.js'
import { DRAW_ORDER } from '../stage/drawOrder.js'
import { Feature, type DrawCounts } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { NORMAL_SPREAD } from '../stage/view.js'
import { ORDER } from '../world/phases.js'
import { MAX_ZOOM, planForQuality } from './capacity.js'
import { ComputePath } from './computePath.js'
import { cellsPerPatch, createOrderTexture } from './grid.js'
import { JobPlanner } from './jobs.js'
import { writeLook } from './look.js'
import type { GrassOptions } from './options.js'
import type { GrassPath, PathCounts } from './path.js'
import { gradientOf, grassCheck, resolveLayout, resolveLook, type GrassLayout, type GrassLook } from './settings.js'
import { GrassSource } from './source.js'
import { TileStreamer } from './streamer.js'
import { TileStore } from './tiles.js'
import { Trampling } from './trampling.js'
import { VertexPath } from './vertexPath.js'

/** What a field drew in its last frame. */
export interface GrassStats extends PathCounts {
  /** `'compute'` on WebGPU, `'vertex'` on WebGL2. */
  path: 'compute' | 'vertex'
  /** The sum of `levels`. */
  drawn: number
  draws: number
  /** Resident tiles, and tiles in range that wait to be sampled. */
  tiles: number
  pendingTiles: number
  /** GPU memory in the field's buffers and textures. */
  bytes: number
}

/** A wide lens draws detail in by up to this factor. */
const MIN_ZOOM = 0.7
/** Metres. The soil lies just under y = 0, so that a floor of the user's there covers it. */
const SOIL = { radius: 900, depth: 0.015 } as const
/** Metres. Stands in for an endless bound, which a shader cannot subtract from. */
const FAR_BOUND = 1e9

/** A field of grass. `<GrassField>` is a thin wrapper over it. */
export class GrassSystem extends Feature {
  /** @internal */
  readonly path: GrassPath
  readonly #layout: GrassLayout
  readonly #context: FieldContext
  readonly #source: GrassSource
  readonly #store: TileStore
  readonly #streamer: TileStreamer
  readonly #planner: JobPlanner
  readonly #trampling: Trampling
  readonly #cover: GroundCover
  readonly #soil: Mesh
  readonly #deadline = new Deadline()
  readonly #maxDetail: number
  #look: GrassLook

  constructor(stage: Stage, options: GrassOptions = {}) {
    super(stage, grassCheck.owner)
    const { world, renderer, device } = stage
    const { ground } = world.scope
    const layout = (this.#layout = resolveLayout(options))
    this.#look = resolveLook(options, layout)
    const capacity = planForQuality(layout, stage.preset.grassDetail, device)
    this.#maxDetail = capacity.detail

    const random = world.random(`grass ${options.preset ?? 'meadow'}`)
    const seed = random.int(0, 0xffffff)
    this.#source = new GrassSource(ground, layout.bounds)
    const store = (this.#store = this.own(new TileStore(layout, capacity, this.#source, seed, this.#deadline)))
    this.#streamer = new TileStreamer(layout, store, this.#deadline)
    this.#planner = new JobPlanner(layout, store)
    this.#trampling = this.own(new Trampling(world.scope, (x, z) => store.heightAt(x, z)))

    const order = this.own(createOrderTexture(cellsPerPatch(layout), random))
    const context = (this.#context = {
      world: stage.uniforms,
      blades: createBladeUniforms(),
      field: createFieldUniforms(seed),
      trample: this.#trampling.uniforms,
      moving: stage.output?.antialias === 'traa',
      textures: { samples: store.samples.texture, roots: store.roots.texture, order },
    })
    this.path = this.own(
      renderer && device?.maxStorageBytes
        ? new ComputePath(renderer, capacity, context)
        : new VertexPath(capacity, context),
    )
    this.kernels.push(...this.path.kernels)
    this.path.meshes.forEach((mesh, list) => this.addMesh(mesh, DRAW_ORDER.grass + list / 1000))
    const disc = new CircleGeometry(SOIL.radius, 48).rotateX(-Math.PI / 2).translate(0, -SOIL.depth, 0)
    this.addMesh((this.#soil = new Mesh(disc, createSoilMaterial(context))), DRAW_ORDER.ground)

    const { color, dryColor } = context.blades
    this.#cover = {
      bounds: layout.bounds,
      density: null,
      color: color.value,
      dryColor: dryColor.value,
      dryness: 0,
      height: 0,
      maxSlope: 0,
      reach: layout.dissolve[1],
    }
    this.set(options)
    this.onDispose(() => this.#lendCover(false))
    this.onDispose(ground.subscribe((region) => this.#source.kind === 'ground' && this.#streamer.invalidate(region)))
    this.tick('late', ORDER.grass, () => this.#update())
    this.enter()
  }

  override get settled(): boolean {
    return this.#streamer.awaited === 0
  }

  /** @internal */
  override get progress(): number {
    const { awaited } = this.#streamer
    return awaited === 0 ? 1 : 1 / (1 + awaited / this.#store.tiles.filter((tile) => tile.resident).length)
  }

  /** Takes new options. Those that rebuild are not read: make a new field for them. */
  set(options: GrassOptions): void {
    const source = this.#source
    const before = { look: this.#look, kind: source.kind, density: source.accepted }
    const look = (this.#look = resolveLook(options, this.#layout))
    source.options = options

    const { blades, field } = this.#context
    writeLook(blades, this.#layout, look)
    field.grid.value.set(this.#layout.tileSize, this.#layout.spacing, look.jitter)
    field.maxGradient.value = gradientOf(look.maxSlope)
    field.flowers.value = look.flowers
    Object.assign(this.#cover, {
      density: source.accepted,
      dryness: look.dryness,
      height: look.height[1],
      maxSlope: look.maxSlope,
    })
    this.#lendCover(source.kind !== 'surface')

    const moved = look.jitter !== before.look.jitter || look.maxSlope !== before.look.maxSlope
    if (moved || source.kind !== before.kind || source.accepted !== before.density) this.invalidate()
    this.stage.world.invalidate()
  }

  /** Grows a region, or the whole field, again from fresh samples. The old grass stands until the new is ready. */
  invalidate(region?: Region): void {
    const changed = region ? grassCheck.region('region', region) : EVERYWHERE
    this.#source.syncSurface(true)
    this.#streamer.invalidate(changed)
    this.stage.world.scope.ground.coverChanged.emit(changed)
    this.stage.world.invalidate()
  }

  /** Counts for the last frame. On WebGPU they are read back from the GPU, so do not call it in every frame. */
  async stats(): Promise<GrassStats> {
    const { samples, roots, tiles } = this.#store
    const bytes =
      this.path.bytes + samples.data.byteLength + roots.data.byteLength + this.#trampling.map.data.byteLength
    const resident = tiles.filter((tile) => tile.resident).length
    const counts = await this.path.counts()
    const drawn = counts.levels.reduce((sum, count) => sum + count)
    const draws = this.path.meshes.filter((mesh) => mesh.visible).length
    return {
      ...counts,
      path: this.path.name,
      drawn,
      draws,
      bytes,
      tiles: resident,
      pendingTiles: this.#streamer.pending,
    }
  }

  /** @internal */
  override async indirectWork(): Promise<DrawCounts> {
    return this.path.name === 'compute' ? this.stats() : super.indirectWork()
  }

  #lendCover(lend: boolean): void {
    const { covers, coverChanged } = this.stage.world.scope.ground
    if (lend === covers.has(this.#cover)) return
    if (lend) covers.add(this.#cover)
    else covers.delete(this.#cover)
    coverChanged.emit(EVERYWHERE)
  }

  #update(): void {
    const { world, view, uniforms } = this.stage
    const { focus } = world.scope
    if (this.#source.kind !== 'surface')
      this.refuseParentTransform('Mount it outside that parent, and place it with bounds, heightAt or surface.')
    if (this.#source.syncSurface(false)) this.#streamer.invalidate(EVERYWHERE)

    this.#deadline.at = this.stage.deadline(this.#look.budget)
    this.#streamer.update(focus.position.x, focus.position.z, this.#look)
    this.#trampling.update(world.clock.time, view.position)
    if (world.clock.running && (uniforms.windStrength.value > 0 || this.#trampling.map.active)) world.invalidate()
    if (this.#streamer.pending > 0) world.invalidate()
    if (this.stage.drawing && this.object.visible) this.#draw()
  }

  #draw(): void {
    const { view, world, preset } = this.stage
    const { focus, ground } = world.scope
    const { bounds } = this.#layout
    const { field } = this.#context
    const { x, z } = view.origin
    const zoom = view.spread > 0 ? clamp(NORMAL_SPREAD / view.spread, MIN_ZOOM, MAX_ZOOM) : 1

    this.followOrigin()
    this.#trampling.upload(view.origin)
    field.detail.value = Math.min(preset.grassDetail * this.#layout.preset.detail, this.#maxDetail) * zoom
    field.focus.value.set(focus.position.x - x, focus.position.z - z)
    field.bounds.value
      .set(bounds[0] - x, bounds[1] - z, bounds[2] - x, bounds[3] - z)
      .clampScalar(-FAR_BOUND, FAR_BOUND)
    // Alone in a world, an endless field has nothing under it, and lays its own soil. A town lays its own turf.
    const bare = !ground.present && !this.stage.world.scope.town
    this.#soil.visible = bare && this.#source.kind === 'ground' && !this.#source.accepted && bounds === EVERYWHERE

    this.path.begin(this.#look.flowers > 0)
    this.#planner.plan(view, this.#look, field.detail.value, this.path)
    this.path.submit(view)
  }
}
