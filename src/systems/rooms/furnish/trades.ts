import type { RandomStream } from '../../base/random.js'
import type { RoomKind } from '../plan/roomPlan.js'
import type { WareName } from './wares.js'

/** What a place has on its shelves, and the colours of whatever has none of its own. */
export interface Trade {
  readonly wares: readonly WareName[]
  readonly colors: readonly string[]
}

const MUTED = ['#a5483c', '#3f6a80', '#d3a24a', '#4f7a5b', '#e6dac0', '#6d4a63', '#c5764a', '#35485c']
const BRIGHT = ['#dc5544', '#f0bb3f', '#4c94c4', '#62a85a', '#ec8fa4', '#f3ead6', '#ee8a3a']
const EARTHY = ['#b5703f', '#dbc79c', '#7c4a2c', '#8c9a5a', '#a33f32', '#d6a040']
const PALE = ['#e9e2d0', '#9cc0b8', '#c88a4a', '#7fa0c0', '#dcb0a4']

/** Each is chosen by a word in the place's name. */
const TRADES: readonly (Trade & { words: RegExp })[] = [
  { words: /book|buch|libr|news|station/i, wares: ['books', 'books', 'books', 'pile'], colors: MUTED },
  { words: /bake|b[aä]ck|boulang|bread|pastr/i, wares: ['loaf', 'loaf', 'sticks', 'cake', 'jar'], colors: EARTHY },
  { words: /flor|fleur|flower|blume|garden/i, wares: ['bouquet', 'bouquet', 'herb', 'vase'], colors: BRIGHT },
  {
    words: /grocer|fruit|mark[te]|food/i,
    wares: ['fruit', 'fruit', 'tins', 'carton', 'jar', 'bottle'],
    colors: BRIGHT,
  },
  { words: /cheese|k[aä]se|fromage|deli|butcher/i, wares: ['cheese', 'cheese', 'jar', 'bottle'], colors: EARTHY },
  { words: /record|music/i, wares: ['sleeve', 'sleeve', 'books'], colors: BRIGHT },
  { words: /print|map|galler|\bart\b|optic/i, wares: ['sleeve', 'pile', 'vase'], colors: MUTED },
  { words: /hardware|iron|repair|cycle|bike/i, wares: ['tins', 'carton', 'tins', 'jar'], colors: MUTED },
  { words: /toy|spiel|game/i, wares: ['blocks', 'bear', 'carton', 'balls'], colors: BRIGHT },
  { words: /sweet|cand|choc|confi/i, wares: ['jar', 'jar', 'carton', 'cake'], colors: BRIGHT },
  { words: /shoe|schuh|boot/i, wares: ['shoes', 'shoes', 'carton'], colors: MUTED },
  { words: /\bhats?\b|millin/i, wares: ['hat', 'hat', 'tins'], colors: MUTED },
  { words: /wool|yarn|knit/i, wares: ['balls', 'balls', 'folded'], colors: MUTED },
  {
    words: /tailor|fashion|mode|boutique|cloth|wear|laundr/i,
    wares: ['folded', 'folded', 'hat', 'shoes'],
    colors: MUTED,
  },
  { words: /antique|potter|gift|vintage/i, wares: ['vase', 'vase', 'pile', 'sleeve', 'cups'], colors: PALE },
  { words: /wine|wein|liquor/i, wares: ['bottle'], colors: EARTHY },
  { words: /chemist|pharma|apothe|barber|hair|dentist/i, wares: ['bottle', 'jar', 'carton', 'folded'], colors: PALE },
]

const HOUSES: Record<'cafe' | 'pub', Trade> = {
  cafe: { wares: ['cups', 'jar', 'tins', 'bottle', 'loaf', 'herb'], colors: EARTHY },
  pub: { wares: ['bottle', 'bottle', 'bottle', 'glasses'], colors: EARTHY },
}

export function tradeOf(kind: RoomKind, name: string, random: RandomStream): Trade {
  const otherwise = random.pick(TRADES)
  return kind === 'shop' ? (TRADES.find(({ words }) => words.test(name)) ?? otherwise) : HOUSES[kind]
}
