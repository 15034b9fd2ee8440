import { Color, Vector3 } from 'three/webgpu'
import { SHAPE } from '../../../shaders/pursuit/sprites.js'

/** Linear light: the drone's, the support craft's bolts and engines, and that of fire. */
export const LIGHT = {
  hostile: /* @__PURE__ */ new Color(1, 0.06, 0.015),
  friendly: /* @__PURE__ */ new Color(0.03, 0.9, 0.45),
  jet: /* @__PURE__ */ new Color(0.04, 0.42, 1),
  fire: /* @__PURE__ */ new Color(1, 0.33, 0.05),
} as const

/** The sprite that is being filled in: see `SPRITE_ATTRIBUTES`. Its numbers are fields, since arguments are boxed. */
export class Brush {
  readonly head = new Vector3()
  readonly tail = new Vector3()
  color: Color = LIGHT.fire
  shape: number = SHAPE.glow
  strength = 0
  radius = 0
  cover = 0
  /** The shares of its radius and of its strength that are left at the tail. */
  taper = 0
  tailStrength = 0
  /** A puff's. */
  heat = 0
  pale = 0
  own = 0
  age = 0

  /** Makes it round, and has it hide nothing. Its head stays where it is. */
  begin(color: Color, shape: number = SHAPE.glow): this {
    this.color = color
    this.shape = shape
    this.tail.x = this.tail.y = this.tail.z = this.cover = 0
    this.strength = this.taper = this.tailStrength = 1
    return this
  }
}
