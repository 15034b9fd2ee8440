import { Matrix4, Vector3 } from 'three/webgpu'
import { FALL_PERIOD } from '../../shaders/weather/falling.js'
import { createShelterUniforms, MAX_SHELTERS } from '../../shaders/weather/shelter.js'
import { worldX, worldZ } from '../base/frame.js'
import type { Room } from '../world/room.js'
import type { Scope } from '../world/scope.js'
import type { View } from '../stage/view.js'

/** Metres round a room that are dry too, or the streak of a drop just outside would reach in. */
const EAVES = 0.4

/** Hands the shaders the shelters and shown rooms nearest the camera. */
export class Shelters {
  readonly uniforms = createShelterUniforms()
  readonly #distances = new Float64Array(MAX_SHELTERS)
  readonly #box = new Matrix4()
  readonly #inverse = new Matrix4()
  readonly #origin = new Matrix4()
  readonly #nearest = new Vector3()

  /** @param shown The current location's scope, or the same again. */
  update(scope: Scope, shown: Scope, view: View): void {
    this.#origin.makeTranslation(view.origin)
    this.uniforms.count.value = 0
    this.#gather(scope, view)
    if (shown !== scope) this.#gather(shown, view)
  }

  #gather({ shelters, rooms }: Scope, view: View): void {
    for (const shelter of shelters) {
      shelter.updateWorldMatrix(true, false)
      this.#offer(shelter.matrixWorld, view)
    }
    for (const room of rooms.values()) if (room.shown) this.#offer(this.#boxOf(room), view)
  }

  #boxOf({ frame, minX, maxX, maxZ, height }: Room): Matrix4 {
    const x = (minX + maxX) / 2
    return this.#box
      .makeRotationY(frame.heading)
      .scale(this.#nearest.set(maxX - minX + 2 * EAVES, height + 2 * EAVES, maxZ + 2 * EAVES))
      .setPosition(worldX(frame, x, maxZ / 2), frame.y + height / 2, worldZ(frame, x, maxZ / 2))
  }

  /** @param box Takes the cube from −0.5 to 0.5 to world space. */
  #offer(box: Matrix4, view: View): void {
    const { matrices, count } = this.uniforms
    if (box.determinant() === 0) return
    const inverse = this.#inverse.copy(box).invert()
    const nearest = this.#nearest.copy(view.position).applyMatrix4(inverse).clampScalar(-0.5, 0.5).applyMatrix4(box)
    const distance = nearest.distanceTo(view.position)
    if (distance > FALL_PERIOD / 2) return

    const slot = count.value < MAX_SHELTERS ? count.value++ : this.#farthestBeyond(distance)
    if (slot < 0) return
    this.#distances[slot] = distance
    matrices[slot].multiplyMatrices(inverse, this.#origin)
  }

  #farthestBeyond(distance: number): number {
    let farthest = 0
    for (let slot = 1; slot < MAX_SHELTERS; slot++)
      if (this.#distances[slot] > this.#distances[farthest]) farthest = slot
    return this.#distances[farthest] > distance ? farthest : -1
  }
}
