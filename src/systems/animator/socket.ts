import { Matrix4, Vector3, type Object3D } from 'three/webgpu'
import type { Animator } from './animator.js'

/** Keeps an object on a bone without making it the bone's child, so that it outlasts a change of model and keeps its size. */
export class Socket {
  readonly #toParent = new Matrix4()
  readonly #scale = new Vector3()

  follow(animator: Animator, bone: string, object: Object3D): void {
    const { matrix, parent } = object
    object.visible = parent !== null && animator.frameOf(bone, matrix)
    if (!object.visible) return
    parent!.updateWorldMatrix(true, false)
    matrix.premultiply(this.#toParent.copy(parent!.matrixWorld).invert())
    matrix.scale(this.#scale.setScalar(1 / (matrix.getMaxScaleOnAxis() || 1)))
    object.matrixWorldNeedsUpdate = true
  }
}
