import { Matrix4, type Object3D } from 'three/webgpu'
import { BacklotError, report } from '../base/errors.js'
import { Guard, type Sampler } from '../base/guard.js'
import { clamp } from '../base/math.js'
import { objectOf } from '../base/objectRef.js'
import type { Region } from '../base/region.js'
import type { Ground } from '../ground/ground.js'
import { MeshSurface, signatureOf } from '../ground/meshSurface.js'
import type { Site } from '../ground/site.js'
import type { GrassOptions } from './options.js'
import { grassCheck } from './settings.js'

/** What a tile is sampled from. */
export interface TileSource {
  /** NaN where there is no ground. */
  readonly height: Sampler
  /** `null` where it is 1 everywhere. */
  readonly density: Sampler | null
  /** The cell size of the heights, if they are known to be flat triangles on a grid. */
  readonly latticeSize: number | null
  /** Whether the grass at a point is kept short. */
  isMown?(x: number, z: number): boolean
  /** Whether there may be ground in a square although its corners are all holes. */
  mayHide(x: number, z: number, size: number): boolean
}

/** The ground and the mask that a field's options name. The user's callbacks are never called outside its bounds. */
export class GrassSource implements TileSource {
  options: GrassOptions = {}
  readonly #guard = new Guard(grassCheck.owner, (error) => report(this.options.onError, error))
  readonly #surfaceMatrix = new Matrix4()
  #surfaceObject: Object3D | null = null
  #surface: MeshSurface | null = null

  constructor(
    private readonly ground: Ground,
    private readonly bounds: Region,
  ) {}

  get kind(): 'surface' | 'heightAt' | 'ground' {
    return this.options.surface !== undefined ? 'surface' : this.options.heightAt ? 'heightAt' : 'ground'
  }

  get latticeSize(): number | null {
    return this.kind === 'ground' ? this.ground.cellSize : null
  }

  get density(): Sampler | null {
    return this.#site ? this.#densityOnSite : this.accepted
  }

  /** The density that the field's own options give. */
  get accepted(): Sampler | null {
    return this.options.accept ? this.#density : null
  }

  isMown(x: number, z: number): boolean {
    return this.#site?.isMown(x, z) ?? false
  }

  readonly height: Sampler = (x, z) => {
    const { heightAt, surface } = this.options
    if (surface !== undefined) return this.#surface?.heightAt(x, z) ?? NaN
    if (!heightAt) return this.ground.heightAt(x, z)
    return this.#guard.height(heightAt, this.#insideX(x), this.#insideZ(z))
  }

  mayHide(x: number, z: number, size: number): boolean {
    return this.kind === 'surface' && (this.#surface?.touches(x, z, size) ?? false)
  }

  /** Reads the surface's meshes if it is new or has moved, or with `thorough` if any has changed. Returns whether it did. */
  syncSurface(thorough: boolean): boolean {
    const { surface } = this.options
    if (surface && (typeof surface !== 'object' || !('isObject3D' in surface || 'current' in surface))) {
      grassCheck.refuse('surface', surface, 'Give a mesh, an object with meshes in it, or a ref to either.')
    }
    const object = objectOf(surface ?? null)
    object?.updateWorldMatrix(true, false)
    const same = object === this.#surfaceObject && (!object || object.matrixWorld.equals(this.#surfaceMatrix))
    if (same && !(thorough && object && this.#surface?.signature !== signatureOf(object))) return false

    this.#surfaceObject = object
    this.#surface = object && new MeshSurface(object)
    if (object) this.#surfaceMatrix.copy(object.matrixWorld)
    if (this.#surface?.triangles === 0) {
      const problem =
        'surface has no triangles, so nothing grows. Give it once its meshes are there, or call invalidate then.'
      report(this.options.onError, new BacklotError(grassCheck.owner, problem))
    }
    return true
  }

  readonly #density: Sampler = (x, z) => {
    const { accept } = this.options
    return accept ? this.#guard.density(accept, this.#insideX(x), this.#insideZ(z)) : 1
  }

  readonly #densityOnSite: Sampler = (x, z) => (this.#site?.growthAt(x, z) === 0 ? 0 : this.#density(x, z))

  get #site(): Site | null {
    return this.kind === 'ground' ? this.ground.site : null
  }

  #insideX(x: number): number {
    return clamp(x, this.bounds[0], this.bounds[2])
  }

  #insideZ(z: number): number {
    return clamp(z, this.bounds[1], this.bounds[3])
  }
}
