import { measureGap, type Gap } from '../../ground/obstacle.js'
import type { Solid } from '../../ground/obstacles.js'
import { isInTheWay } from './contacts.js'
import type { Site } from './site.js'

/** Ticks for which an answer is kept, since obstacles may move. */
const KEPT = 120
/** Metres: from an obstacle at which a line has met it, and the radius of a post, which people just step round. */
const TOUCH = 0.2
const POST = 0.8
/** Whole metres outside an obstacle to which a goal is moved. */
const BERTH = 2

/** Keeps the ways across open ground out of the user's obstacles, which they were laid without. */
export class Blockages {
  readonly #blocked: Uint8Array
  readonly #until: Int32Array
  readonly #found: Solid[] = []
  readonly #gap: Gap = { distance: 0.5, x: 0.5, z: 0.5 }

  constructor(private readonly site: Site) {
    this.#blocked = new Uint8Array(site.network.length.length)
    this.#until = new Int32Array(site.network.length.length)
  }

  has(piece: number): boolean {
    const { people, hindrances } = this.site
    if (hindrances.size === 0) return false
    if (this.#until[piece] <= people.tick) {
      this.#until[piece] = people.tick + KEPT
      this.#blocked[piece] = Number(this.#look(piece))
    }
    return this.#blocked[piece] === 1
  }

  /** Moves someone's goal out of any obstacle, where they would never reach it. */
  clearGoal(i: number): void {
    const { people, world, hindrances } = this.site
    const { ground } = world.scope
    const { goalX, goalZ } = people
    if (hindrances.size === 0) return
    const found = hindrances.near(Math.round(goalX[i]) | 0, Math.round(goalZ[i]) | 0, BERTH + 1, this.#found)
    for (let k = 0; k < found; k++) {
      const gap = measureGap(this.#found[k], goalX[i], goalZ[i], this.#gap)
      if (gap.distance > TOUCH || !isInTheWay(this.#found[k], ground, goalX[i], goalZ[i])) continue
      goalX[i] += gap.x * (BERTH - gap.distance)
      goalZ[i] += gap.z * (BERTH - gap.distance)
    }
  }

  #look(piece: number): boolean {
    const { network, world, hindrances } = this.site
    const leg = 2 * piece
    const x = network.cornerX[network.start[leg]]
    const z = network.cornerZ[network.start[leg]]
    const length = network.length[piece]
    const middleX = Math.round(x + (network.dirX[leg] * length) / 2) | 0
    const middleZ = Math.round(z + (network.dirZ[leg] * length) / 2) | 0
    const found = hindrances.near(middleX, middleZ, (length / 2 + 2) | 0, this.#found)
    for (let k = 0; k < found; k++) {
      const solid = this.#found[k]
      if (solid.outline.length === 1 && solid.radius < POST) continue
      // Nothing is nearer than the gap, so each step can be that long.
      for (let along = 0; along <= length; along += Math.max(this.#gap.distance, TOUCH)) {
        const atX = x + network.dirX[leg] * along
        const atZ = z + network.dirZ[leg] * along
        if (measureGap(solid, atX, atZ, this.#gap).distance < TOUCH && isInTheWay(solid, world.scope.ground, atX, atZ))
          return true
      }
    }
    return false
  }
}
