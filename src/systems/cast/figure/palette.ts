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

const SKINS = [0xd9a592, 0xd49d86, 0xcd957b, 0xc48d70, 0xb47c5e, 0x9d684c, 0x85553e, 0x6c4434]
/** Skins from this index on take dark hair and eyes. */
const DARKER_SKIN = 4
const DARK_HAIR = [0x2a2120, 0x33241e, 0x2b2629, 0x4a2e21]
const FAIR_HAIR = [0x533626, 0x6b462f, 0x7a3c26, 0x984e2b, 0x9c7446, 0xb8935c]
const GREY_HAIR = [0x74757a, 0xadadb0]
const DARK_EYES = [0x4a2a18, 0x613a1e]
const FAIR_EYES = [0x3f6a86, 0x4d6b45, 0x6b4a24]
const GREY_SHARE = 0.1

const WARM = [0x9c4c3a, 0xb98a3c, 0xac6544, 0x7e3639, 0xac726f, 0x66405a]
const COOL = [0x2f6266, 0x6a7c66, 0x44638c, 0x2e4063, 0x565f86, 0x6c909f]
/** Warm tops are the commoner, since people are mostly seen against grass and sky. */
const WARM_SHARE = 0.6
const PALE = [0xcfc5b6, 0xcfccc9, 0xc2b49b]
const DARK_BOTTOMS = [0x324466, 0x2c3348, 0x38373f, 0x4a3a30, 0x424938, 0x415a80]
const PALE_BOTTOMS = [0x9d8868, 0xb0a692, 0x5e7ba0, 0x87603d]
const LEATHERS = [0x5a3622, 0x6e452b, 0x35292a]
const TIGHTS = [0x39323a, 0x4d3438, 0x323b4d]
const FELTS = [0xab9062, 0x5d4534, 0x41434b]
/** The sum of linear red, green and blue below which a top is dark enough to want something pale under it. */
const DARK_TOP = 0.29

const tinted = (color: number, red: number, green: number, blue: number): number =>
  new Color(color).multiply(new Color(red, green, blue)).getHex()

/** Colours of the body. */
export function pickComplexion(random: RandomStream, { lipstick, darkHair }: { lipstick: boolean; darkHair: boolean }) {
  const tone = random.int(0, SKINS.length - 1)
  const skin = SKINS[tone]
  const fair = !darkHair && tone < DARKER_SKIN && random.next() < 0.75
  const hair = random.pick(random.next() < GREY_SHARE ? GREY_HAIR : fair ? FAIR_HAIR : DARK_HAIR)
  return {
    skin,
    blush: tinted(skin, 1, 0.7, 0.72),
    lips: lipstick ? tinted(skin, 0.78, 0.32, 0.46) : tinted(skin, 0.8, 0.52, 0.55),
    hair,
    brow: tinted(hair, 0.36, 0.32, 0.32),
    iris: random.pick(fair ? FAIR_EYES : DARK_EYES),
    ink: 0x24171a,
    white: 0xe6e4e4,
  }
}

/** Colours of clothes: one main hue, an accent from the other side of the wheel, and quiet ones for the rest. */
export function pickCloth(random: RandomStream, paleShare: number) {
  const [main, other] = random.next() < WARM_SHARE ? [WARM, COOL] : [COOL, WARM]
  const pale = random.next() < paleShare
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
