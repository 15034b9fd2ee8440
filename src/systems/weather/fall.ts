import { Mesh, type InstancedBufferGeometry, type NodeMaterial } from 'three/webgpu'
import type { WorldUniforms } from '../../shaders/uniforms.js'
import {
  createFallMaterial,
  createFallUniforms,
  FALL_GEAR,
  FALL_PERIOD,
  PARTICLE_BATCH,
} from '../../shaders/weather/falling.js'
import type { ShelterUniforms } from '../../shaders/weather/shelter.js'
import { wrap } from '../base/math.js'
import { createQuads } from './quads.js'

/** Metres a second: down, and sideways in a gale. Then how many there are at the heaviest, at `high` quality. */
const KINDS = {
  rain: { speed: 9, drift: 6, count: 30_000 },
  snow: { speed: 1.1, drift: 3.2, count: 20_000 },
} as const

/** Rain or snow in the air round the camera. */
export class Fall {
  readonly mesh: Mesh<InstancedBufferGeometry, NodeMaterial>
  readonly #uniforms = createFallUniforms()

  constructor(
    private readonly kind: keyof typeof KINDS,
    private readonly world: WorldUniforms,
    shelters: ShelterUniforms,
  ) {
    this.mesh = new Mesh(createQuads(PARTICLE_BATCH), createFallMaterial(world, this.#uniforms, shelters, kind))
    this.mesh.geometry.instanceCount = 0
  }

  /** @param amount The share of the heaviest fall to draw. */
  update(amount: number, delta: number): void {
    const { speed, drift, count } = KINDS[this.kind]
    const { velocity, travel, anchor } = this.#uniforms
    const { windDirection, windStrength, origin } = this.world
    const sideways = windStrength.value * drift
    velocity.value.set(windDirection.value.x * sideways, -speed, windDirection.value.y * sideways)
    const { x, y, z } = travel.value.addScaledVector(velocity.value, delta / FALL_GEAR)
    travel.value.set(wrap(x, FALL_PERIOD), wrap(y, FALL_PERIOD), wrap(z, FALL_PERIOD))
    anchor.value.set(wrap(origin.value.x, FALL_PERIOD), 0, wrap(origin.value.z, FALL_PERIOD))
    this.#uniforms.count.value = amount * count
    this.mesh.geometry.instanceCount = Math.ceil((amount * count) / PARTICLE_BATCH)
    this.mesh.visible = amount > 0
  }
}
