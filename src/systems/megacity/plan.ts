import {
  AVENUE,
  EXPRESSWAYS,
  FEWEST_BLOCKS,
  FINISH,
  RIVER,
  STREET,
  TRIM,
  WARD,
  WARD_PERIOD,
  type Ribbon,
} from '../../shaders/megacity/layout.js'
import { clamp, lerp, wrap } from '../base/math.js'
import { mix, scramble } from '../base/random.js'
import type { Landmark } from '../world/airspace.js'
import { accentAt, ribbonOffset, statureAt } from './districts.js'
import { Mason } from './mason.js'
import { raiseTower, SUPERTALLS } from './silhouettes.js'
import { LIST, type Ward } from './ward.js'

/** The supertalls that every city has. `u` and `v` place each in its ward, from 0 to 1. */
const LANDMARKS = [
  { name: 'spire', column: 0, row: -2, u: 0, v: 1, height: 900, accent: 0.5 },
  { name: 'shard', column: -1, row: -1, u: 1, v: 0.5, height: 680, accent: 0 },
  { name: 'halo', column: 0, row: -1, u: 1, v: 0.5, height: 620, accent: 1 },
] as const
const KINDS = ['spire', 'shard', 'halo'] as const
const TRIMS = [TRIM.cornice, TRIM.cornice, TRIM.wash, TRIM.wash, TRIM.edges, TRIM.rings]

/** Metres. A podium stays well below the lowest flight, and nothing at a height of 1 is above the ceiling. */
const PODIUM = { low: 12, high: 38 } as const
const CEILING = 900
/** Near a crossing, a tower's corner (a, b) keeps (a − margin)(b − margin) above the area, which clears the turns. */
const TURN = { margin: 16, area: 1900 } as const
/** Metres. A block wider than this is two lots, and a tower is at least this wide. */
const WIDEST_LOT = 78
const SLIMMEST = 18
/** Square metres in a quarter of a lot whose tower is the taller for it. */
const BROAD_LOT = 1500
/** The ground in front of the landmarks, in metres, where towers are kept low so that the flight opens on them. */
const VISTA = { half: 330, north: -190, south: 470, lowest: 42, share: 0.27 } as const
/** The stretch of avenue on which the flight starts. Its towers are skewed toward the tallest, for a camera to fall between. */
const GATE = { half: 170, south: 1150, skew: 0.4 } as const
/** Metres by which a sign stands out from its wall. */
const SIGN = 6

/** Decides what stands in each ward, from a key and the ward's place alone. */
export class CityPlan {
  /** Nothing is higher. */
  readonly ceiling: number
  readonly #mason = new Mason()
  #x = 0
  #z = 0

  constructor(
    readonly key: number,
    readonly height: number,
    private readonly density: number,
  ) {
    this.ceiling = CEILING * height + PODIUM.high * 2
  }

  landmarks(): Landmark[] {
    return LANDMARKS.map(({ name, column, row, u, v, height }) => {
      const [x, z] = [u, v].map((share, axis) => {
        const blocks = this.#blocks(column, row, axis)
        return AVENUE - STREET + (firstBlock(share, blocks) + blocksTaken(blocks) / 2) * blockSize(blocks)
      })
      const position = { x: column * WARD + x, y: height * this.height * 0.62, z: row * WARD + z }
      return { name, position, radius: height * this.height * 0.4 }
    })
  }

