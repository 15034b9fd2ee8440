import type { Poses } from '../../figures/poses.js'
import type { Spot } from '../../plan/plan.js'
import { scramble } from '../../base/random.js'
import type { WorldHandle } from '../../world/world.js'
import { settingsOf } from './options.js'
import type { Attraction, Occupancy, Person, PopulationOptions, PopulationStats, SendResult } from './types.js'

export { MAX_PEOPLE } from './options.js'
export type * from './types.js'

/** The people of a crowd. So far they walk in circles. */
export class Population {
  /** How many slots the `Poses` given to `write` needs. */
  readonly capacity: number
  /** The clips that behaviours and attractions name, past `FIGURE_CLIPS`. `attract` may add to the end. */
  readonly clipNames: readonly string[] = []
  /** For the drawing side to fill: the `Poses.clip` of each of `clipNames`. Until then it is 0, idle. */
  readonly clipIndices = new Uint8Array(256)
  /** Rises whenever anyone goes into a place or out of one. */
  readonly occupancyVersion: number = 0
  #tick = 0

  constructor(
    private readonly world: WorldHandle,
    options: PopulationOptions,
  ) {
    this.capacity = settingsOf(options).count ?? 500
  }

  /** Fills the streets without moving time, for a frame that is drawn before any step. After a step it does nothing. */
  begin(_focusX: number, _focusZ: number): void {}

  step(_focusX: number, _focusZ: number): void {
    this.#tick++
  }

  write(poses: Poses, alpha: number): void {
    poses.count = this.capacity
    for (let i = 0; i < this.capacity; i++) {
      const radius = 3 + Math.sqrt(i)
      const along = (this.#tick + alpha) / 45
      const angle = i * 2.4 + along / radius
      poses.x[i] = Math.cos(angle) * radius
      poses.z[i] = -Math.sin(angle) * radius
      poses.y[i] = this.world.scope.ground.heightAt(poses.x[i], poses.z[i]) || 0
      poses.heading[i] = angle
      poses.presence[i] = poses.clip[i] = 1
      poses.along[i] = along + i
      poses.height[i] = 1.75
      poses.look[i] = scramble(i + 1)
    }
  }

  person(_id: string): Person | null {
    return null
  }

  /** −1 for someone who is not about. */
  slotOf(_id: string): number {
    return -1
  }

  idOf(_slot: number): string | null {
    return null
  }

  /** Those outdoors within some metres of a point, the nearest first. */
  near(_x: number, _z: number, _radius: number): Person[] {
    return []
  }

  hold(_id: string): () => void {
    return () => {}
  }

  send(_id: string, _target: Spot | string): Promise<SendResult> {
    return Promise.resolve('unreachable')
  }

  attract(_attraction: Attraction): () => void {
    return () => {}
  }

  occupancyOf(_placeId: string): Occupancy {
    return { count: 0, people: [] }
  }

  stats(): PopulationStats {
    return { people: this.capacity, outdoors: this.capacity, chunks: 1, doing: {} as PopulationStats['doing'] }
  }

  dispose(): void {}
}
