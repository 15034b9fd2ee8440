import {
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  type Light,
  type Object3D,
  type Scene,
  type Vector3,
} from 'three/webgpu'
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
  readonly ambient = new HemisphereLight()
  /** Set by a sky. `'off'` is a sky that leaves lighting to the user. */
  daylight: Daylight | 'off' | null = null
  /** The light that each unit of flash adds: the same by night as by day. */
  readonly #flash = new Color(0.5, 0.58, 0.8)
  readonly #plain = {
    key: new Color(3, 2.7, 2.2),
    sky: new Color(0.85, 1.05, 1.35),
    bounce: new Color(0.35, 0.36, 0.2),
  }
  readonly #shadow: SunShadow | null
  #userLit = false
  #frame = 0

  /** @param shadowMap Texels along the sun's shadow map, or 0 for none. */
  constructor(shadowMap: number) {
    super()
    this.name = 'Backlot lights'
    this.add(this.key, this.key.target, this.ambient)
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
    if (daylight === 'off') return
    const { key, sky, bounce } = daylight ?? this.#plain
    const direction = daylight?.direction ?? uniforms.sunDirection.value
    if (this.#shadow) this.#shadow.follow(view, direction)
    else this.key.position.copy(direction)
    this.key.color.copy(key)
    this.ambient.color.copy(this.#flash).multiplyScalar(Math.max(uniforms.flash.value, 0)).add(sky)
    this.ambient.groundColor.copy(bounce)
  }

  #holdsOtherLight(object: Object3D): boolean {
    if (object === this || !object.visible) return false
    return (object as Light).isLight || object.children.some((child) => this.#holdsOtherLight(child))
  }
}
