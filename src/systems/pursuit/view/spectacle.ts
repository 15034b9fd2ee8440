import type { Mesh } from 'three/webgpu'
import { createHullMaterial } from '../../../shaders/pursuit/hull.js'
import { createSpriteMaterial } from '../../../shaders/pursuit/sprites.js'
import { isCalm } from '../../../stores/settings.js'
import { smoothstep } from '../../base/math.js'
import { DRAW_ORDER } from '../../stage/drawOrder.js'
import type { Stage } from '../../stage/stage.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { Bolt } from '../bolts.js'
import type { Chase } from '../chase.js'
import { MOST_UNITS } from '../options.js'
import { HullBatch, SpriteBatch } from './batches.js'
import { Brush, LIGHT } from './brush.js'
import { CraftView } from './craftView.js'
import { createDroneModel } from './droneModel.js'
import type { Effects } from './effects.js'
import { Painter } from './painter.js'
import { createShardModel } from './shardModel.js'
import { createSupportModel } from './supportModel.js'

const MOST_SPRITES = 850
/** A bolt: seconds of its path that it is drawn over, its radius in metres, and what each metre of distance adds to that. */
const BOLT = { streak: 0.11, radius: 0.2, growth: 0.006 } as const

/** All that is drawn of a chase, in four draws. */
export class Spectacle {
  readonly meshes: readonly Mesh[]
  readonly #batches: readonly (HullBatch | SpriteBatch)[]
  readonly #sprites: SpriteBatch
  readonly #craft: readonly CraftView[]
  readonly #painter: Painter
  readonly #brush = new Brush()

  constructor(
    private readonly stage: Stage,
    private readonly chase: Chase,
    private readonly effects: Effects,
  ) {
    const { origin } = stage.view
    const hull = createHullMaterial(stage.uniforms)
    const drone = new HullBatch(createDroneModel(), hull, 1, origin)
    const support = new HullBatch(createSupportModel(), hull, MOST_UNITS, origin)
    const shards = new HullBatch(createShardModel(), hull, effects.shards.all.length, origin)
    const sprites = (this.#sprites = new SpriteBatch(createSpriteMaterial(stage.uniforms), MOST_SPRITES, origin))
    drone.mesh.castShadow = support.mesh.castShadow = true
    // After a city's far lights, which would show through smoke.
    sprites.mesh.renderOrder = DRAW_ORDER.sky
    this.#batches = [drone, support, shards, sprites]
    this.meshes = this.#batches.map(({ mesh }) => mesh)
    this.#craft = chase.craft.map((craft) => new CraftView(craft, craft.hostile ? drone : support, sprites))
    this.#painter = new Painter(effects, sprites, shards, stage.view.position)
  }

  /** After each of the chase's steps. */
  step(): void {
    const { craft } = this.chase
    for (let i = 0; i < craft.length; i++) {
      this.#craft[i].step(FIXED_STEP)
      if (craft[i].state === 'stricken') this.effects.burn(craft[i])
    }
  }

  /** Returns whether there is anything to see. */
  draw(): boolean {
    const { clock, settings } = this.stage.world
    const { alpha, delta, tick } = clock
    const painter = this.#painter
    const bolts = this.chase.bolts.all
    painter.calm = isCalm(settings.getState())
    // What is stepped is drawn between its last two steps.
    painter.time = (tick - 1 + alpha) * FIXED_STEP
    painter.delta = delta
    painter.paintSmoke()
    for (let i = 0; i < this.#craft.length; i++) this.#craft[i].draw(alpha, delta / FIXED_STEP, painter.calm)
    for (let i = 0; i < bolts.length; i++) if (bolts[i].by) this.#drawBolt(bolts[i])
    painter.paintFire()
    let count = 0
    for (let i = 0; i < this.#batches.length; i++) count += this.#batches[i].commit()
    return count > 0
  }

  #drawBolt({ by, position, velocity, age, life, strikes }: Bolt): void {
    const { quarry } = this.chase
    const back = (1 - this.stage.world.clock.alpha) * FIXED_STEP
    const left = strikes ? 1 : 1 - smoothstep(0.6, 1, age / life)
    const brush = this.#brush.begin(by!.hostile ? LIGHT.hostile : LIGHT.friendly)
    brush.strength = (this.#painter.calm ? 3 : 9) * left
    brush.radius = BOLT.radius + position.distanceTo(quarry.position) * BOLT.growth
    brush.head.copy(position).addScaledVector(velocity, -back)
    // It is drawn along the way that it is seen to go.
    brush.tail.subVectors(quarry.velocity, velocity).multiplyScalar(Math.max(Math.min(age - back, BOLT.streak), 0))
    brush.taper = 0.45
    brush.tailStrength = 0.15
    brush.cover = 0.9 * left
    this.#sprites.add(brush)
  }
}
