import { BufferAttribute, InstancedBufferGeometry, Mesh, Vector3 } from 'three/webgpu'
import { createDiscMaterial, DISC_ATTRIBUTES, DISC_LAYERS } from '../../shaders/contactDisc.js'
import { smoothstep } from '../base/math.js'
import { contains } from '../base/region.js'
import { ORDER } from '../world/phases.js'
import type { ShadowCaster } from '../world/scope.js'
import { Feature } from './feature.js'
import { InstanceList } from './instanceList.js'
import type { Stage } from './stage.js'

/** The ground under a caster, kept until it moves or the ground changes. */
interface Footing {
  x: number
  z: number
  version: number
  height: number
  gradientX: number
  gradientZ: number
  grassHeight: number
}

/** Discs in view at once. */
const CAPACITY = 4096
/** In radii above the ground: where a disc starts to fade as its caster rises, and where it is gone. */
const LIFT = [1.2, 5] as const
/** Under a sun that casts real shadows, a disc is only the sky light that is blocked. */
const BESIDE_SUN = 0.6
/** A disc whose radius is under this share of its distance is too small to see. */
const TOO_SMALL = 0.003

function createDiscGeometry(): InstancedBufferGeometry {
  const layers = Array.from({ length: DISC_LAYERS }, (_, layer) => layer)
  const positions = layers.flatMap((layer) =>
    [0, 1, 2, 3].flatMap((corner) => [(corner & 1) * 2 - 1, layer / (DISC_LAYERS - 1), (corner & 2) - 1]),
  )
  const geometry = new InstancedBufferGeometry().setIndex(
    layers.flatMap((layer) => [0, 2, 1, 1, 2, 3].map((corner) => layer * 4 + corner)),
  )
  return geometry.setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3))
}

/** A soft disc on the ground under each of a scope's casters, all in one draw. */
export class ContactShadows extends Feature {
  readonly #instances: InstanceList
  readonly #mesh: Mesh
  readonly #footings = new WeakMap<ShadowCaster, Footing>()
  readonly #position = new Vector3()
  #count = 0

  constructor(stage: Stage) {
    super(stage, 'Backlot contact shadows')
    const geometry = createDiscGeometry()
    this.#instances = new InstanceList(geometry, DISC_ATTRIBUTES, CAPACITY)
    this.addMesh((this.#mesh = new Mesh(geometry, createDiscMaterial(stage.uniforms))), -1)
    this.tick('late', ORDER.effects, () => this.#update())
    this.enter()
  }

  #update(): void {
    if (!this.stage.drawing) return
    this.followOrigin()
    this.#count = 0
    const { world, shown } = this.stage
    world.scope.casters.forEach(this.#place)
    if (shown !== world.scope) shown.casters.forEach(this.#place)
    this.#instances.commit(this.#count)
    this.#mesh.visible = this.#count > 0
  }

  readonly #place = (caster: ShadowCaster): void => {
    const { view, shadows } = this.stage
    const position = this.#position
    const { radius } = caster
    if (this.#count === CAPACITY || !caster.locate(position) || radius < position.distanceTo(view.position) * TOO_SMALL)
      return
    const { x, y, z } = position
    if (!view.sees(x - radius, z - radius, 2 * radius, y - radius * (LIFT[1] + 1), y + radius)) return

    const footing = this.#footingOf(caster, x, z)
    const opacity = caster.opacity * (1 - smoothstep(LIFT[0], LIFT[1], Math.abs(y - footing.height) / radius))
    if (!(opacity > 0)) return
    const { data } = this.#instances
    const out = this.#count++ * DISC_ATTRIBUTES.length * 4
    data[out] = x - view.origin.x
    data[out + 1] = footing.height
    data[out + 2] = z - view.origin.z
    data[out + 3] = radius
    data[out + 4] = footing.gradientX
    data[out + 5] = footing.gradientZ
    data[out + 6] = footing.grassHeight
    data[out + 7] = opacity * (shadows === 'sun' ? BESIDE_SUN : 1)
  }

  #footingOf(caster: ShadowCaster, x: number, z: number): Footing {
    const { ground } = this.stage.shown
    const version = ground.version + ground.coverVersion
    let footing = this.#footings.get(caster)
    if (footing?.x === x && footing.z === z && footing.version === version) return footing
    if (!footing) this.#footings.set(caster, (footing = {} as Footing))

    const reach = caster.radius / 2
    footing.x = x
    footing.z = z
    footing.version = version
    footing.height = ground.heightAt(x, z)
    footing.gradientX = (ground.heightAt(x + reach, z) - footing.height) / reach || 0
    footing.gradientZ = (ground.heightAt(x, z + reach) - footing.height) / reach || 0
    footing.grassHeight = 0
    if (ground.site?.isMown(x, z)) return footing
    for (const cover of ground.covers) {
      if (contains(cover.bounds, x, z))
        footing.grassHeight = Math.max(footing.grassHeight, cover.height * (cover.density?.(x, z) ?? 1))
    }
    return footing
  }
}
