import { CODE, FINISH } from '../../../shaders/town/buildingCodes.js'
import { clamp, lerp } from '../../base/math.js'
import { scramble } from '../../base/random.js'
import type { Building, Spot } from '../../plan/plan.js'
import { shaded, tint, type Finish, type Paint } from './quads.js'

const WALLS = {
  render: ['#e8d3b0', '#e0b886', '#ebe0cf', '#d9a588', '#b9c2a8', '#abc0cb', '#e4bcab', '#ebcf98', '#f0e7d8'],
  brick: ['#b0745a', '#b98262', '#9c6b58', '#c2a07a'],
  stone: ['#d8c8aa', '#c9bda8', '#dcc7a2'],
} as const
const TRIMS = ['#f1eadd', '#ebe1cf', '#f4f0e8'] as const
/** For doors, shutters and shopfronts. */
export const JOINERY = ['#4a705f', '#4b6482', '#96504a', '#578486', '#52575c', '#7d8d6c', '#7a555e', '#b08650'] as const
const SHUTTERS = ['#6c8a74', '#6f8fa2', '#9c6254', '#8ea494', '#87705c'] as const
const TILES = ['#bd7c58', '#c48a62', '#ab7056', '#9c765e'] as const
const SLATES = ['#74767c', '#807c7a', '#6a6e72'] as const
const WALL_MIX = ['render', 'render', 'render', 'render', 'brick', 'brick', 'stone'] as const
/** Upper floors from which a building is a tower: stone, with a flat roof. */
const TOWER = 8
const ROOF_MIX = ['gabled', 'gabled', 'gabled', 'gabled', 'hipped', 'hipped', 'mansard', 'mansard', 'flat'] as const

/** Metres. */
const STOREY = { ground: 3.5, shop: 4.2, upper: [2.9, 3.3], least: 2.2, frieze: 0.45, lowest: 1 } as const
/** Square metres below which a building is a shed, and above which it is a block. */
const AREA = { shed: 24, block: 260 } as const

/** Random fractions that are looked up by name, so that a new choice shifts no other. */
export class Dice {
  constructor(readonly seed: number) {}

  /** The dice of a spot, to the nearest quarter metre. */
  static at(seed: number, [x, z]: Spot): Dice {
    return new Dice(scramble(scramble(seed + Math.round(x * 4)) + Math.round(z * 4)))
  }

  roll(name: string, index = 0): number {
    let bits = this.seed + index * 0x9e3779b1
    for (let i = 0; i < name.length; i++) bits = Math.imul(bits, 31) + name.charCodeAt(i)
    return scramble(bits) / 2 ** 32
  }

  pick<T>(name: string, choices: readonly T[], index = 0): T {
    return choices[Math.floor(this.roll(name, index) * choices.length)]
  }

  /** A seed for the shader. */
  small(index = 0): number {
    return Math.floor(this.roll('shader', index) * 4096)
  }
}

/** Metres above the pavement. */
export interface Storeys {
  eaves: number
  /** The height of the ground floor, and of each of the `uppers` above it. */
  ground: number
  upper: number
  uppers: number
}

export function storeysOf(building: Building, dice: Dice, area: number, hasShop: boolean): Storeys {
  const ground = hasShop ? STOREY.shop : STOREY.ground
  const upper = lerp(...STOREY.upper, dice.roll('storey'))
  const usual = area < AREA.shed ? 1 : dice.pick('levels', area > AREA.block ? [3, 4, 4, 5] : [2, 2, 3, 3, 3, 4])
  const levels = Math.max(Math.round(building.levels ?? usual), 1)
  if (building.height === undefined)
    return { eaves: ground + (levels - 1) * upper + STOREY.frieze, ground, upper, uppers: levels - 1 }

  const eaves = Math.max(building.height, STOREY.lowest)
  const rest = eaves - STOREY.frieze - ground
  const wanted = building.levels === undefined ? Math.round(rest / upper) : levels - 1
  const uppers = clamp(wanted, 0, Math.max(Math.floor(rest / STOREY.least), 0))
  if (uppers > 0) return { eaves, ground, upper: rest / uppers, uppers }
  return { eaves, ground: Math.max(eaves - STOREY.frieze, Math.min(eaves, ground)), upper, uppers }
}

export interface Style {
  /** Above the ground floor, and on it. */
  wall: Paint
  base: Paint
  trim: Paint
  plinth: Paint
  roofing: Paint
  roof: NonNullable<Building['roof']>
  /** Metres: the width of a bay and of a window. */
  bay: number
  window: number
  /** Glazing and flags, as in `CODE`. */
  windowCode: number
  shutters: number | null
  /** What a window wears above it. */
  heads: 'lintel' | 'hood' | 'pediment'
  corners: 'plain' | 'quoins' | 'pilasters'
  /** What stands out from the upper floors. */
  feature: 'none' | 'balconies' | 'oriels'
  /** The share of windows that have flowers. */
  flowers: number
}

export function styleOf(building: Building, dice: Dice, { uppers }: Storeys): Style {
  const tower = uppers >= TOWER
  const material = tower ? 'stone' : dice.pick('material', WALL_MIX)
  const color = tint(building.color ?? dice.pick('wall', WALLS[material]))
  const finish: Finish = material === 'render' ? FINISH.smooth : FINISH[material]
  const seed = dice.small()
  const trim = material === 'stone' ? shaded(color, 1.1) : tint(dice.pick('trim', TRIMS))
  const rusticated = uppers > 1 && dice.roll('base') < 0.5
  const roof =
    building.roof ??
    dice.pick(
      'roof',
      ROOF_MIX.filter((kind) => (tower ? kind === 'flat' : kind !== 'mansard' || uppers > 1)),
    )
  const slated = dice.roll('slate') < (roof === 'mansard' ? 0.8 : 0.28)
  const shuttered = material !== 'brick' && uppers < 4 && dice.roll('shutters') < 0.42
  const surround = material !== 'brick' && (!shuttered || dice.roll('surround') < 0.4)
  return {
    wall: { color, finish, seed },
    base: rusticated
      ? { color: shaded(material === 'brick' ? trim : color, 0.92), finish: FINISH.banded, seed }
      : { color, finish, seed },
    trim: { color: trim, seed },
    plinth: { color: material === 'render' ? shaded(color, 0.72) : tint('#978b78'), finish: FINISH.stone, seed },
    roofing: {
      color: tint(dice.pick('tiles', slated ? SLATES : TILES)),
      finish: slated ? FINISH.slate : FINISH.tile,
      seed,
    },
    roof,
    bay: lerp(2.4, 2.9, dice.roll('bay')),
    window: lerp(1, shuttered ? 1.05 : 1.3, dice.roll('window')),
    windowCode:
      dice.pick('glazing', [0, 1, 1, 2, 2, 3]) * CODE.glazing +
      (surround ? CODE.surround : 0) +
      (shuttered ? CODE.shutters : 0),
    shutters: shuttered ? tint(dice.pick('shutter', SHUTTERS)) : null,
    heads: surround ? dice.pick('heads', shuttered ? ['hood'] : ['hood', 'pediment']) : 'lintel',
    corners: dice.pick('corners', material === 'brick' ? ['plain', 'quoins'] : ['plain', 'quoins', 'pilasters']),
    feature: dice.pick('feature', shuttered ? ['none', 'none', 'balconies'] : ['none', 'balconies', 'oriels']),
    flowers: dice.pick('flowers', [0, 0.15, 0.3, 0.7]),
  }
}
