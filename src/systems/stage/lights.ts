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
  readonly #plain = {
    key: new Color(3, 2.7, 2.2),
    sky: new Color(0.85, 1.05, 1.35),
    bounce: new Color(0.35, 0.36, 0.2),
  }
  #userLit = false
  #frame = 0

  constructor() {
    super()
    this.name = 'Backlot lights'
    this.add(this.key, this.ambient)
  }

  /** With no sky, a scene that has no light of its own gets plain daylight, so that nothing is drawn black. */
  update(scene: Scene, sunDirection: Vector3, loading: boolean): void {
    const { daylight } = this
    if (!daylight && (loading || this.#frame++ % SEARCH_INTERVAL === 0)) {
      this.#userLit = Boolean(scene.environment ?? scene.environmentNode) || this.#holdsOtherLight(scene)
    }
    const lit = daylight ? daylight !== 'off' : !this.#userLit
    this.key.intensity = this.ambient.intensity = lit ? 1 : 0
    if (daylight === 'off') return
    const { key, sky, bounce } = daylight ?? this.#plain
    this.key.position.copy(daylight?.direction ?? sunDirection)
    this.key.color.copy(key)
    this.ambient.color.copy(sky)
    this.ambient.groundColor.copy(bounce)
  }

  #holdsOtherLight(object: Object3D): boolean {
    if (object === this || !object.visible) return false
    return (object as Light).isLight || object.children.some((child) => this.#holdsOtherLight(child))
  }
}
