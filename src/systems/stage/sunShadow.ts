import { Vector3, type DirectionalLight } from 'three/webgpu'
import type { View } from './view.js'

export const SHADOW_KINDS = ['contact', 'sun', 'none'] as const

export type ShadowKind = (typeof SHADOW_KINDS)[number]

/** Metres: half the map's side, how far ahead of the camera its middle is, and how far toward the sun it reaches. */
const HALF_SIDE = 56
const LEAD = 40
const DEPTH = 250

/** Keeps the sun's shadow map over what the camera looks at. */
export class SunShadow {
  readonly #right = new Vector3()
  readonly #up = new Vector3()
  readonly #texel: number

  constructor(
    private readonly light: DirectionalLight,
    mapSize: number,
  ) {
    light.castShadow = true
    light.shadow.mapSize.set(mapSize, mapSize)
    Object.assign(light.shadow.camera, {
      left: -HALF_SIDE,
      right: HALF_SIDE,
      top: HALF_SIDE,
      bottom: -HALF_SIDE,
      near: 1,
      far: 2 * DEPTH,
    })
    light.shadow.camera.updateProjectionMatrix()
    this.#texel = (2 * HALF_SIDE) / mapSize
    Object.assign(light.shadow, { bias: -0.00005, normalBias: this.#texel, radius: 1.5 })
  }

  /** @param direction Unit vector toward the light. */
  follow(view: View, direction: Vector3): void {
    const { target, position } = this.light
    const middle = target.position.copy(view.position).addScaledVector(view.forward, LEAD)
    // The map moves by whole texels, or the edges of shadows would crawl as the camera moves. They are counted from the
    // local origin: counted from the world's, a turning sun would sweep them past a distant camera.
    const right = this.#right.set(direction.z, 0, -direction.x).normalize()
    const up = this.#up.crossVectors(direction, right)
    middle.sub(view.origin)
    middle
      .addScaledVector(right, -(middle.dot(right) % this.#texel))
      .addScaledVector(up, -(middle.dot(up) % this.#texel))
    middle.add(view.origin)
    position.copy(middle).addScaledVector(direction, DEPTH)
  }
}
