import { Vector3 } from 'three/webgpu'
import { FIXED_STEP } from '../world/clock.js'
import type { Craft } from './craft.js'

export const MOST_BOLTS = 32

export class Bolt {
  /** Who fired it, or `null` while it is in the pool. */
  by: Craft | null = null
  readonly position = new Vector3()
  readonly velocity = new Vector3()
  /** Seconds that it has flown, and will have at its end. */
  age = 0
  life = 0
  /** What its end is: the scenery, a craft that it homes on, or nothing. */
  strikes: 'scenery' | Craft | null = null
}

/** The bolts in flight. Where each ends is known as it is fired. */
export class Bolts {
  readonly all = Array.from({ length: MOST_BOLTS }, () => new Bolt())

  constructor(private readonly onEnd: (bolt: Bolt, by: Craft) => void) {}

  /** With none to spare, the shot is not fired. */
  fire(by: Craft, from: Vector3, velocity: Vector3, life: number, strikes: Bolt['strikes']): void {
    const bolt = this.all.find(isSpare)
    if (!bolt) return
    bolt.by = by
    bolt.position.copy(from)
    bolt.velocity.copy(velocity)
    bolt.age = 0
    bolt.life = life
    bolt.strikes = strikes
  }

  clear(): void {
    for (const bolt of this.all) bolt.by = null
  }

  step(): void {
    for (let i = 0; i < MOST_BOLTS; i++) {
      const bolt = this.all[i]
      const { by, strikes, position, velocity } = bolt
      if (!by) continue
      const left = bolt.life - bolt.age
      if (strikes && strikes !== 'scenery' && left > FIXED_STEP)
        velocity.subVectors(strikes.position, position).divideScalar(left).add(strikes.velocity)
      position.addScaledVector(velocity, Math.min(left, FIXED_STEP))
      bolt.age += FIXED_STEP
      if (left > FIXED_STEP) continue
      bolt.by = null
      if (strikes) this.onEnd(bolt, by)
    }
  }
}

const isSpare = (bolt: Bolt): boolean => bolt.by === null
