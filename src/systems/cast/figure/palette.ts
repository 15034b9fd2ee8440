import { Color } from 'three/webgpu'
import type { RandomStream } from '../../base/random.js'

/** What a vertex can be painted with. The `paint` attribute counts along this list. */
export const SLOTS = [
  'skin',
  'blush',
  'lips',
  'hair',
  'brow',
  'iris',
  'ink',
  'white',
  'top',
  'sleeve',
  'shirt',
  'accent',
  'bottom',
  'legwear',
  'leather',
  'shoe',
  'sole',
  'hat',
] as const

export type Slot = (typeof SLOTS)[number]

/** An sRGB hex colour for each slot. */
export type Palette = Record<Slot, number>

const SKINS = [0xf2c6a8, 0xecb896, 0xe3a982, 0xd69c6e, 0xc4875a, 0xab6f47, 0x8f5a39, 0x74472f]
/** Skins from this index on take dark hair and eyes. */
const DARKER_SKIN = 4
const DARK_HAIR = [0x2a2120, 0x33241e, 0x2b2629, 0x4a2e21]
const FAIR_HAIR = [0x5e3b25, 0x7d5030, 0x8e4224, 0xb85f2b, 0xc9964f, 0xdcb56e]
const GREY_HAIR = [0x8f8b88, 0xcbc6bf]
const DARK_EYES = [0x4a2a18, 0x613a1e]
const FAIR_EYES = [0x3f6a86, 0x4d6b45, 0x6b4a24]
const GREY_SHARE = 0.12

const WARM = [0xb9543a, 0xd99e3c, 0xcf7449, 0x96393c, 0xc9807a, 0x7c4660]
const COOL = [0x35706f, 0x7d9468, 0x4c7199, 0x314668, 0x486744, 0x86aab0]
const PALE = [0xece0c8, 0xe9e4da, 0xdccaa5]
const DARK_BOTTOMS = [0x35486b, 0x2e3548, 0x3d3b40, 0x54402f, 0x4a5139, 0x48648a]
const PALE_BOTTOMS = [0xbfa379, 0xd3c5a8, 0x7190b0, 0xa9763f]
const LEATHERS = [0x5a3622, 0x7f4c29, 0x35292a]
const TIGHTS = [0x39323a, 0x4d3438, 0x323b4d]
const FELTS = [0xc9a96e, 0x5d4534, 0x41434b]
/** The sum of linear red, green and blue below which a top is dark enough to want something pale under it. */
const DARK_TOP = 0.4

const tinted = (color: number, red: number, green: number, blue: number): number =>
  new Color(color).multiply(new Color(red, green, blue)).getHex()

/** Colours of the body. */
export function pickComplexion(random: RandomStream, painted: boolean) {
  const tone = random.int(0, SKINS.length - 1)
  const skin = SKINS[tone]
  const fair = tone < DARKER_SKIN && random.next() < 0.75
  const hair = random.pick(random.next() < GREY_SHARE ? GREY_HAIR : fair ? FAIR_HAIR : DARK_HAIR)
  return {
    skin,
    blush: tinted(skin, 1, 0.72, 0.7),
    lips: painted ? tinted(skin, 0.78, 0.3, 0.38) : tinted(skin, 0.8, 0.52, 0.55),
    hair,
    brow: tinted(hair, 0.5, 0.45, 0.45),
    iris: random.pick(fair ? FAIR_EYES : DARK_EYES),
    ink: 0x24171a,
    white: 0xf7f1e8,
  }
}

/** Colours of clothes: one main hue, an accent from the other side of the wheel, and quiet ones for the rest. */
export function pickCloth(random: RandomStream) {
  const [main, other] = random.next() < 0.5 ? [WARM, COOL] : [COOL, WARM]
  const pale = random.next() < 0.14
  const top = random.pick(pale ? PALE : main)
  const { r, g, b } = new Color(top)
  const accent = random.pick(other)
  const neutral = random.pick(PALE)
  return {
    top,
    accent,
    shirt: pale ? accent : neutral,
    bottom: random.pick(r + g + b < DARK_TOP ? PALE_BOTTOMS : DARK_BOTTOMS),
    leather: random.pick(LEATHERS),
    tights: random.pick(TIGHTS),
    canvas: random.pick([neutral, accent, top]),
    felt: random.pick(FELTS),
    rubber: PALE[1],
  }
}
