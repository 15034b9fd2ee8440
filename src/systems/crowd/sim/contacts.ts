import { clamp, lerp } from '../../base/math.js'
import type { Ground } from '../../ground/ground.js'
import { measureGap, type Gap } from '../../ground/obstacle.js'
import type { Solid } from '../../ground/obstacles.js'
import { BARRIER, NOTICE } from './barriers.js'
import type { Site } from './site.js'
import { lengthOf } from './units.js'

const MOST_CONTACTS = 48
const PLAYER_RADIUS = 0.3
/** Metres over the ground between which an obstacle is in the way. */
const BODY = { from: 0.25, to: 1.8 } as const
/** Someone with no obstacle within so many whole metres looks again after so many ticks. */
const LOOK = { reach: 4, every: 10 } as const
/** Ticks in which not even a runner covers the slack with which barriers are filed. */
const CLEAR_FOR = 8
/** Metres from the site's own barriers within which an obstacle is a copy of one, as a town gives the player. */
const COPY = 0.2
/** The squares that are known to have only such copies near: bits of metres along one, and the most that are kept. */
const BLOCKS = { bits: 3, most: 4096 } as const

/** What is solid near one person: the site's barriers first, and then the user's obstacles and the players. */
export class Contacts {
  count = 0
  /** How many of them are the site's. */
  fixed = 0
  /** Metres to each, its radius where it is round, and the unit vector away from it. */
  readonly gap = new Float64Array(MOST_CONTACTS)
  readonly radius = new Float64Array(MOST_CONTACTS)
  readonly x = new Float64Array(MOST_CONTACTS)
  readonly z = new Float64Array(MOST_CONTACTS)
  readonly #found: Solid[] = []
  readonly #copies = new WeakMap<Solid, boolean>()
  readonly #plainBlocks = new Map<number, boolean>()
  #version = -1
  #changedAt = 0
  readonly #gap: Gap = { distance: 0.5, x: 0.5, z: 0.5 }

  constructor(private readonly site: Site) {}

  gather(i: number): void {
    const { people, barriers, mood, hindrances } = this.site
    const { data, cells } = barriers
    const x = people.x[i]
    const z = people.z[i]
    const cell = cells.cell(cells.line(x), cells.line(z))
    this.count = 0
    for (let k = cells.starts[cell]; k < cells.starts[cell + 1]; k++) {
      const at = cells.items[k] * BARRIER
      const fromX = x - data[at]
      const fromZ = z - data[at + 1]
      const share = clamp((fromX * data[at + 2] + fromZ * data[at + 3]) * data[at + 4], 0, 1)
      this.x[this.count] = fromX - data[at + 2] * share
      this.z[this.count] = fromZ - data[at + 3] * share
      this.radius[this.count] = data[at + 5]
      this.#keep()
    }
    this.fixed = this.count
    let clear = cells.starts[cell] === cells.starts[cell + 1]
    for (let k = 0; k < mood.playerCount; k++) {
      this.x[this.count] = x - mood.players[4 * k]
      this.z[this.count] = z - mood.players[4 * k + 1]
      this.radius[this.count] = PLAYER_RADIUS
      clear &&= Math.abs(this.x[this.count]) + Math.abs(this.z[this.count]) > 2 * LOOK.reach
      this.#keep()
    }
    if (people.solidsAt[i] <= people.tick && hindrances.size > 0) this.#gatherSolids(i)
    clear &&= people.solidsAt[i] > people.tick || hindrances.size === 0
    people.clearUntil[i] = clear ? people.tick + CLEAR_FOR : 0
  }

  /** Metres from someone to the nearest solid thing, up to `NOTICE`. */
  clearance(i: number): number {
    this.site.people.solidsAt[i] = 0
    this.gather(i)
    let least = NOTICE
    for (let c = 0; c < this.count; c++) least = Math.min(least, this.gap[c])
    return least
  }

