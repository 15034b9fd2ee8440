import { createStream } from '../base/random.js'

/** All that tells one built-in person from another, as plain data. */
export interface Appearance {
  /** Metres from sole to bare crown. */
  height: number
  /** sRGB hex colours. */
  palette: { skin: number; top: number; bottom: number }
}

/** The person that a seed stands for. */
export function appearanceOf(seed: number | string): Appearance {
  const top = createStream(seed, 'top').pick([0xb5573a, 0xd9a441, 0x4f7a78, 0x7f8f5a])
  return { height: createStream(seed, 'height').range(1.55, 1.95), palette: { skin: 0xd9a27e, top, bottom: 0x39465e } }
}
