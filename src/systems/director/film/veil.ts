import { Mesh } from 'three/webgpu'
import { createVeilMaterial, createVeilUniforms, VEIL_PERIOD } from '../../../shaders/veil.js'
import { wrap } from '../../base/math.js'
import { Feature } from '../../stage/feature.js'
import { createScreenTriangle } from '../../stage/screenTriangle.js'
import type { Stage } from '../../stage/stage.js'
import type { Cover } from './transition.js'

/** It is drawn after all else, the user's own overlays too. */
const LAST = 1e9

/** What hides the change of worlds: the warp, or a fade to black. */
export class Veil extends Feature {
  readonly #uniforms = createVeilUniforms()
  readonly #mesh: Mesh

  constructor(stage: Stage, owner: string) {
    super(stage, owner)
    const geometry = createScreenTriangle()
    this.#mesh = new Mesh(geometry, createVeilMaterial(stage.uniforms, this.#uniforms))
    this.#mesh.name = 'Veil'
    this.#mesh.visible = false
    this.addMesh(this.#mesh, LAST)
    this.enter()
  }

  /** @param lit From 0 for plain black to 1 for the warp. */
  show({ closed, streaks, flash }: Cover, lit: number): void {
    const uniforms = this.#uniforms
    this.#mesh.visible = closed + streaks * lit > 0
    uniforms.closed.value = closed
    uniforms.streaks.value = streaks * lit
    uniforms.flash.value = flash * lit
    uniforms.lit.value = lit
    uniforms.flown.value = wrap(this.stage.world.clock.time, VEIL_PERIOD)
  }
}
