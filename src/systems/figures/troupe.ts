import { uniform } from 'three/tsl'
import { Mesh, Vector3, type InstancedBufferGeometry, type NodeMaterial, type WebGPURenderer } from 'three/webgpu'
import { createBodyMaterial } from '../../shaders/figures/bodyMaterial.js'
import { createFigureDiscMaterial } from '../../shaders/figures/discMaterial.js'
import { createImpostorMaterial } from '../../shaders/figures/impostorMaterial.js'
import { LIST, LISTS, MESH_TIERS, RECORD_VECTORS } from '../../shaders/figures/layout.js'
import { tableOf, type FigureContext, type Int } from '../../shaders/figures/source.js'
import { createUmbrellaMaterial } from '../../shaders/figures/umbrellaMaterial.js'
import { Feature, type DrawCounts } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import type { Company } from './company.js'
import { ComputeSorter } from './computeSorter.js'
import { CpuSorter } from './cpuSorter.js'
import { Footings } from './footings.js'
import { createFigureUniforms, writeEdges, writeLight } from './frameUniforms.js'
import { ImpostorCells } from './impostorCells.js'
import { ATLAS_CUTOFF } from './models/model.js'
import type { PackedModels } from './packModels.js'
import type { Poses } from './poses.js'
import { RECORD_FLOATS, RecordWriter } from './recordWriter.js'
import type { Sorter } from './sorter.js'
import { createAtlasTexture, createTableTexture } from './textures.js'
import { quadGeometry, topologyGeometry } from './topology.js'
import { createUmbrellaGeometry } from './umbrellaGeometry.js'

/** What some figures drew in their last frame. Draws and triangles include the sun's shadow pass. */
export interface FigureStats extends DrawCounts {
  /** Figures in view in each tier: three meshes, from the fullest, and then impostors. */
  tiers: number[]
}

/** Before the grass and the ground, which people hide. */
const RENDER_ORDER = { figures: 0.05, discs: -1 } as const

/** The draws of one set of models, however many figures show them. */
export class Troupe extends Feature {
  readonly sorter: Sorter
  readonly #packed: PackedModels
  readonly #uniforms = createFigureUniforms()
  readonly #writer: RecordWriter
  readonly #footings: Footings
  readonly #lodgerFootings: Footings
  readonly #cells: ImpostorCells
  /** The mesh that draws each list. The casters' is that of the simplest tier. */
  readonly #meshes: Mesh<InstancedBufferGeometry>[]
  readonly #origin = new Vector3()
  /** How many records each page was last given. */
  readonly #filled = [0, 0]
  #page = 0
  #drawn = false

