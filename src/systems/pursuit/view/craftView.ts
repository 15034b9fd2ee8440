import { Color, Quaternion, Vector3 } from 'three/webgpu'
import { SHAPE } from '../../../shaders/pursuit/sprites.js'
import { TAU } from '../../base/math.js'
import type { Craft } from '../craft.js'
import type { HullBatch, Solid, SpriteBatch } from './batches.js'
import { Brush, LIGHT } from './brush.js'
import { DRONE_ENGINE, DRONE_EYE } from './droneModel.js'
import { ENGINE, LIGHT_BAR } from './supportModel.js'

/** Points in an engine's trail, and the steps between them. */
const TRAIL = { points: 8, steps: 2 } as const
/** Metres a second at which exhaust leaves, so that a craft that hovers has a trail too. */
const EXHAUST = 9
/** Hertz of a light bar's round of red and blue, which stays under three flashes a second. */
const BAR_RATE = 1.4
const BAR = { red: /* @__PURE__ */ new Color(1, 0.02, 0.04), blue: /* @__PURE__ */ new Color(0.03, 0.14, 1) } as const

type Spot = { readonly x: number; readonly y: number; readonly z: number }

/** One craft as it is drawn: its hull between two steps, its lamps, and its engines' trails. */
export class CraftView implements Solid {
  readonly position = new Vector3()
  readonly turn = new Quaternion()
  readonly was = new Vector3()
  readonly turnWas = new Quaternion()
  size = 0.5
  heat = 0.5
  /** For the left engine and the right, where its exhaust was let out: the latest first. */
  readonly #trails = [0, 1].map(() => Array.from({ length: TRAIL.points }, () => new Vector3()))
  readonly #brush = new Brush()
  readonly #back = new Vector3()
  #steps = 0

  constructor(
    private readonly craft: Craft,
    private readonly hulls: HullBatch,
    private readonly sprites: SpriteBatch,
  ) {}

  get #engine(): Spot {
    return this.craft.hostile ? DRONE_ENGINE : ENGINE
  }

  /** 1 while it hovers or flies ahead, and below 0 while it flies backward, when a trail would lie across its face. */
  get #headway(): number {
    const { velocity } = this.craft
    return (this.#back.set(0, 0, -1).applyQuaternion(this.turn).dot(velocity) + EXHAUST) / (velocity.length() + EXHAUST)
  }

  /** In each fixed step. */
  step(seconds: number): void {
    const { craft } = this
    if (craft.state === 'away') return void (this.#steps = 0)
    const { x, y, z } = this.#engine
    const back = this.#back.set(0, 0, EXHAUST * seconds).applyQuaternion(craft.turn)
    for (let side = 0; side < 2; side++) {
      const trail = this.#trails[side]
      const fresh = this.#steps === 0 ? TRAIL.points : Number(this.#steps % TRAIL.steps === 0)
      for (let i = TRAIL.points - 1; i >= 0; i--) {
        if (i < fresh)
          trail[i]
            .set(side ? x : -x, y, z)
            .applyQuaternion(craft.turnBefore)
            .add(craft.before)
        else trail[i].copy(trail[i - fresh]).add(back)
      }
    }
    this.#steps++
  }

  /** @param moved Steps since the last frame. */
  draw(alpha: number, moved: number, calm: boolean): void {
    const { craft } = this
    if (craft.state === 'away') return
    this.position.lerpVectors(craft.before, craft.position, alpha)
    this.was.lerpVectors(craft.before, craft.position, alpha - moved)
    this.turn.slerpQuaternions(craft.turnBefore, craft.turn, alpha)
    this.turnWas.slerpQuaternions(craft.turnBefore, craft.turn, Math.max(alpha - moved, -1))
    this.size = craft.size
    this.heat = craft.state === 'stricken' ? 0.4 : 0
    this.hulls.add(this)

    const color = craft.hostile ? LIGHT.hostile : LIGHT.jet
    for (let side = -1; side <= 1; side += 2) {
      if (!craft.hostile) this.#lightBar(side, calm)
      this.#lamp(this.#engine, side, color, 2.2, 0.55)
      this.#trail(this.#trails[(side + 1) / 2], color, alpha)
    }
    if (craft.hostile) this.#lamp(DRONE_EYE, 1, color, 0.8 + (calm ? 0 : craft.charge * 3), 0.6 + craft.charge * 0.3)
  }

  #lightBar(side: number, calm: boolean): void {
    const pulse = calm ? 0.4 : Math.max(Math.sin(this.craft.age * BAR_RATE * TAU) * side, 0)
    this.#lamp(LIGHT_BAR, side, side < 0 ? BAR.red : BAR.blue, 0.8 + pulse * 4, 0.5 + pulse * 0.6)
  }

  #lamp({ x, y, z }: Spot, side: number, color: Color, strength: number, radius: number): void {
    const brush = this.#brush.glow(color, strength, radius * this.size)
    brush.head
      .set(x * side, y, z)
      .multiplyScalar(this.size)
      .applyQuaternion(this.turn)
      .add(this.position)
    this.sprites.add(brush)
  }

  /** From the lamp that was last drawn. */
  #trail(trail: readonly Vector3[], color: Color, alpha: number): void {
    const brush = this.#brush
    const lead = (((this.#steps - 1) % TRAIL.steps) + alpha) / TRAIL.steps
    const strength = this.size * Math.max(this.#headway, 0)
    let left = 1
    for (let i = 0; i < TRAIL.points; i++) {
      const next = Math.max(1 - (i + lead) / (TRAIL.points - 1), 0)
      brush.glow(color, 2 * left ** 3 * strength, 0.06 + 0.16 * left)
      brush.shape = SHAPE.ribbon
      brush.cover = 0.3 * left ** 3 * strength
      brush.tail.subVectors(trail[i], brush.head)
      brush.tailRadius = 0.06 + 0.16 * next
      brush.tailStrength = left && (next / left) ** 3
      this.sprites.add(brush)
      brush.head.copy(trail[i])
      left = next
    }
  }
}