  fill(ward: Ward, column: number, row: number): void {
    const mason = this.#mason
    ward.column = column
    ward.row = row
    this.#x = column * WARD
    this.#z = row * WARD
    mason.begin(ward, mix(mix(this.key, column), row))
    const across = this.#blocks(column, row, 0)
    const down = this.#blocks(column, row, 1)
    const halfX = blockSize(across) / 2 - STREET
    const halfZ = blockSize(down) / 2 - STREET
    let landmark = null
    for (let i = 0; i < LANDMARKS.length; i++)
      if (LANDMARKS[i].column === column && LANDMARKS[i].row === row) landmark = LANDMARKS[i]

    for (let i = 0; i < across; i++)
      for (let j = 0; j < down; j++) {
        const x = AVENUE + halfX + i * blockSize(across)
        const z = AVENUE + halfZ + j * blockSize(down)
        const u = landmark ? i - firstBlock(landmark.u, across) : -1
        const v = landmark ? j - firstBlock(landmark.v, down) : -1
        if (u < 0 || v < 0 || u >= blocksTaken(across) || v >= blocksTaken(down)) this.#block(x, z, halfX, halfZ)
        else if (landmark && u + v === 0) {
          const moreX = ((blocksTaken(across) - 1) * blockSize(across)) / 2
          const moreZ = ((blocksTaken(down) - 1) * blockSize(down)) / 2
          this.#supertall(
            x + moreX,
            z + moreZ,
            halfX + moreX,
            halfZ + moreZ,
            landmark.name,
            landmark.height,
            landmark.accent,
          )
        }
      }
  }

  /** The street material works out the same. */
  #blocks(column: number, row: number, axis: number): number {
    const bits = scramble(wrap(column, WARD_PERIOD) + wrap(row, WARD_PERIOD) * WARD_PERIOD + this.key + 1)
    return FEWEST_BLOCKS + Math.floor(((((bits >>> (axis * 8)) & 255) + 0.5) / 256) * 3)
  }

  #block(x: number, z: number, halfX: number, halfZ: number): void {
    const mason = this.#mason
    const stature = statureAt(this.key, this.#x + x, this.#z + z)
    const clear = this.#onLand(x, z, halfX, halfZ)
    const central = Math.abs(this.#x + x) + Math.abs(this.#z + z) < WARD * 2
    if (clear && !central && mason.chance(stature * 0.018)) {
      const kind = KINDS[Math.floor(mason.range(0, KINDS.length))]
      return this.#supertall(x, z, halfX, halfZ, kind, mason.range(520, 780), mason.range())
    }
    const whole = clear && mason.chance(stature * 0.3)
    const across = whole || halfX * 2 < WIDEST_LOT ? 1 : 2
    const down = whole || halfZ * 2 < WIDEST_LOT ? 1 : 2
    for (let i = 0; i < across; i++)
      for (let j = 0; j < down; j++)
        this.#lot(
          x + (i - (across - 1) / 2) * halfX,
          z + (j - (down - 1) / 2) * halfZ,
          halfX / across,
          halfZ / down,
          stature,
        )
  }

  #lot(x: number, z: number, halfX: number, halfZ: number, stature: number): void {
    if (!this.#onLand(x, z, halfX, halfZ)) return
    const mason = this.#mason
    this.#dress(x, z, stature)
    const frontage = Math.min(toAvenue(x) - halfX, toAvenue(z) - halfZ) < AVENUE + 1
    const gate = Math.abs(this.#x + x) < GATE.half && this.#z + z > VISTA.south && this.#z + z < GATE.south
    const tall =
      lerp(frontage ? 140 : 70, 450, stature) *
      (0.22 + 0.78 * mason.range() ** (gate ? GATE.skew : frontage ? 1.9 : 2.4))
    const low = inVista(this.#x + x, this.#z + z)
    const height =
      (low ? VISTA.lowest + tall * VISTA.share : tall) * this.height * (halfX * halfZ > BROAD_LOT ? 1.15 : 1)
    const towers = mason.chance(this.density * (frontage ? 1.2 : 1)) && height > PODIUM.high * 1.4
    const { trim } = mason
    mason.trim = mason.chance(0.12) ? TRIM.cornice : TRIM.none
    mason.outline(x, z, halfX - 0.5, halfZ - 0.5, 0)
    mason.raise(Math.round(mason.range(PODIUM.low, towers ? PODIUM.low * 2 : PODIUM.high - 2) / 4) * 4 + 2)
    mason.trim = trim
    if (!towers) return
    mason.halfX = Math.min(halfX - mason.range(2, 7), 44)
    mason.halfZ = Math.min(halfZ - mason.range(2, 7), 44)
    if (!this.#clearTurns()) return
    const { x: towerX, z: towerZ, halfX: wide, halfZ: deep, y } = mason
    const wall = raiseTower(mason, height)
    if (wall - y < 40) return
    for (let side = 0; side < 4; side++)
      if (mason.chance(frontage ? 0.6 : 0.05 * stature)) this.#display(side, towerX, towerZ, wide, deep, y, wall)
  }

  #supertall(
    x: number,
    z: number,
    halfX: number,
    halfZ: number,
    kind: keyof typeof SUPERTALLS,
    height: number,
    accent: number,
  ): void {
    const mason = this.#mason
    this.#dress(x, z, 1)
    mason.accent = accent
    mason.lit = 1.3
    mason.cool = accent < 0.4 ? 1 : 0
    mason.trim = TRIM.cornice
    mason.outline(x, z, halfX, halfZ, 0)
    mason.raise(PODIUM.low + 6)
    this.#clearTurns()
    mason.halfX = mason.halfZ = Math.min(mason.halfX - 1, mason.halfZ - 1, height / 13)
    SUPERTALLS[kind](mason, height * this.height)
  }

  /** Chooses how a building is lit. */
  #dress(x: number, z: number, stature: number): void {
    const mason = this.#mason
    const accent = accentAt(this.key, this.#x + x, this.#z + z)
    mason.list = LIST.boxes
    mason.own = mason.range(0, 0.999)
    mason.accent = mason.chance(0.25) ? 0.5 : clamp(accent + mason.range(-0.35, 0.15), 0, 0.99)
    mason.cool = mason.chance(lerp(0.75, 0.05, accent) * lerp(0.4, 1, stature))
      ? mason.range(0.75, 1)
      : mason.range(0, 0.2)
    mason.lit = mason.chance(0.2) ? mason.range(0.15, 0.35) : mason.range(0.6, 1.3)
    mason.style = Math.floor(mason.range(0, 4))
    mason.trim = mason.chance(lerp(0.04, 0.36, stature)) ? TRIMS[Math.floor(mason.range(0, TRIMS.length))] : TRIM.none
  }

  /** Hangs a screen on one of a tower's walls, or stands a sign out from it. */
  #display(side: number, x: number, z: number, halfX: number, halfZ: number, low: number, high: number): void {
    const mason = this.#mason
    const facesX = side < 2
    const width = facesX ? halfZ : halfX
    const screen = mason.chance(0.5)
    const half = screen ? Math.min(width * mason.range(0.7, 0.92), 26) : 0.5
    const depth = screen ? 0.5 : SIGN / 2
    const height = Math.min(screen ? half * mason.range(2, 5) : mason.range(28, 66), high - low - 12)
    const bottom = mason.range(low + 6, Math.min(high - height - 6, 260))
    const out = ((facesX ? halfX : halfZ) + depth) * (side & 1 ? 1 : -1)
    const aside = screen ? 0 : width * mason.range(-0.8, 0.8)
    if (facesX) mason.outline(x + out, z + aside, depth, half, bottom)
    else mason.outline(x + aside, z + out, half, depth, bottom)
    if (!clearsTurns(mason)) return
    mason.list = screen ? LIST.boxes : LIST.details
    mason.own = mason.range(0, 0.999)
    mason.accent = mason.range(0, 0.99)
    mason.lit = mason.range(0.7, 1.1)
    mason.raise(bottom + height, screen ? FINISH.screen : FINISH.sign)
  }

  /** Draws the mason's outline back from the nearest crossing. Returns whether enough is left for a tower. */
  #clearTurns(): boolean {
    const mason = this.#mason
    while (!clearsTurns(mason)) {
      mason.x += mason.x < WARD / 2 ? 1 : -1
      mason.z += mason.z < WARD / 2 ? 1 : -1
      mason.halfX--
      mason.halfZ--
    }
    return Math.min(mason.halfX, mason.halfZ) * 2 >= SLIMMEST
  }

  #onLand(x: number, z: number, halfX: number, halfZ: number): boolean {
    let clear = this.#clears(RIVER, x, z, halfX, halfZ)
    for (let i = 0; clear && i < EXPRESSWAYS.length; i++) clear = this.#clears(EXPRESSWAYS[i], x, z, halfX, halfZ)
    return clear
  }

  #clears(ribbon: Ribbon, x: number, z: number, halfX: number, halfZ: number): boolean {
    const margin = ribbon.along === 'x' ? halfZ + halfX / 2 : halfX + halfZ / 2
    return Math.abs(ribbonOffset(ribbon, this.#x + x, this.#z + z)) > ribbon.half + margin
  }
}

const blockSize = (blocks: number): number => (WARD - 2 * AVENUE + 2 * STREET) / blocks
/** A landmark takes two blocks each way, or one where they are wide. */
const blocksTaken = (blocks: number): number => (blocks > FEWEST_BLOCKS ? 2 : 1)
const firstBlock = (share: number, blocks: number): number => Math.round(share * (blocks - blocksTaken(blocks)))
const inVista = (x: number, z: number): boolean =>
  z < VISTA.south && (z > VISTA.north ? Math.abs(x) < VISTA.half : z > -WARD && x > 0 && x < VISTA.half / 2)
const toAvenue = (inWard: number): number => Math.min(inWard, WARD - inWard)
const clearsTurns = ({ x, z, halfX, halfZ }: Mason): boolean =>
  (toAvenue(x) - halfX - TURN.margin) * (toAvenue(z) - halfZ - TURN.margin) >= TURN.area
