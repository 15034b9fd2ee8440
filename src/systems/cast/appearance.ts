import { createStream, type RandomStream } from '../base/random.js'
import { pickCloth, pickComplexion, type Palette } from './figure/palette.js'

export type HairStyle =
  'bald' | 'crop' | 'parted' | 'quiff' | 'tousled' | 'curls' | 'afro' | 'bob' | 'long' | 'ponytail' | 'bun' | 'bunches'
export type Beard = 'none' | 'moustache' | 'short' | 'full'
export type Hat = 'none' | 'beanie' | 'cap' | 'brimmed' | 'beret'
export type Glasses = 'none' | 'round' | 'square'
export type Top = 'tee' | 'shirt' | 'jumper' | 'rollneck' | 'hoodie' | 'jacket' | 'coat' | 'dress' | 'waistcoat'
export type Pattern = 'plain' | 'stripes' | 'print'
export type Sleeves = 'short' | 'rolled' | 'long'
export type Bottom = 'trousers' | 'cropped' | 'shorts' | 'skirt'
export type Shoes = 'trainers' | 'shoes' | 'boots'

/** Each runs from 0 to 1. */
export interface Face {
  jaw: number
  eyeSize: number
  eyeSpacing: number
  nose: number
  browLift: number
  /** Teeth show above 0.7, unless there is a beard. */
  smile: number
  /** They show above 0.8. */
  freckles: number
}

/** All that tells one built-in person from another, as plain data. */
export interface Appearance {
  /** Metres from sole to bare crown. */
  height: number
  /** From 0, slim, to 1, heavy. */
  weight: number
  /** From 0, feminine, to 1, masculine. */
  frame: number
  face: Face
  hair: HairStyle
  /** The side that hair is swept to: 1 for the figure's right. */
  sweep: 1 | -1
  beard: Beard
  hat: Hat
  glasses: Glasses
  top: Top
  sleeves: Sleeves
  /** Stripes suit a T-shirt or a jumper, and a print a T-shirt. */
  pattern: Pattern
  scarf: boolean
  /** Under a dress it is ignored, and under a coat only the legs show. */
  bottom: Bottom
  shoes: Shoes
  palette: Palette
}

/** How often each choice comes up, relative to the others. */
type Odds<T extends string> = Partial<Record<T, number>>

interface Habits {
  /** Metres. */
  height: readonly [number, number]
  frame: readonly [number, number]
  hair: Odds<HairStyle>
  beard: Odds<Beard>
  top: Odds<Top>
  bottom: Odds<Bottom>
}

const FEMININE: Habits = {
  height: [1.55, 1.82],
  frame: [0, 0.3],
  hair: { bob: 3, long: 4, ponytail: 3, bun: 2.5, bunches: 1.2, afro: 1.3, curls: 0.5, parted: 0.7 },
  beard: { none: 1 },
  top: { tee: 2, shirt: 1.5, jumper: 2, rollneck: 1.2, hoodie: 1.2, jacket: 2, coat: 1.8, dress: 3 },
  bottom: { trousers: 3, cropped: 2, shorts: 1, skirt: 3 },
}
const MASCULINE: Habits = {
  height: [1.66, 1.95],
  frame: [0.65, 1],
  hair: { crop: 2, parted: 3, quiff: 3, tousled: 3, curls: 2, afro: 0.7, bald: 0.9, bun: 0.3 },
  beard: { none: 5.5, moustache: 1, short: 2, full: 1.5 },
  top: { tee: 2.5, shirt: 2.2, jumper: 2, rollneck: 0.8, hoodie: 2, jacket: 2.6, coat: 1.5, waistcoat: 1.2 },
  bottom: { trousers: 6, cropped: 1.5, shorts: 1.8 },
}
const HATS: Odds<Hat> = { none: 10, beanie: 1.3, cap: 1.2, brimmed: 1.1, beret: 0.7 }
const GLASSES: Odds<Glasses> = { none: 8, round: 1.2, square: 1 }
const SHOES: Odds<Shoes> = { trainers: 4, shoes: 2.5, boots: 2.5 }
const SLEEVES: Record<Top, Odds<Sleeves>> = {
  tee: { short: 1 },
  shirt: { rolled: 2, short: 1, long: 1 },
  jumper: { long: 4, rolled: 1 },
  rollneck: { long: 1 },
  hoodie: { long: 1 },
  jacket: { long: 3, rolled: 1 },
  coat: { long: 1 },
  dress: { short: 2, rolled: 1 },
  waistcoat: { rolled: 1, long: 1 },
}
const PATTERNS: Partial<Record<Top, Odds<Pattern>>> = {
  tee: { plain: 1, stripes: 1, print: 1.2 },
  jumper: { plain: 1, stripes: 1 },
}
/** The share of each top that is pale, that has sleeves of another colour, and that is worn with a scarf. */
const PALE_TOPS: Odds<Top> = { tee: 0.25, shirt: 0.3, jumper: 0.2, rollneck: 0.15 }
const TWO_TONE: Odds<Top> = { tee: 0.6, jacket: 0.2, waistcoat: 1 }
const SCARVES: Odds<Top> = { coat: 0.55, jumper: 0.5 }
/** Styles whose whole shape a hat would hide. */
const HATLESS: readonly HairStyle[] = ['afro', 'bun', 'bunches']

