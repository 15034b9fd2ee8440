import { Mesh } from 'three/webgpu'
import type { WorldUniforms } from '../../shaders/uniforms.js'
import type { ShelterUniforms } from '../../shaders/weather/shelter.js'
import { createSplashMaterial, SPLASH_ATTRIBUTE } from '../../shaders/weather/splash.js'
import { TAU } from '../base/math.js'
import { scramble } from '../base/random.js'
import type { Ground } from '../ground/ground.js'
import { InstanceList } from '../stage/instanceList.js'
import type { View } from '../stage/view.js'
import { createQuads } from './quads.js'

const CAPACITY = 220
/** Seconds. */
const LIFE = 0.4
/** Metres: they fall within this of a point this far ahead of the camera. */
const RADIUS = 6
const LEAD = 6

/** Splashes on the ground ahead of the camera. Each slot lands somewhere new whenever its last has ended. */
export class Splashes {
  readonly mesh: Mesh
  readonly #instances: InstanceList
  readonly #rounds = new Float64Array(CAPACITY).fill(NaN)
  readonly #places = new Float64Array(CAPACITY * 3)

  constructor(world: WorldUniforms, shelters: ShelterUniforms) {
    const geometry = createQuads(1)
    this.#instances = new InstanceList(geometry, [SPLASH_ATTRIBUTE], CAPACITY)
    this.mesh = new Mesh(geometry, createSplashMaterial(world, shelters))
  }

  /** @param amount The share of the heaviest rain to draw. */
  update(amount: number, time: number, view: View, ground: Ground): void {
    const { data } = this.#instances
    const places = this.#places
    let count = 0
    for (let slot = 0; slot < Math.min(amount, 1) * CAPACITY; slot++) {
      const lives = time / LIFE + slot * 0.618
      const round = Math.floor(lives)
      if (round !== this.#rounds[slot]) {
        const bits = scramble(scramble(slot) + round)
        const angle = ((bits & 0xffff) / 0x10000) * TAU
        const radius = Math.sqrt((bits >>> 16) / 0x10000) * RADIUS
        places[slot * 3] = view.position.x + view.forward.x * LEAD + Math.cos(angle) * radius
        places[slot * 3 + 2] = view.position.z + view.forward.z * LEAD + Math.sin(angle) * radius
        places[slot * 3 + 1] = ground.heightAt(places[slot * 3], places[slot * 3 + 2])
        this.#rounds[slot] = round
      }
      if (Number.isNaN(places[slot * 3 + 1])) continue
      data[count * 4] = places[slot * 3] - view.origin.x
      data[count * 4 + 1] = places[slot * 3 + 1]
      data[count * 4 + 2] = places[slot * 3 + 2] - view.origin.z
      data[count++ * 4 + 3] = lives - round
    }
    this.#instances.commit(count)
    this.mesh.visible = count > 0
  }
}
