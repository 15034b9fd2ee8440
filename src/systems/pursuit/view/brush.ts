import { Color, Vector3 } from 'three/webgpu'
import { SHAPE } from '../../../shaders/pursuit/sprites.js'
import type { Sprite } from './batches.js'

/** Linear light: the drone's, the support craft's bolts and engines, and that of fire. */
export const LIGHT = {
  hostile: /* @__PURE__ */ new Color(1, 0.06, 0.015),
  friendly: /* @__PURE__ */ new Color(0.03, 0.9, 0.45),
  jet: /* @__PURE__ */ new Color(0.04, 0.42, 1),
  fire: /* @__PURE__ */ new Color(1, 0.33, 0.05),
} as const

/** The sprite that is being filled in. */
export class Brush implements Sprite {
  readonly head = new Vector3()
  readonly tail = new Vector3()
  readonly color = new Color()
  radius = 0.5
  tailRadius = 0.5
  tailStrength = 0.5
  cover = 0.5
  shape: number = SHAPE.glow
  own = 0.5
  age = 0.5

  /** Makes it a round glow that hides nothing. Its head stays where it is. */
  glow(color: Color, strength: number, radius: number): this {
    this.color.copy(color).multiplyScalar(strength)
    this.tail.setScalar(0)
    this.radius = this.tailRadius = radius
    this.tailStrength = 1
    this.cover = 0
    this.shape = SHAPE.glow
    return this
  }
}
