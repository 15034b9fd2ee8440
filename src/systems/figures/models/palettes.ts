import { Color } from 'three/webgpu'
import { createStream } from '../../base/random.js'
import type { Work } from '../../base/work.js'
import type { Appearance } from '../../cast/appearance.js'
import { pickCloth, pickComplexion, SLOTS, type Palette } from '../../cast/figure/palette.js'
import type { Palettes } from './model.js'

const PALETTE_COUNT = 256
const PALE_SHARE = 0.15

/** The slots of a model that has colours of its own. */
export const OWN_SLOTS = { own: 0, top: 1, bottom: 2 } as const

/** How far a tint strays from white: in each channel alone, and in all together. Both are powers of 2. */
const TINT = { hue: 0.75, light: 0.45 } as const

function createPalettes(): Palettes {
  const colors = new Float32Array(PALETTE_COUNT * SLOTS.length * 4).fill(1)
  return { count: PALETTE_COUNT, slots: SLOTS.length, colors }
}

/**
 * Colours that suit any built-in body. What depends on the body is chosen by `slotsFor`, so `sleeve`, `shoe` and `hat`
 * hold only the colours that no other slot does.
 */
export function* castPalettes(seed: number | string): Work<Palettes> {
  const palettes = createPalettes()
  const random = createStream(seed, 'figure palettes')
  const color = new Color()
  for (let row = 0; row < palettes.count; row++) {
    const complexion = pickComplexion(random, { lipstick: false, darkHair: false })
    const { tights, canvas, felt, rubber, ...cloth } = pickCloth(random, PALE_SHARE)
    const palette: Palette = {
      ...complexion,
      ...cloth,
      sleeve: cloth.top,
      legwear: tights,
      shoe: canvas,
      sole: rubber,
      hat: felt,
    }
    SLOTS.forEach((slot, i) => color.set(palette[slot]).toArray(palettes.colors, (row * SLOTS.length + i) * 4))
    yield
  }
  return palettes
}

/** The slot of `castPalettes` that each of a body's own slots reads: bare legs take the skin's, for one. */
export function slotsFor({ palette, shoes, hat, top }: Appearance): number[] {
  const twoTone = palette.sleeve !== palette.top
  const trainers = shoes === 'trainers'
  const chosen: Partial<Record<string, (typeof SLOTS)[number]>> = {
    sleeve: twoTone ? 'shirt' : 'top',
    shirt: twoTone && top === 'jacket' ? 'accent' : 'shirt',
    legwear: palette.legwear === palette.skin ? 'skin' : 'legwear',
    shoe: trainers ? 'shoe' : 'leather',
    sole: trainers ? 'sole' : 'ink',
    hat: hat === 'brimmed' ? 'hat' : 'accent',
  }
  return SLOTS.map((slot) => SLOTS.indexOf(chosen[slot] ?? slot))
}

/** Tints for the clothes of a model that has colours of its own. The first row leaves it as it was made. */
export function tintPalettes(seed: number | string): Palettes {
  const palettes = createPalettes()
  const random = createStream(seed, 'figure tints')
  for (let row = 1; row < palettes.count; row++)
    for (const slot of [OWN_SLOTS.top, OWN_SLOTS.bottom]) {
      const light = random.range(-TINT.light, TINT.light / 2)
      const hues = [0, 1, 2].map(() => random.range(-TINT.hue, TINT.hue))
      const mean = (hues[0] + hues[1] + hues[2]) / 3
      palettes.colors.set(
        hues.map((hue) => 2 ** (hue - mean + light)),
        (row * palettes.slots + slot) * 4,
      )
    }
  return palettes
}
