import { Matrix4 } from 'three/webgpu'
import type { Mark } from '../../base/frame.js'
import type { RandomStream } from '../../base/random.js'
import type { PropBuilder, Triple } from '../../props/propBuilder.js'
import type { Platform } from '../platform.js'
import { KIT, stagePlot, type Role } from '../stagePlot.js'
import { Cabinets, LIVERIES } from './cabinets.js'
import { GEAR } from './finishes.js'

/** Metres from a player to the nearest gear: the 0.75 that is promised, and what they shift about. */
const CLEARANCE = 0.85
/** Metres between pieces, from the stage's edges, and between the places that are tried. */
const GAP = 0.06
const STEP = 0.05
/** Metres that amps stand behind the front row at most. */
const FURTHEST_BACK = 4.4
/** Metres of stage from which amps are full stacks. */
const WIDE = 8

const SIZES = {
  guitar: [0.68, 1.0, 0.36],
  bass: [0.62, 1.16, 0.4],
  speaker: [0.42, 1.85, 0.38],
} as const
const STACKS = { guitar: [0.78, 1.76, 0.38], bass: [0.7, 1.66, 0.42] } as const

/** A piece of the backline, by the middle of its base in the platform's frame. */
export interface Gear {
  kind: keyof typeof SIZES
  x: number
  z: number
  size: Triple
}

/** Where the amps stand, and in a room the loudspeakers. What has no clear place is left out. */
export function planBackline(roles: readonly Role[], { width, depth, headroom, room }: Platform): Gear[] {
  const marks = stagePlot(roles, width, depth)
  const gear: Gear[] = []
  const isClear = ({ x, z, size: [across, , deep] }: Gear): boolean => {
    const gapTo = (mark: Mark, i: number): boolean => {
      const [side, back] = [Math.abs(mark.x - x) - across / 2, Math.abs(mark.z - z) - deep / 2]
      const inKit = roles[i] === 'drums' && side < KIT.side && z + deep / 2 > mark.z - KIT.before
      return !inKit && Math.hypot(Math.max(side, 0), Math.max(back, 0)) >= CLEARANCE
    }
    const apart = (other: Gear): boolean => Math.abs(other.x - x) >= (other.size[0] + across) / 2 + GAP
    return Math.abs(x) + across / 2 <= width / 2 - GAP && marks.every(gapTo) && gear.every(apart)
  }
  const put = (kind: Gear['kind'], size: Triple, near: number): void => {
    const z = Math.min(depth - GAP, FURTHEST_BACK) - size[2] / 2
    for (let off = 0; off < width && size[1] < headroom; off += STEP)
      for (const x of [near - off, near + off])
        if (x * near >= 0 && isClear({ kind, x, z, size })) return void gear.push({ kind, x, z, size })
  }
  const stacks = width >= WIDE
  for (let round = 0; round < (stacks ? 2 : 1); round++)
    roles.forEach((role, i) => {
      if (role === 'guitar' || role === 'bass')
        put(role, (stacks ? STACKS : SIZES)[role], marks[i].x * (room ? 0.6 : 1.15))
    })
  if (room) for (const side of [-1, 1]) put('speaker', SIZES.speaker, (side * width) / 2)
  return gear
}

export function buildBackline(builder: PropBuilder, gear: readonly Gear[], random: RandomStream): void {
  const livery = random.pick(LIVERIES)
  for (const { kind, x, z, size } of gear) {
    const cabinets = new Cabinets(builder, new Matrix4().makeTranslation(x, 0, z))
    if (kind === 'guitar') cabinets.guitarAmp(size, livery)
    else if (kind === 'bass') cabinets.bassAmp(size)
    else {
      const [width, height, depth] = size
      cabinets.bin([width, 0.46, depth])
      builder.rod([x, 0.46, z], [x, height - 0.58, z], 0.018, GEAR.rim)
      cabinets.speaker([width - 0.06, 0.58, depth - 0.08], height - 0.58)
    }
  }
}
