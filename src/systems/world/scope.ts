import { Vector3, type Object3D, type Vector3Like } from 'three/webgpu'
import { Check } from '../base/check.js'
import { Ground } from '../ground/ground.js'

/** Something that presses on grass. */
export interface Body {
  /** Metres. */
  radius: number
  /** Writes the body's world position, or returns false while it presses on nothing. */
  locate(position: Vector3): boolean
}

/** Something with a contact shadow under it. */
export interface ShadowCaster extends Body {
  /** From 0 to 1. */
  opacity: number
}

/** A point to follow: an object, a ref to one, a vector or `[x, y, z]`. */
export type FocusTarget =
  Object3D | { readonly current: Object3D | null } | Vector3Like | readonly [number, number, number]

const check = new Check('<World>')

/** The point that streaming follows. */
export class Focus {
  /** Where the focus was when the frame was last prepared for drawing. */
  readonly position = new Vector3()
  #target: FocusTarget | null = null

  /** Sets what to follow. With `null`, or an empty ref, the camera is the focus. */
  follow(target: FocusTarget | null): void {
    if (Array.isArray(target)) check.numbers('focus', target, ['x', 'y', 'z'])
    else if (
      target !== null &&
      (typeof target !== 'object' || !('current' in target || 'isObject3D' in target || 'x' in target))
    ) {
      check.refuse('focus', target, 'Give an object, a ref to one, a Vector3 or [x, y, z].')
    }
    this.#target = target
  }

  /** @internal */
  update(camera: Vector3): void {
    const target = this.#target && 'current' in this.#target ? this.#target.current : this.#target
    if (!target) this.position.copy(camera)
    else if ('isObject3D' in target) target.getWorldPosition(this.position)
    else if ('x' in target) this.position.copy(target)
    else this.position.set(target[0], target[1], target[2])
    if (!Number.isFinite(this.position.lengthSq())) this.position.copy(camera)
  }
}

/** One place in a world: where features meet without importing each other. */
export class Scope {
  readonly ground = new Ground()
  readonly bodies = new Set<Body>()
  readonly casters = new Set<ShadowCaster>()
  /** Each is the cube from −0.5 to 0.5 in its own space. */
  readonly shelters = new Set<Object3D>()
  readonly focus = new Focus()
}
