import { renderGroup, uniform } from 'three/tsl'
import { Color, DirectionalLight, Group, type Light, type Object3D, type Scene, type Vector3 } from 'three/webgpu'
import { LocalLights, SkyLight } from '../../shaders/local/lights.js'
import type { WorldUniforms } from '../../shaders/uniforms.js'
import { SunShadow } from './sunShadow.js'
import type { View } from './view.js'

/** The light that a sky asks for, in linear units with the intensity multiplied in. */
export interface Daylight {
  /** Unit vector toward the key light: the sun, or at night the moon. */
  readonly direction: Vector3
  readonly key: Color
  readonly sky: Color
  readonly bounce: Color
}

/** Frames between looks for the user's own lights. A look walks the whole scene. */
const SEARCH_INTERVAL = 30

/**
 * The world's lights. They are always in the scene, at zero intensity when not wanted, since adding or removing a
 * light recompiles every lit material.
 */
export class LightPool extends Group {
  readonly key = new DirectionalLight()
  readonly ambient: SkyLight
  /** Set by a sky. `'off'` is a sky that leaves lighting to the user. */
  daylight: Daylight | 'off' | null = null
  /** The light that each unit of flash adds: the same by night as by day. */
  readonly #flash = new Color(0.5, 0.58, 0.8)
  readonly #plain = {
    key: new Color(3, 2.7, 2.2),
    sky: new Color(0.85, 1.05, 1.35),
    bounce: new Color(0.35, 0.36, 0.2),
  }
  readonly #sunlight = new Color()
  readonly #shadow: SunShadow | null
  #userLit = false
  #frame = 0

  /** @param shadowMap Texels along the sun's shadow map, or 0 for none. */
  constructor(uniforms: WorldUniforms, shadowMap: number) {
    super()
    this.name = 'Backlot lights'
    this.ambient = new SkyLight(uniforms)
    Object.assign(this.key, { colorNode: uniform(this.#sunlight).setGroup(renderGroup).mul(uniforms.indoors.outside) })
    // Lights are built in the order that they were made in. The key's terms are worked out before the loop needs them.
    this.add(this.key, this.key.target, this.ambient, new LocalLights(uniforms))
    this.#shadow = shadowMap > 0 ? new SunShadow(this.key, shadowMap) : null
  }

  /** With no sky, a scene that has no light of its own gets plain daylight, so that nothing is drawn black. */
  update(scene: Scene, view: View, uniforms: WorldUniforms, loading: boolean): void {
    const { daylight } = this
    if (!daylight && (loading || this.#frame++ % SEARCH_INTERVAL === 0)) {
      this.#userLit = Boolean(scene.environment ?? scene.environmentNode) || this.#holdsOtherLight(scene)
    }
    const lit = daylight ? daylight !== 'off' : !this.#userLit
    this.key.intensity = this.ambient.intensity = lit ? 1 : 0
    if (daylight === 'off') return void this.#sunlight.setScalar(0)
    const { key, sky, bounce } = daylight ?? this.#plain
    const direction = daylight?.direction ?? uniforms.sunDirection.value
    if (this.#shadow) this.#shadow.follow(view, direction)
    else this.key.position.copy(direction)
    this.#sunlight.copy(this.key.color.copy(key)).multiplyScalar(this.key.intensity)
    this.ambient.color.copy(this.#flash).multiplyScalar(Math.max(uniforms.flash.value, 0)).add(sky)
    this.ambient.groundColor.copy(bounce)
  }

  #holdsOtherLight(object: Object3D): boolean {
    if (object === this || !object.visible) return false
    return (object as Light).isLight || object.children.some((child) => this.#holdsOtherLight(child))
  }
}
