import type { Object3D } from 'three/webgpu'
import type { Warmup } from '../../stage/warmup.js'

/** Metres down: beyond any camera's far plane. */
const TRAPDOOR = 1e6

/**
 * Hides a group and keeps it warm. What is invisible is neither compiled nor given a shadow pipeline, so while the stage
 * compiles, and for the frame after, the group is only moved out of sight.
 */
export class Curtain {
  #warming = true

  constructor(private readonly group: Object3D) {}

  open(): void {
    this.group.position.y = 0
  }

  /** Call it once in each frame. */
  set(shown: boolean, warmup: Warmup): void {
    this.group.visible = shown || warmup.busy || this.#warming
    this.group.position.y = shown ? 0 : -TRAPDOOR
    this.#warming = warmup.busy
  }
}
