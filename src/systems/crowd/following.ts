import { Vector3 } from 'three/webgpu'
import type { Poses } from '../figures/poses.js'
import type { Population } from './sim/population.js'

/** Someone who is kept in the simulation however far they go. */
export interface Followed {
  readonly id: string
  /** Where their feet are drawn, up to date from `update` on. While they are indoors, it is at the door. */
  readonly position: Vector3
  /** Radians about Y. At 0 they face −Z. */
  readonly heading: number
  /** False once released, and once the crowd is rebuilt or unmounted. */
  readonly active: boolean
  release(): void
}

class Follower implements Followed {
  readonly position = new Vector3()
  heading = 0

  constructor(
    readonly id: string,
    private readonly all: Set<Follower>,
    private readonly unhold: () => void,
  ) {}

  get active(): boolean {
    return this.all.has(this)
  }

  readonly release = (): void => {
    if (this.all.delete(this)) this.unhold()
  }
}

/** Keeps the handles of followed people up to date. */
export class Following {
  readonly #followers = new Set<Follower>()

  constructor(
    private readonly population: Population,
    private readonly poses: Poses,
  ) {}

  add(id: string): Followed | null {
    const person = this.population.person(id)
    if (!person) return null
    const follower = new Follower(id, this.#followers, this.population.hold(id))
    follower.position.fromArray(person.position)
    follower.heading = person.heading
    this.#followers.add(follower)
    return follower
  }

  update(): void {
    this.#followers.forEach(this.#move)
  }

  dispose(): void {
    for (const follower of this.#followers) follower.release()
  }

  readonly #move = (follower: Follower): void => {
    const { poses } = this
    const slot = this.population.slotOf(follower.id)
    if (slot < 0 || poses.presence[slot] === 0) return
    follower.position.set(poses.x[slot], poses.y[slot], poses.z[slot])
    follower.heading = poses.heading[slot]
  }
}