  /** Keeps the vector that has been written past the end, if it is near. When full, it replaces the furthest. */
  #keep(): void {
    const c = this.count
    const distance = lengthOf(this.x[c], this.z[c])
    if (distance - this.radius[c] > NOTICE) return
    this.gap[c] = distance - this.radius[c]
    this.x[c] = distance > 0 ? this.x[c] / distance : 1
    this.z[c] = distance > 0 ? this.z[c] / distance : 0
    if (c < MOST_CONTACTS - 1) return void this.count++
    let furthest = c
    for (let k = 0; k < c; k++) if (this.gap[k] > this.gap[furthest]) furthest = k
    this.gap[furthest] = this.gap[c]
    this.radius[furthest] = this.radius[c]
    this.x[furthest] = this.x[c]
    this.z[furthest] = this.z[c]
  }

  #gatherSolids(i: number): void {
    const { people, world, hindrances } = this.site
    const x = people.x[i]
    const z = people.z[i]
    people.solidsAt[i] = people.tick + LOOK.every
    if (this.#isPlain(Math.round(x) >> BLOCKS.bits, Math.round(z) >> BLOCKS.bits)) return
    const found = hindrances.near(Math.round(x) | 0, Math.round(z) | 0, LOOK.reach, this.#found)
    for (let k = 0; k < found; k++) {
      const solid = this.#found[k]
      if (this.#isKnown(solid)) continue
      const gap = measureGap(solid, x, z, this.#gap)
      if (gap.distance < LOOK.reach - 1) people.solidsAt[i] = 0
      if (gap.distance > NOTICE || this.count === MOST_CONTACTS - 1) continue
      if (!isInTheWay(solid, world.scope.ground, x, z)) continue
      const c = this.count++
      this.gap[c] = gap.distance
      this.radius[c] = solid.radius
      this.x[c] = gap.x
      this.z[c] = gap.z
    }
  }

  /** Whether nobody in a square could find more than the site's own barriers. In a town that is nearly everywhere. */
  #isPlain(column: number, row: number): boolean {
    const { hindrances, people } = this.site
    const blocks = this.#plainBlocks
    if (hindrances.version !== this.#version) this.#changedAt = people.tick
    if (blocks.size > 0 && (hindrances.version !== this.#version || blocks.size > BLOCKS.most)) blocks.clear()
    this.#version = hindrances.version
    // While something moves, an answer would not be kept for long enough to pay.
    if (people.tick - this.#changedAt < LOOK.every) return false
    // Squares that share a key are 262 km apart, which no site spans.
    const key = ((column & 0x7fff) << 15) | (row & 0x7fff)
    let plain = blocks.get(key)
    if (plain !== undefined) return plain
    const half = 1 << (BLOCKS.bits - 1)
    const found = hindrances.near((2 * column + 1) * half, (2 * row + 1) * half, half + LOOK.reach, this.#found)
    plain = true
    for (let k = 0; k < found; k++) plain &&= this.#isKnown(this.#found[k])
    blocks.set(key, plain)
    return plain
  }

  #isKnown(solid: Solid): boolean {
    return solid.indoors || (this.#copies.get(solid) ?? this.#isCopy(solid))
  }

  #isCopy(solid: Solid): boolean {
    const { outline, radius } = solid
    let copy = true
    for (let sample = 0; copy && sample < 4 * outline.length; sample++) {
      const from = outline[sample >> 2]
      const to = outline[((sample >> 2) + 1) % outline.length]
      const share = (sample & 3) / 4
      if (share > 0 && isSlit(outline, sample >> 2)) continue
      copy = this.site.barriers.clearance(lerp(from[0], to[0], share), lerp(from[1], to[1], share)) + radius < COPY
    }
    this.#copies.set(solid, copy)
    return copy
  }
}

/** Whether an obstacle is neither under the feet nor over the head of someone at a point. */
export function isInTheWay({ bottom, top }: Solid, ground: Ground, x: number, z: number): boolean {
  if (top === Infinity && bottom === -Infinity) return true
  const floor = ground.heightAt(x, z) || 0
  return top >= floor + BODY.from && bottom <= floor + BODY.to
}

/** Whether an outline comes back along one of its edges, as it does to take in a courtyard. */
function isSlit(outline: Solid['outline'], edge: number): boolean {
  const count = outline.length
  const from = outline[edge]
  const to = outline[(edge + 1) % count]
  for (let k = 0; k < count && count > 2; k++) {
    const back = outline[(k + 1) % count]
    if (outline[k][0] === to[0] && outline[k][1] === to[1] && back[0] === from[0] && back[1] === from[1]) return true
  }
  return false
}
