import { Box3, Matrix4, type Object3D } from 'three/webgpu'
import { Check, POSITIVE } from '../base/check.js'
import { BacklotError } from '../base/errors.js'
import type { Obstacles } from '../ground/obstacles.js'
import { boundsOfChildren, obstacleAround } from './shape.js'

/** All are live. With neither `size` nor `radius`, it fits the meshes in it. */
export interface ObstacleOptions {
  /** Default: a cylinder if there is a `radius`, and otherwise a box. */
  shape?: 'box' | 'cylinder'
  /** Metres along X, Y and Z of a box centred on the group. */
  size?: readonly [number, number, number]
  /** Metres, of a cylinder centred on the group. */
  radius?: number
  /** Metres, of that cylinder. Default 1,000: too tall to get over. */
  height?: number
  /** Default true. */
  enabled?: boolean
}

const check = /* @__PURE__ */ new Check('<Obstacle>')
const ENDLESS = 1000
/** Fixed steps between measurings of the meshes in one. */
const REFIT = 30

/** The step in which each parent was last placed. A wood's hundred trees have the same ancestors. */
const placedIn = /* @__PURE__ */ new WeakMap<Object3D, number>()

export function checkObstacleOptions({ shape = 'box', size, radius, height }: ObstacleOptions): void {
  check.atMostOne({ size, radius })
  check.oneOf('shape', shape, ['box', 'cylinder'])
  if (size !== undefined && check.numbers('size', size, ['x', 'y', 'z']).some((side) => side < 0))
    check.refuse('size', size, 'Give no length below 0.')
  check.number('radius', radius ?? 1, POSITIVE)
  check.number('height', height ?? 1, POSITIVE)
  if (height !== undefined && radius === undefined)
    throw new BacklotError(check.owner, 'height needs a radius. For a box, give size.')
}

/** Keeps an object's place among a scope's obstacles as it moves. */
export class ObstacleTracker {
  readonly #box = new Box3()
  readonly #matrix = new Matrix4()
  #options: ObstacleOptions = {}
  #steps = 0
  #remove: (() => void) | null = null

  constructor(
    private readonly obstacles: Obstacles,
    private readonly object: Object3D,
  ) {}

  /** Measures it again. */
  set(options: ObstacleOptions): void {
    const { radius, height = ENDLESS, size = radius ? [2 * radius, height, 2 * radius] : null } = options
    this.#options = options
    this.object.updateWorldMatrix(true, false)
    if (size) this.#box.min.copy(this.#box.max.fromArray([...size]).divideScalar(2)).negate()
    else boundsOfChildren(this.object, this.#box)
    this.#file()
  }

  /** @param step The fixed step's number. */
  follow(step: number): void {
    const { size, radius } = this.#options
    // What is inside it may load, or change, with no render of ours.
    if (!size && !radius && (this.#box.isEmpty() || ++this.#steps % REFIT === 0)) return this.set(this.#options)
    const { parent } = this.object
    if (parent && placedIn.get(parent) !== step) {
      parent.updateWorldMatrix(true, false)
      placedIn.set(parent, step)
    }
    this.object.updateWorldMatrix(false, false, true)
    if (!this.#matrix.equals(this.object.matrixWorld)) this.#file()
  }

  dispose(): void {
    this.#remove?.()
    this.#remove = null
  }

  #file(): void {
    const { radius, shape = radius ? 'cylinder' : 'box', enabled = true } = this.#options
    const matrix = this.#matrix.copy(this.object.matrixWorld)
    this.dispose()
    // One that is scaled to nothing is not there.
    if (enabled && !this.#box.isEmpty() && matrix.getMaxScaleOnAxis() > 0)
      this.#remove = this.obstacles.add(obstacleAround(this.#box, matrix, shape === 'cylinder'))
  }
}
