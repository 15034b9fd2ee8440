import type { Obstacles, Solid } from '../../ground/obstacles.js'
import type { WorldHandle } from '../../world/world.js'

/** All that people go round besides their site's own barriers: the scope's obstacles, and its audiences. */
export class Hindrances {
  readonly #obstacles: Obstacles
  readonly #throngs: Obstacles
  readonly #found: Solid[] = []

  constructor({ scope }: WorldHandle) {
    this.#obstacles = scope.obstacles
    this.#throngs = scope.throngs
  }

  get size(): number {
    return this.#obstacles.size + this.#throngs.size
  }

  get version(): number {
    return this.#obstacles.version + this.#throngs.version
  }

  /** As `Obstacles.near`. */
  near(x: number, z: number, reach: number, found: Solid[]): number {
    let count = this.#obstacles.near(x, z, reach, found)
    const more = this.#throngs.size > 0 ? this.#throngs.near(x, z, reach, this.#found) : 0
    for (let k = 0; k < more; k++) found[count++] = this.#found[k]
    return count
  }
}
