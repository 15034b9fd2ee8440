import { Vector3 } from 'three/webgpu'
import type { WorldEvent } from '../../stores/events.js'
import { clamp } from '../base/math.js'
import type { RandomStream } from '../base/random.js'
import type { Stage } from '../stage/stage.js'
import { FIXED_STEP } from '../world/clock.js'
import { Bolts, type Bolt } from './bolts.js'
import { Craft } from './craft.js'
import { Guns } from './guns.js'
import { DRONE_SIGN } from './options.js'
import type { Quarry } from './quarry.js'
import { Scenery } from './scenery.js'
import { playWaves, type Script } from './waves.js'

/** What is told of each thing that can be seen to happen. It has no say in what does. */
export interface Witness {
  fired(craft: Craft, muzzle: Vector3): void
  /** `on` is the craft that was hit, if one was. */
  struck(bolt: Bolt, by: Craft, on: Craft | null): void
  /** `landed` is false in mid-air. */
  wrecked(craft: Craft, landed: boolean): void
  /** The quarry has jumped, and nothing is left. */
  cleared(): void
}

/** Metres within which people on the ground notice each kind of event. */
const NOTICE = { unitArrive: 14, dodge: 12, shotHit: 18, unitCrash: 40 } as const
/** Metres within which a hit is felt in full, and the least that a far one is felt. */
const FELT = { within: 14, least: 0.25 } as const
/** Someone who is steering is jolted by this share of what a film's camera is. */
const AFOOT = 0.5
/** Seconds that a stricken craft lasts: whatever it meets, and if it meets nothing. */
const FALL = { least: 2, drone: 1.5, support: 3.6 } as const

type Telling = keyof typeof NOTICE

/** The simulation: the pool of craft and bolts, the script that moves them, and the events that tell of it. */
export class Chase {
  readonly drone: Craft
  readonly units: readonly Craft[]
  readonly craft: readonly Craft[]
  readonly bolts = new Bolts((bolt, by) => this.#strike(bolt, by))
  readonly guns: Guns
  active = true
  readonly #scenery: Scenery
  #script: Script | null = null
  #wait = 0

  constructor(
    private readonly stage: Stage,
    readonly quarry: Quarry,
    signs: readonly string[],
    private readonly random: RandomStream,
    private readonly witness: Witness,
  ) {
    const scenery = (this.#scenery = new Scenery(stage.shown))
    this.drone = new Craft(DRONE_SIGN, true, quarry, scenery)
    this.units = signs.map((sign) => new Craft(sign, false, quarry, scenery))
    this.craft = [this.drone, ...this.units]
    this.guns = new Guns(quarry, scenery, this.bolts, (craft, muzzle) => witness.fired(craft, muzzle))
  }

  /** Whether any craft is about. */
  get busy(): boolean {
    return !this.craft.every(isAway)
  }

  step(): void {
    const { quarry, stage } = this
    this.#scenery.moveTo(stage.shown)
    if (quarry.step()) this.clear()
    const wanted = this.active && !quarry.indoors && !stage.backstage.travelling
    if (!wanted && this.#script) this.#standDown()
    for (let i = 0; i < this.craft.length; i++) this.#fly(this.craft[i])
    this.bolts.step()
    if (wanted && !this.#script && !this.busy) this.#script = playWaves(this, this.random)
    this.#wait = this.#script ? this.#wait - FIXED_STEP : 0
    while (this.#script && this.#wait < 0) this.#wait += this.#script.next().value
  }

  clear(): void {
    this.#script = null
    this.#wait = 0
    for (const craft of this.craft) craft.become('away')
    this.bolts.clear()
    this.witness.cleared()
  }

  announce(craft: Craft): void {
    this.#tell('unitArrive', craft, craft.position, 1)
  }

  /** Has the quarry get away from a side. */
  warn(craft: Craft, side: number): void {
    const dir = new Vector3(side, 0, 0).applyQuaternion(this.quarry.frame).toArray()
    this.#tell('dodge', craft, this.quarry.position, 1, { dir })
  }

  #standDown(): void {
    this.#script = null
    for (const craft of this.craft) craft.leave()
  }

  #fly(craft: Craft): void {
    if (craft.state === 'away') return
    for (const other of this.craft) if (other !== craft && other.state !== 'away') craft.pilot.shun(other.pilot)
    craft.step()
    if (craft.state !== 'stricken') return
    const landed = craft.pilot.touched && craft.since > FALL.least
    if (!landed && craft.since < FALL[craft.hostile ? 'drone' : 'support']) return
    craft.become('away')
    this.witness.wrecked(craft, landed)
    this.#tell('unitCrash', craft, craft.position, 1)
  }

  #strike(bolt: Bolt, by: Craft): void {
    const { position, strikes } = bolt
    const on = strikes instanceof Craft ? strikes : null
    if (on?.state === 'away') return
    const target = on ? 'craft' : this.#scenery.isGround(position) ? 'ground' : 'building'
    this.witness.struck(bolt, by, on)
    this.#tell('shotHit', by, position, clamp(FELT.within / position.distanceTo(this.quarry.position), FELT.least, 1), {
      target,
    })
  }

  #tell(kind: Telling, { sign, hostile }: Craft, at: Vector3, strength: number, more?: object): void {
    const { world, shown } = this.stage
    // The crowd measures along the ground, and would run from what is far above it.
    const height = at.y - shown.ground.heightAt(at.x, at.z) || 0
    const radius = Math.sqrt(Math.max(NOTICE[kind] ** 2 - height ** 2, 0))
    const intensity = strength * (this.quarry.afoot ? AFOOT : 1)
    world.events.emit({ kind, unit: sign, hostile, position: at.toArray(), radius, intensity, ...more } as WorldEvent)
  }
}

const isAway = (craft: Craft): boolean => craft.state === 'away'
