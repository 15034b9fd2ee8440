import type { RandomStream } from '../../base/random.js'
import type { RoomShape } from '../../world/room.js'
import type { Piece, RoomKind } from '../plan/roomPlan.js'
import type { Mesher, Paint } from './mesher.js'
import { tradeOf, type Trade } from './trades.js'

/** How one room is decorated. */
export interface Decor {
  readonly kind: RoomKind
  readonly trade: Trade
  readonly wall: Paint
  readonly ceiling: Paint
  /** Panelling and fitted furniture; tops and loose furniture; upholstery and curtains. */
  readonly joinery: Paint
  readonly wood: Paint
  readonly cloth: Paint
  /** Boards of one colour, or tiles of two. */
  readonly floor: readonly Paint[]
  /** Metres up the walls that are panelled. */
  readonly dado: number
}

/** All that a part of a room is made with. */
export interface Workshop {
  readonly mesh: Mesher
  readonly shape: RoomShape
  readonly decor: Decor
  readonly random: RandomStream
}

/** Draws a piece in its own space: it stands on the origin, and its front is −Z. */
export type Maker = (shop: Workshop, piece: Piece) => void

export const BRASS: Paint = { color: '#d9a74a', roughness: 0.32, metal: 0.7 }
export const STEEL: Paint = { color: '#c9ccce', roughness: 0.3, metal: 0.7 }
export const IRON: Paint = { color: '#2b2826', roughness: 0.5 }
export const CHINA: Paint = { color: '#f1ead9', roughness: 0.35 }
export const WICKER: Paint = { color: '#b98d52' }
export const LEAF: Paint = { color: '#4f8147', roughness: 0.55 }
export const BULB: Paint = { color: '#ffd9a0', glow: 3.2 }

/** Walls, joinery and cloth that go together. */
const SCHEMES = {
  pub: [
    ['#54866c', '#7c5234', '#a83a34'],
    ['#aa5646', '#765036', '#3f7c68'],
    ['#d6ad6a', '#784e32', '#9c3640'],
    ['#587c98', '#825838', '#b04836'],
  ],
  shop: [
    ['#ecdfc4', '#4a7563', '#a8503f'],
    ['#e8d3ae', '#466280', '#c08a3e'],
    ['#d3dcc8', '#8a5f3c', '#56806a'],
    ['#efdcc8', '#93504a', '#4f6f80'],
    ['#e9e0cd', '#4c8085', '#c9794a'],
  ],
} as const
const BOARDS = ['#a67c56', '#92694a', '#b48e66'] as const
const TILES = [
  ['#e3d8c0', '#55605c'],
  ['#dfceb0', '#b06a4c'],
] as const
/** The share of each kind whose floor is tiled. */
const TILED = { shop: 0.3, cafe: 0.65, pub: 0 } as const

export const toned = (paint: Paint, tone: number): Paint => ({ ...paint, tone: (paint.tone ?? 1) * tone })

export function decorOf(kind: RoomKind, name: string, random: RandomStream): Decor {
  const pub = kind === 'pub'
  const [wall, joinery, cloth] = random.pick<readonly string[]>(SCHEMES[pub ? 'pub' : 'shop'])
  const floor = random.next() < TILED[kind] ? random.pick(TILES) : [random.pick(BOARDS)]
  return {
    kind,
    trade: tradeOf(kind, name, random),
    wall: { color: wall, roughness: 0.9 },
    ceiling: { color: pub ? '#d9c39a' : '#f2eadb', roughness: 0.95 },
    joinery: { color: joinery, roughness: 0.5 },
    wood: { color: pub ? '#9c6a3e' : '#b58653', roughness: 0.42 },
    cloth: { color: cloth, roughness: 0.95 },
    floor: floor.map((color) => ({ color, tone: pub ? 0.56 : 0.9, roughness: 0.52 })),
    dado: pub ? 1.25 : 1,
  }
}
