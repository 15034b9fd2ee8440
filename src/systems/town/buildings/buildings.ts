import { uniform } from 'three/tsl'
import { Group, Mesh, Vector3 } from 'three/webgpu'
import { createBuildingMaterial } from '../../../shaders/town/buildingMaterial.js'
import { Deadline } from '../../base/deadline.js'
import type { Layout } from '../../plan/layout.js'
import type { Quality } from '../../renderer/quality.js'
import type { Stage } from '../../stage/stage.js'
import { createFontTexture } from './font.js'
import { litShareAt, OpenPlaces } from './lights.js'
import { PageList, PagePool, pagesFor } from './pages.js'
import { Sites } from './sites.js'
import { Streamer, type Reach } from './streamer.js'
import { estimate, tilesOf, type Detail, type Tile } from './tiles.js'

const REACH: Readonly<Record<Quality, Reach>> = {
  minimal: { shell: 130, relief: 36 },
  low: { shell: 170, relief: 48 },
  medium: { shell: 230, relief: 60 },
  high: { shell: 300, relief: 75 },
  ultra: { shell: 400, relief: 100 },
}
/** The pages that each detail may take, at 4 KB each, and some that it has beyond its estimate. */
const MAX_PAGES: Readonly<Record<Detail, number>> = { mass: 16384, shell: 8192, relief: 4096 }
const SPARE_PAGES = 64
/** Metres: how far from the camera a building can shade the sun's map, and the longest shadow that is allowed for. */
const SHADOWS = { reach: 150, longest: 90 } as const

/** The buildings of a town, streamed round the view in two draws and one for their shadows. */
export class Buildings {
  readonly object = new Group()
  /** The layout's buildings and then its kiosks. */
  readonly sites: Sites
  readonly #streamer: Streamer
  readonly #places: OpenPlaces
  /** What casts shadows, and what is too far off to. */
  readonly #near: PageList
  readonly #far: PageList
  readonly #owned: { dispose(): void }[]
  readonly #level: number
  readonly #litShare = uniform(0)
  readonly #deadline = new Deadline()
  readonly #eye = new Vector3()

  /** @param options.level The pavement's height in the world. */
  constructor(
    private readonly stage: Stage,
    layout: Layout,
    { level }: { level: number },
  ) {
    this.#level = level
    const sites = (this.sites = new Sites(layout, stage.world.random('buildings').int(0, 2 ** 31)))
    const tiles = tilesOf(sites)
    const estimates = sites.all.map(estimate)
    const allowance = (detail: Detail): number => {
      const quads = estimates.reduce((sum, each) => sum + each[detail], 0)
      return Math.min(pagesFor(quads) + tiles.length + SPARE_PAGES, MAX_PAGES[detail])
    }
    const pages = { mass: allowance('mass'), shell: allowance('shell'), relief: allowance('relief') }
    const capacity = pages.mass + pages.shell + pages.relief
    const pool = new PagePool(capacity)
    this.#streamer = new Streamer(tiles, sites, pool, pages)
    this.#places = new OpenPlaces(layout.places)
    this.#near = new PageList(capacity)
    this.#far = new PageList(capacity)

    const textures = { pages: pool.atlas.texture, font: createFontTexture(), places: this.#places.texture }
    const inputs = { ...textures, litShare: this.#litShare, level: uniform(level) }
    const material = createBuildingMaterial(stage.uniforms, inputs)
    const meshes = [this.#near, this.#far].map(({ geometry }, order) => {
      const mesh = new Mesh(geometry, material)
      mesh.frustumCulled = mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false
      mesh.userData.backlot = mesh.receiveShadow = true
      return Object.assign(mesh, { castShadow: order === 0, renderOrder: order * 0.01, raycast: () => {} })
    })
    this.object.name = 'Buildings'
    this.object.add(...meshes)
    this.#owned = [...meshes, this.#near.geometry, this.#far.geometry, material, ...Object.values(textures)]
  }

  /** Whether nothing is left to build for the view. */
  get settled(): boolean {
    return !this.stage.renderer || this.#streamer.settled
  }

  /** How many times a tile has been built. */
  get loads(): number {
    return this.#streamer.loads
  }

  /** Opens the doorways of those of some places whose rooms are shown. */
  pierce(opened: readonly { index: number }[]): void {
    this.#places.pierce(opened, this.stage.world.scope.rooms)
  }

  /** Streams until `deadline`, a `performance.now()`, and lists what this frame draws. */
  update(deadline: number): void {
    const { view, world, quality, renderer } = this.stage
    if (!renderer) return
    this.#deadline.at = deadline
    this.#eye.copy(view.position).y -= this.#level
    this.#streamer.update(this.#eye, REACH[quality], this.#deadline)
    if (!this.stage.drawing) return
    this.#litShare.value = litShareAt(world.climate.hour)
    this.#places.update(world.climate.hour, world.climate.day)

    const { tiles } = this.#streamer
    const { origin } = view
    for (let i = 0; i < tiles.length; i++) {
      const tile = tiles[i]
      const casts = this.stage.shadows === 'sun' && tile.distance < SHADOWS.reach
      const body = tile.shell ?? tile.mass
      if (!body || !this.#shows(tile, casts)) continue
      const list = casts ? this.#near : this.#far
      if (tile.shell && tile.relief && (!casts || this.#shows(tile, false)))
        list.add(tile.relief, tile.x - origin.x, this.#level, tile.z - origin.z)
      list.add(body, tile.x - origin.x, this.#level, tile.z - origin.z)
    }
    this.#near.commit()
    this.#far.commit()
    const { children } = this.object
    for (let i = 0; i < children.length; i++) children[i].matrixWorld.makeTranslation(origin)
  }

  dispose(): void {
    this.object.removeFromParent()
    const owned = this.#owned.splice(0)
    this.stage.warmup.release(() => owned.forEach((resource) => resource.dispose()))
  }

  /** Whether a tile may be in view, or if asked, its shadow. */
  #shows({ bounds, top }: Tile, orShadow: boolean): boolean {
    const { position, target } = this.stage.lights.key
    const rise = position.y - target.position.y
    const stretch = orShadow
      ? Math.min(top / Math.max(rise, 1e-3), SHADOWS.longest / position.distanceTo(target.position))
      : 0
    const dx = (target.position.x - position.x) * stretch
    const dz = (target.position.z - position.z) * stretch
    const size = Math.max(bounds[2] - bounds[0] + Math.abs(dx), bounds[3] - bounds[1] + Math.abs(dz))
    return this.stage.view.sees(
      bounds[0] + Math.min(dx, 0),
      bounds[1] + Math.min(dz, 0),
      size,
      this.#level - 1,
      this.#level + top,
    )
  }
}