function draw<T extends string>(random: RandomStream, odds: Odds<T>): T {
  const choices = Object.entries(odds) as [T, number][]
  let left = random.next() * choices.reduce((sum, [, share]) => sum + share, 0)
  return (choices.find(([, share]) => (left -= share) < 0) ?? choices[0])[0]
}

/** The person that a seed stands for. */
export function appearanceOf(seed: number | string): Appearance {
  const stream = (trait: string): RandomStream => createStream(seed, `cast ${trait}`)
  const chance = (trait: string, share: number): boolean => stream(trait).next() < share
  const habits = chance('habits', 0.5) ? FEMININE : MASCULINE
  const hair = draw(stream('hair'), habits.hair)
  const hat = HATLESS.includes(hair) ? 'none' : draw(stream('hat'), HATS)
  const top = draw(stream('top'), habits.top)
  const drawn = top === 'dress' ? 'skirt' : draw(stream('bottom'), habits.bottom)
  const bottom = top === 'coat' && drawn === 'shorts' ? 'trousers' : drawn
  const shoes = draw(stream('shoes'), SHOES)
  const face = stream('face')

  const complexion = pickComplexion(stream('complexion'), { lipstick: habits === FEMININE, darkHair: hair === 'afro' })
  const { tights, canvas, felt, rubber, ...cloth } = pickCloth(stream('cloth'), PALE_TOPS[top] ?? 0)
  const pattern = draw(stream('pattern'), PATTERNS[top] ?? { plain: 1 })
  const twoTone = pattern === 'plain' && chance('two-tone', TWO_TONE[top] ?? 0)
  const covered = bottom === 'skirt' && (top === 'coat' || chance('tights', 0.4))

  return {
    height: stream('height').range(...habits.height),
    weight: stream('weight').next() ** 1.3,
    frame: stream('frame').range(...habits.frame),
    face: {
      jaw: face.next(),
      eyeSize: face.next(),
      eyeSpacing: face.next(),
      nose: face.next(),
      browLift: face.next(),
      smile: face.next(),
      freckles: face.next(),
    },
    hair,
    sweep: chance('sweep', 0.5) ? 1 : -1,
    beard: draw(stream('beard'), habits.beard),
    hat,
    glasses: draw(stream('glasses'), GLASSES),
    top,
    sleeves: draw(stream('sleeves'), SLEEVES[top]),
    pattern,
    scarf: pattern === 'plain' && chance('scarf', SCARVES[top] ?? 0),
    bottom,
    shoes,
    palette: {
      ...complexion,
      ...cloth,
      sleeve: twoTone ? cloth.shirt : cloth.top,
      shirt: twoTone && top === 'jacket' ? cloth.accent : cloth.shirt,
      legwear: covered ? tights : complexion.skin,
      shoe: shoes === 'trainers' ? canvas : cloth.leather,
      sole: shoes === 'trainers' ? rubber : complexion.ink,
      hat: hat === 'brimmed' ? felt : cloth.accent,
    },
  }
}
