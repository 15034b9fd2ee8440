import { Vector3 } from 'three/webgpu'
import type { RandomStream } from '../base/random.js'
import type { Bolts } from './bolts.js'
import type { Craft } from './craft.js'
import type { Quarry } from './quarry.js'
import type { Scenery } from './scenery.js'

/** Metres a second of a bolt, as the quarry sees it: at the quarry, at a craft, and at the scenery at the least. */
const PACE = { near: 30, craft: 55, scenery: 45 } as const
/** Seconds that a bolt takes to a far mark at most, and that one which hits nothing lasts. */
const FLIGHT = { mark: 0.75, stray: 1.3 } as const
/** Metres from the quarry at which a bolt passes it. */
const MISS = { least: 1.5, most: 2.4 } as const
/**
 * Where marks are looked for: radians to the side and up, metres away, and how many tries there are. The first half
 * are high, whose debris falls through the picture.
 */
const MARKS = { side: [0.14, 0.55], high: [-0.06, 0.26], low: [-0.32, -0.03], least: 18, most: 380, tries: 12 } as const
/** A mark is near enough within these metres, and what the quarry covers in these seconds. */
const NEAR = { metres: 45, seconds: 2.5 } as const
/** How far the shots of a burst stray from their mark: radians, and metres at most. */
const SCATTER = { angle: 0.09, most: 6 } as const
/** Metres from a craft's middle to its muzzles, which take turns. */
const MUZZLE = { side: 0.65, up: -0.45, ahead: 2.2 } as const

/** Chooses what to shoot at, so that it is in the picture, and aims. */
export class Guns {
  /** What `findMark` last found. */
  readonly mark = new Vector3()
  readonly #from = new Vector3()
  readonly #aim = new Vector3()
  #barrel = 1

  constructor(
    private readonly quarry: Quarry,
    private readonly scenery: Scenery,
    private readonly bolts: Bolts,
    private readonly onFire: (craft: Craft, muzzle: Vector3) => void,
  ) {}

  /**
   * Finds a wall or ground that will be in view in some seconds, on a side if it can, and the nearer the better. Returns
   * false where there is only sky, and the mark is then a point in that.
   */
  findMark(
    random: RandomStream,
    side: number,
    seconds: number,
    mark = this.mark,
    least: number = MARKS.least,
  ): boolean {
    const { quarry, scenery } = this
    const from = this.#from.copy(quarry.position).addScaledVector(quarry.velocity, seconds)
    const near = NEAR.metres + quarry.velocity.length() * NEAR.seconds
    let nearest = Infinity
    for (let i = 0; i < MARKS.tries && nearest > near; i++) {
      const across = random.range(...MARKS.side) * (i % 3 === 2 ? -side : side)
      const up = i < MARKS.tries / 2 ? random.range(...MARKS.high) : random.range(...MARKS.low)
      const aim = this.#aim.set(across, up, -1).normalize().applyQuaternion(quarry.frame)
      const distance = scenery.cast(from, aim, Math.min(nearest, MARKS.most))
      if (i === 0) mark.copy(from).addScaledVector(aim, near).y = Math.max(mark.y, from.y)
      if (distance < least || distance >= nearest) continue
      nearest = distance
      mark.copy(from).addScaledVector(aim, distance)
    }
    return nearest < Infinity
  }

  fireAtMark(craft: Craft, random: RandomStream): void {
    const from = this.#muzzleOf(craft)
    const aim = this.#aim.subVectors(this.mark, from)
    const distance = aim.length()
    const stray = Math.min(distance * SCATTER.angle, SCATTER.most)
    aim.x += random.range(-stray, stray)
    aim.y -= random.range(0, stray)
    aim.z += random.range(-stray, stray)
    this.#loose(craft, aim.setLength(Math.max(distance / FLIGHT.mark, PACE.scenery + this.quarry.velocity.length())))
  }

  /** It always misses, on a side. */
  fireAtQuarry(craft: Craft, random: RandomStream, side: number): void {
    const { quarry } = this
    const aim = quarry.toWorld(this.#aim.set(side * random.range(MISS.least, MISS.most), random.range(-1.1, 0.2), 0))
    this.#loose(craft, aim.sub(this.#muzzleOf(craft)).setLength(PACE.near).add(quarry.velocity))
  }

  /** Returns the seconds that the bolt will take. */
  fireAtCraft(craft: Craft, target: Craft): number {
    const from = this.#muzzleOf(craft)
    const seconds = from.distanceTo(target.position) / PACE.craft
    const velocity = this.#aim.subVectors(target.position, from).setLength(PACE.craft).add(target.velocity)
    this.bolts.fire(craft, from, velocity, seconds, target)
    return seconds
  }

  /** A near miss of a craft. */
  firePast(craft: Craft, target: Craft, random: RandomStream): void {
    const aim = this.#aim.set(random.pick(SIDES) * random.range(2.2, 3.6), random.range(-2, 1), 0)
    aim.applyQuaternion(this.quarry.frame).add(target.position).sub(this.#muzzleOf(craft))
    this.#loose(craft, aim.setLength(PACE.craft).add(this.quarry.velocity))
  }

  #muzzleOf(craft: Craft): Vector3 {
    const muzzle = this.#from.set((this.#barrel *= -1) * MUZZLE.side, MUZZLE.up, -MUZZLE.ahead)
    this.onFire(craft, muzzle.applyQuaternion(craft.turn).add(craft.position))
    return muzzle
  }

  /** Fires from the muzzle that was last asked for. */
  #loose(craft: Craft, velocity: Vector3): void {
    const speed = velocity.length()
    const seconds = this.scenery.cast(this.#from, velocity.normalize(), speed * FLIGHT.stray) / speed
    const strikes = seconds < Infinity ? 'scenery' : null
    this.bolts.fire(craft, this.#from, velocity.multiplyScalar(speed), strikes ? seconds : FLIGHT.stray, strikes)
  }
}

export const SIDES = [-1, 1] as const
