import { FINISH, TRIM } from '../../shaders/megacity/layout.js'
import type { Mason } from './mason.js'
import { LIST } from './ward.js'

/** Metres of height from which a tower may have a crown, and has a beacon. */
const CROWNED = 150
const MARKED = 250

/** Builds a tower on the mason's outline. Returns the height up to which its walls stand on that outline, flat. */
type Silhouette = (mason: Mason, height: number) => number

function mast(mason: Mason, length: number): void {
  mason.list = LIST.boxes
  mason.halfX = mason.halfZ = Math.min(0.9 + length / 45, mason.halfX + 0.5, mason.halfZ + 0.5)
  mason.raise(mason.y + length, FINISH.plain, 0.3)
  mason.beacon()
}

function crown(mason: Mason): void {
  const { y } = mason
  const kind = y > CROWNED ? mason.range() : 1
  if (kind < 0.2) {
    mason.narrow(0.8)
    mason.raise(y + mason.range(10, 22), FINISH.lantern)
  } else if (kind < 0.34) {
    mason.narrow(0.9)
    mason.raise(y + mason.halfX * mason.range(1.4, 2.6), FINISH.lantern, 0.06)
  } else {
    if (y < CROWNED) mason.list = LIST.details
    mason.x += mason.halfX * mason.range(-0.2, 0.2)
    mason.narrow(mason.range(0.3, 0.6), mason.range(0.3, 0.6))
    mason.raise(y + mason.range(4, 10), FINISH.plain)
  }
  if (y > CROWNED && mason.chance(0.4)) mast(mason, y * mason.range(0.1, 0.22))
  else if (y > MARKED) mason.beacon(mason.chance(0.035))
}

const slab: Silhouette = (mason, height) => {
  mason.raise(height)
  crown(mason)
  return height
}

const setbacks: Silhouette = (mason, height) => {
  const shoulder = height * mason.range(0.5, 0.72)
  mason.raise(shoulder)
  mason.narrow(mason.range(0.68, 0.86), mason.range(0.68, 0.86))
  mason.raise((shoulder + height * 2) / 3)
  mason.narrow(0.72)
  mason.raise(height)
  crown(mason)
  return shoulder
}

const obelisk: Silhouette = (mason, height) => {
  const waist = height * mason.range(0.35, 0.6)
  const { trim } = mason
  mason.trim = trim === TRIM.edges ? trim : TRIM.none
  mason.raise(waist)
  mason.trim = trim
  mason.raise(height, FINISH.windows, mason.range(0.45, 0.7))
  crown(mason)
  return waist
}

const chisel: Silhouette = (mason, height) => {
  const fall = Math.min(mason.halfX * mason.range(1, 2.2), (height - mason.y) * 0.4)
  mason.raise(height, FINISH.windows, 1, 1, fall)
  return height - fall
}

const drum: Silhouette = (mason, height) => {
  mason.list = LIST.prisms
  mason.halfX = mason.halfZ = Math.min(mason.halfX, mason.halfZ)
  mason.raise(height * mason.range(0.75, 0.9))
  mason.narrow(0.84)
  mason.raise(height, FINISH.windows, mason.range(0.6, 1))
  crown(mason)
  return 0
}

/** A tall blade with a lower wing that passes through it. */
const cross: Silhouette = (mason, height) => {
  const { x, z, y, halfX, halfZ } = mason
  mason.narrow(1, 0.55)
  mason.raise(height * mason.range(0.65, 0.85))
  mason.outline(x, z, halfX * 0.6, halfZ, y)
  mason.raise(height)
  crown(mason)
  return 0
}

const SILHOUETTES = [slab, slab, setbacks, setbacks, setbacks, obelisk, chisel, drum, cross]

export const raiseTower: Silhouette = (mason, height) =>
  (height < CROWNED * 0.6 ? slab : SILHOUETTES[Math.floor(mason.range(0, SILHOUETTES.length))])(mason, height)

/** Each kind of supertall reaches exactly its height. */
export const SUPERTALLS = {
  spire(mason: Mason, height: number): void {
    mason.list = LIST.prisms
    mason.trim = TRIM.edges
    for (let tier = 1; tier <= 4; tier++) {
      mason.raise(height * 0.78 * (tier / 4) ** 0.6, FINISH.windows, 0.86)
      mason.narrow(0.92)
      mason.raise(mason.y + height * 0.018, FINISH.lantern)
      mason.narrow(0.92)
    }
    mason.beacon(true)
    mason.raise(height * 0.9, FINISH.lantern, 0.12)
    mast(mason, height * 0.1)
  },
  shard(mason: Mason, height: number): void {
    mason.trim = TRIM.edges
    mason.raise(height * 0.78, FINISH.windows, 0.42)
    mason.beacon(true)
    mason.raise(height * 0.92, FINISH.lantern, 0.1)
    mast(mason, height * 0.08)
  },
  halo(mason: Mason, height: number): void {
    mason.list = LIST.prisms
    mason.trim = TRIM.rings
    mason.narrow(0.9)
    mason.raise(height * 0.68, FINISH.windows, 0.5)
    mason.raise(height * 0.77, FINISH.lantern, 2)
    mason.raise(height * 0.82)
    mason.raise(height * 0.85, FINISH.plain, 0.3)
    mason.beacon(true)
    mast(mason, height * 0.15)
  },
} as const
