import { Matrix4, Vector3, type Object3D } from 'three/webgpu'
import { FALL_PERIOD } from '../../shaders/weather/falling.js'
import { createShelterUniforms, MAX_SHELTERS } from '../../shaders/weather/shelter.js'
import type { View } from '../stage/view.js'

/** Hands the shaders the shelters nearest the camera. */
export class Shelters {
  readonly uniforms = createShelterUniforms()
  readonly #distances = new Float64Array(MAX_SHELTERS)
  readonly #inverse = new Matrix4()
  readonly #origin = new Matrix4()
  readonly #nearest = new Vector3()

  update(shelters: ReadonlySet<Object3D>, view: View): void {
    const { matrices, count } = this.uniforms
    this.#origin.makeTranslation(view.origin)
    count.value = 0
    for (const shelter of shelters) {
      shelter.updateWorldMatrix(true, false)
      if (shelter.matrixWorld.determinant() === 0) continue
      const inverse = this.#inverse.copy(shelter.matrixWorld).invert()
      const nearest = this.#nearest
        .copy(view.position)
        .applyMatrix4(inverse)
        .clampScalar(-0.5, 0.5)
        .applyMatrix4(shelter.matrixWorld)
      const distance = nearest.distanceTo(view.position)
      if (distance > FALL_PERIOD / 2) continue

      const slot = count.value < MAX_SHELTERS ? count.value++ : this.#farthestBeyond(distance)
      if (slot < 0) continue
      this.#distances[slot] = distance
      matrices[slot].multiplyMatrices(inverse, this.#origin)
    }
  }

  #farthestBeyond(distance: number): number {
    let farthest = 0
    for (let slot = 1; slot < MAX_SHELTERS; slot++)
      if (this.#distances[slot] > this.#distances[farthest]) farthest = slot
    return this.#distances[farthest] > distance ? farthest : -1
  }
}