  constructor(
    stage: Stage,
    renderer: WebGPURenderer,
    private readonly capacity: number,
    { packed, casting }: Company,
    private readonly spare = 0,
  ) {
    super(stage, 'Backlot figures')
    this.#packed = packed
    const slots = Math.max(capacity + spare, 1)
    const tiers = packed.topologies.map(topologyGeometry)
    const umbrellas = [true, false].map(createUmbrellaGeometry)
    const geometries = [...tiers, quadGeometry(), quadGeometry(), tiers[MESH_TIERS - 1], ...umbrellas]
    const shared = { world: stage.uniforms, uniforms: this.#uniforms }
    const indexCounts = geometries.map(({ index }) => index!.count)
    this.sorter = this.own(
      stage.device!.maxStorageBytes && !stage.repeatable
        ? new ComputeSorter(renderer, slots, indexCounts, shared)
        : new CpuSorter(slots, this.#uniforms, !stage.repeatable),
    )
    const context: FigureContext = {
      ...shared,
      source: this.sorter.source,
      table: tableOf(this.own(createTableTexture(packed.table))),
      atlas: packed.atlases.length > 0 ? this.own(createAtlasTexture(packed.atlases)) : null,
      moving: stage.output?.antialias === 'traa',
    }
    this.#writer = new RecordWriter(packed, casting)
    this.#footings = new Footings(capacity)
    this.#lodgerFootings = new Footings(spare)
    this.#cells = this.own(new ImpostorCells(renderer, packed, context))
    this.#meshes = this.#createMeshes(context, geometries)
    this.kernels.push(...this.sorter.kernels)
    this.enter()
  }

  /** Whether all its pipelines exist. */
  get ready(): boolean {
    return this.object.visible && !this.#cells.compiling
  }

  /** Reads as many of the poses as it has room for, and readies this frame's draws. Lodgers take the first slots. */
  update(poses: Poses, lodgers: Poses | null = null): void {
    const { sorter, stage } = this
    const { view } = stage
    const uniforms = this.#uniforms
    const writer = this.#writer
    const page = (this.#page = 1 - this.#page)
    const first = lodgers ? this.spare : 0
    const own = Math.min(poses.count, this.capacity)
    const live = own > 0 ? first + own : Math.min(lodgers?.count ?? 0, first)
    // Slots that have emptied since this page was last written are marked so, or they would pass for the last frame's.
    const count = Math.max(live, this.#filled[page])
    this.#filled[page] = live

    this.followOrigin()
    uniforms.now.value = page * sorter.pageSlots * RECORD_VECTORS
    uniforms.before.value = (1 - page) * sorter.pageSlots * RECORD_VECTORS
    uniforms.shift.value.subVectors(this.#origin, view.origin)
    this.#origin.copy(view.origin)
    writeEdges(uniforms, stage, this.#packed.radius)
    writeLight(uniforms, stage)
    if (stage.shadows !== 'none') {
      this.#footings.update(poses, own, stage)
      if (lodgers) this.#lodgerFootings.update(lodgers, lodgers.count, stage)
    }
    const { records } = sorter
    const start = page * sorter.pageSlots * RECORD_FLOATS
    writer.present = writer.umbrellas = 0
    if (lodgers) writer.write(lodgers, Math.min(count, first), view.origin, this.#lodgerFootings.packed, records, start)
    writer.write(poses, count - first, view.origin, this.#footings.packed, records, start + first * RECORD_FLOATS)
    this.#cells.bake(writer.played)
    if (count > 0 || !this.#drawn) sorter.sort(page, Math.max(count, 1), view)

    for (let list = 0; list < LISTS; list++) {
      if (list === LIST.casters) continue
      const mesh = this.#meshes[list]
      const wanted = list >= LIST.nearUmbrellas ? writer.umbrellas : writer.present
      // Shadow pipelines are made by drawing, so the first frame draws every list, empty or not.
      mesh.visible = (wanted > 0 || !this.#drawn) && (list !== LIST.discs || stage.shadows !== 'none')
      sorter.aim(mesh.geometry, list)
    }
    this.#drawn ||= !stage.warmup.busy || stage.ready
  }

  async stats(): Promise<FigureStats> {
    const shown = this.#meshes.map(({ visible }) => visible && this.#writer.present > 0)
    const lengths = shown.includes(true) ? await this.sorter.lengths() : shown.map(() => 0)
    const stats = { tiers: lengths.slice(0, MESH_TIERS + 1), draws: 0, triangles: 0 }
    this.#meshes.forEach(({ geometry, castShadow }, list) => {
      const passes = list === LIST.casters ? +castShadow : list < MESH_TIERS ? 1 : 1 + +castShadow
      if (!shown[list] || (this.sorter.name === 'cpu' && lengths[list] === 0)) return
      stats.draws += passes
      stats.triangles += (passes * lengths[list] * geometry.index!.count) / 3
    })
    return stats
  }

  #createMeshes(context: FigureContext, geometries: InstancedBufferGeometry[]): Mesh<InstancedBufferGeometry>[] {
    const { sorter, stage } = this
    const ownList = uniform(0, 'int').onObjectUpdate(({ object }) => object?.userData.list as number) as unknown as Int
    const perSample = stage.output?.antialias === 'msaa' && sorter.name === 'compute'
    const bodies = createBodyMaterial(context, ownList, ATLAS_CUTOFF)
    const umbrellas = createUmbrellaMaterial(context, ownList)
    const others: Record<number, NodeMaterial> = {
      [LIST.impostors]: createImpostorMaterial(context, this.#cells.texture, this.#cells.grid.columns, perSample),
      [LIST.discs]: createFigureDiscMaterial(context),
    }
    const meshes: Mesh<InstancedBufferGeometry>[] = []
    geometries.forEach((geometry, list) => {
      if (list === LIST.casters) return void meshes.push(meshes[MESH_TIERS - 1])
      const mesh = new Mesh(geometry, others[list] ?? (list < MESH_TIERS ? bodies : umbrellas))
      mesh.userData.list = list
      mesh.castShadow = stage.shadows === 'sun' && (list === MESH_TIERS - 1 || list >= LIST.nearUmbrellas)
      sorter.aim(geometry, list)
      this.addMesh(mesh, list === LIST.discs ? RENDER_ORDER.discs : RENDER_ORDER.figures + list / 1000)
      meshes.push(mesh)
    })
    const simplest = meshes[MESH_TIERS - 1]
    simplest.onBeforeShadow = () => sorter.aim(simplest.geometry, LIST.casters)
    simplest.onAfterShadow = () => sorter.aim(simplest.geometry, MESH_TIERS - 1)
    return meshes
  }
}
