import { Color, Quaternion, Vector3, type Vector3Like } from 'three/webgpu'
import { SHAPE } from '../../../shaders/pursuit/sprites.js'
import { TAU } from '../../base/math.js'
import type { Craft } from '../craft.js'
import type { HullBatch, Solid, SpriteBatch } from './batches.js'
import { Brush, LIGHT } from './brush.js'
import { DRONE_ENGINE, DRONE_EYE } from './droneModel.js'
import { ENGINE, LIGHT_BAR } from './supportModel.js'

/** Points in an engine's trail, the steps between them, and the metres of its radius. */
const TRAIL = { points: 8, steps: 2, thinnest: 0.06, width: 0.16 } as const
/** Metres a second at which exhaust leaves, so that a craft that hovers has a trail too. */
const EXHAUST = 9
/** Hertz of a light bar's round of red and blue, which stays under three flashes a second. */
const BAR_RATE = 1.4
const BAR = { red: /* @__PURE__ */ new Color(1, 0.02, 0.04), blue: /* @__PURE__ */ new Color(0.03, 0.14, 1) } as const

/** One craft as it is drawn: its hull between two steps, its lamps, and its engines' trails. */
export class CraftView implements Solid {
  readonly position = new Vector3()
  readonly turn = new Quaternion()
  readonly was = new Vector3()
  readonly turnWas = new Quaternion()
  size = 0
  heat = 0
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

  get #engine(): Vector3Like {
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
    this.heat = craft.state === 'stricken' ? 0.1 : 0
    this.hulls.add(this)

    const brush = this.#brush
    const color = craft.hostile ? LIGHT.hostile : LIGHT.jet
    for (let side = -1; side <= 1; side += 2) {
      if (!craft.hostile) this.#lightBar(side, calm)
      brush.begin(color).strength = 1.3
      brush.radius = 0.55
      this.#lamp(this.#engine, side)
      this.#trail(this.#trails[(side + 1) / 2], alpha)
    }
    if (!craft.hostile) return
    brush.begin(color).strength = 0.4 + (calm ? 0 : craft.charge * 2)
    brush.radius = 0.45 + craft.charge * 0.25
    this.#lamp(DRONE_EYE, 1)
  }

  #lightBar(side: number, calm: boolean): void {
    const pulse = calm ? 0.4 : Math.max(Math.sin(this.craft.age * BAR_RATE * TAU) * side, 0)
    const brush = this.#brush.begin(side < 0 ? BAR.red : BAR.blue)
    brush.strength = 0.6 + pulse * 2
    brush.radius = 0.45 + pulse * 0.45
    this.#lamp(LIGHT_BAR, side)
  }

  /** Draws the brush at a spot of the hull, on a side. */
  #lamp({ x, y, z }: Vector3Like, side: number): void {
    const { size } = this
    const brush = this.#brush
    const { head } = brush
    head.x = x * side * size
    head.y = y * size
    head.z = z * size
    head.applyQuaternion(this.turn).add(this.position)
    brush.radius *= size
    this.sprites.add(brush)
  }

  /** From the lamp that was last drawn, and in its colour. */
  #trail(trail: readonly Vector3[], alpha: number): void {
    const brush = this.#brush.begin(this.#brush.color, SHAPE.ribbon)
    const lead = (((this.#steps - 1) % TRAIL.steps) + alpha) / TRAIL.steps
    const strength = this.size * this.#headway
    for (let i = 0, left = 1; i < TRAIL.points && strength > 0 && left > 0; i++) {
      const next = Math.max(1 - (i + lead) / (TRAIL.points - 1), 0)
      brush.strength = 2 * left ** 3 * strength
      brush.cover = 0.3 * left ** 3 * strength
      brush.radius = TRAIL.thinnest + TRAIL.width * left
      brush.taper = (TRAIL.thinnest + TRAIL.width * next) / brush.radius
      brush.tailStrength = (next / left) ** 3
      brush.tail.subVectors(trail[i], brush.head)
      this.sprites.add(brush)
      brush.head.copy(trail[i])
      left = next
    }
  }
}
