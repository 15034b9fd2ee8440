import { Vector3, type Ray } from 'three/webgpu'
import { Check } from '../base/check.js'
import { BacklotError } from '../base/errors.js'
import type { Sampler } from '../base/guard.js'
import { EVERYWHERE, type Region } from '../base/region.js'
import { Signal } from '../base/signal.js'
import type { GroundCover, Turf } from './cover.js'
import { sampleHeightfield, type Heightfield, type HeightfieldOptions } from './heightfield.js'
import { Lattice } from './lattice.js'
import { raycastLattice } from './raycast.js'
import { joinSites, type Site } from './site.js'

export interface GroundHit {
  /** Metres along the ray. */
  distance: number
  point: Vector3
  normal: Vector3
}

const check = new Check('ground')

/** Metres. A ray that has met nothing this far out is taken to miss. */
const DEFAULT_RAY_LENGTH = 2000

/** The ground of a scope, exactly as it is drawn near the camera. Without a terrain it is the plane y = 0. */
export class Ground {
  readonly #changed = new Signal<Region>()
  readonly #corner: Sampler = (x, z) => {
    const floor = this.#site?.floorAt(x, z) ?? NaN
    return Number.isNaN(floor) ? this.landAt(x, z) : floor
  }
  readonly #flat = new Lattice(this.#corner, 1)
  #lattice = this.#flat
  #natural: Sampler | null = null
  readonly #sites: Site[] = []
  #site: Site | null = null
  #version = 0

  /** @internal Metres from the camera at which the drawn ground ends. */
  drawDistance = Infinity
  /** @internal The terrain's own turf. */
  turf: Turf | null = null
  /** @internal What grows on the ground. */
  readonly covers = new Set<GroundCover>()
  /** @internal Fires for a region whose cover has changed. */
  readonly coverChanged = new Signal<Region>()

  /** @internal Rises each time that fires. */
  coverVersion = 0

  /** @internal */
  constructor() {
    this.coverChanged.subscribe(() => this.coverVersion++)
  }

  /** Whether a terrain supplies the ground. */
  get present(): boolean {
    return this.#lattice !== this.#flat
  }

  /** Rises each time the ground changes. */
  get version(): number {
    return this.#version
  }

  /** Metres between the corners of the ground's triangles. */
  get cellSize(): number {
    return this.#lattice.cellSize
  }

  /** @internal What has been built on the ground. */
  get site(): Site | null {
    return this.#site
  }

  /** The height in metres, or NaN over a hole. */
  readonly heightAt = (x: number, z: number): number => {
    const floor = this.#site ? this.#site.floorAt(x, z) : NaN
    return Number.isNaN(floor) ? this.#lattice.heightAt(x, z) : floor
  }

  /** @internal The height before anything was built. */
  readonly naturalAt: Sampler = (x, z) => (this.#natural ? this.#natural(x, z) : 0)

  /** @internal The height that a terrain draws. */
  readonly landAt: Sampler = (x, z) =>
    this.#site ? this.#site.landAt(x, z, this.naturalAt(x, z)) : this.naturalAt(x, z)

  /** The smooth unit normal. Over a hole it is straight up. */
  readonly normalAt = (x: number, z: number, target = new Vector3()): Vector3 => this.#lattice.normalAt(x, z, target)

  /** Where a ray first meets the ground, within `far` metres. */
  readonly raycast = (ray: Pick<Ray, 'origin' | 'direction'>, far = DEFAULT_RAY_LENGTH): GroundHit | null => {
    const direction = ray.direction.clone().normalize()
    const distance = raycastLattice(this.#lattice, ray.origin, direction, check.number('far', far, { min: 0 }))
    if (distance === null) return null
    const point = direction.multiplyScalar(distance).add(ray.origin)
    return { distance, point, normal: this.normalAt(point.x, point.z) }
  }

  /** A grid of heights for a physics engine. */
  readonly heightfield = (options: HeightfieldOptions): Heightfield => sampleHeightfield(this.#lattice, options)

  /** Says that the heights in a region, or everywhere, have changed. Terrain and grass there are made again. */
  readonly invalidate = (region?: Region): void => {
    const changed = region ? check.region('region', region) : EVERYWHERE
    this.#version++
    this.#changed.emit(changed)
  }

  /** Listens for changes, and returns the function that stops. */
  readonly subscribe = (listener: (region: Region) => void): (() => void) => this.#changed.subscribe(listener)

  /** @internal Makes some heights the ground, and returns the function that takes them away. */
  provide(sample: Sampler, cellSize: number, drawDistance: number): () => void {
    if (this.present) throw new BacklotError('<Terrain>', 'this world already has a terrain. Keep one mounted.')
    this.#lattice = new Lattice(this.#corner, cellSize)
    this.#natural = sample
    this.drawDistance = drawDistance
    this.invalidate()
    return () => {
      this.#lattice = this.#flat
      this.#natural = null
      this.drawDistance = Infinity
      this.invalidate()
    }
  }

  /** @internal Builds on the ground, and returns the function that clears it again. */
  build(site: Site): () => void {
    const sites = this.#sites
    const join = (): void => {
      this.#site = sites.length > 0 ? sites.reduce((first, second) => joinSites(first, second)) : null
      this.invalidate(site.reach)
    }
    sites.push(site)
    join()
    return () => {
      if (sites.includes(site)) sites.splice(sites.indexOf(site), 1)
      join()
    }
  }
}
