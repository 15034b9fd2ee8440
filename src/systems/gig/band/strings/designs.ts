import type { StringRole } from './fretboard.js'

/** Millimetres in a fretboard's space, as x and y by turns, round a closed curve. */
export type Outline = readonly number[]

export interface Design {
  body: Outline
  guard: Outline
  /** From the nut. */
  head: Outline
  /** Whether its tuners are on both sides of the head. */
  paired: boolean
  /** Millimetres: where each pickup is along X, and their width that way. */
  pickups: readonly number[]
  coil: number
  knobs: Outline
  button: readonly [x: number, y: number]
}

const IN_LINE: Outline = [
  0, 22, 22, 30, 40, 44, 110, 22, 172, 0, 184, -24, 160, -44, 132, -34, 60, -46, 24, -28, 0, -22,
]
const PADDLE: Outline = [0, 22, 26, 34, 90, 35, 152, 42, 160, 20, 160, -20, 152, -42, 90, -35, 26, -34, 0, -22]

// prettier-ignore
const TWO_HORNS: Design = {
  body: [
    -128, 0, -116, 95, -62, 152, 15, 160, 85, 128, 145, 112, 215, 136, 285, 136, 338, 104, 322, 88, 278, 84, 254, 56,
    256, 0, 236, -38, 214, -62, 236, -92, 278, -104, 268, -128, 200, -138, 120, -112, 60, -134, -5, -160, -75, -148,
    -120, -85,
  ],
  guard: [18, 48, 110, 62, 190, 72, 232, 48, 228, -20, 200, -60, 222, -100, 246, -114, 195, -120, 120, -94, 55, -112, -30, -136, -48, -112, 10, -58],
  head: IN_LINE, paired: false, pickups: [42, 100, 158], coil: 18, knobs: [28, -66, -2, -94, -32, -118], button: [332, 100],
}

// prettier-ignore
const ONE_HORN: Design = {
  body: [
    -160, 0, -140, 100, -75, 158, 5, 160, 75, 122, 130, 98, 190, 116, 250, 106, 280, 60, 280, 0, 250, -32, 222, -52,
    232, -84, 258, -100, 236, -118, 185, -116, 130, -98, 75, -122, 5, -160, -75, -158, -140, -100,
  ],
  guard: [30, -46, 110, -42, 190, -42, 196, -70, 130, -80, 70, -100, 34, -92],
  head: PADDLE, paired: true, pickups: [42, 150], coil: 38, knobs: [-18, -78, -72, -70, -36, -124, -90, -112], button: [268, 84],
}

// prettier-ignore
const ARROW: Design = {
  body: [
    -70, 0, -110, 60, -200, 160, -208, 192, -170, 196, 40, 128, 250, 56, 282, 34, 284, 0, 282, -34, 250, -56, 40, -128,
    -170, -196, -208, -192, -200, -160, -110, -60,
  ],
  guard: [-20, 0, -50, 70, -90, 140, 40, 100, 215, 48, 222, 0, 215, -48, 40, -100, -130, -160, -60, -70],
  head: [0, 22, 26, 38, 100, 24, 178, 8, 178, -8, 100, -24, 26, -38, 0, -22],
  paired: true, pickups: [42, 150], coil: 38, knobs: [-10, -82, -48, -104, -86, -128], button: [262, 48],
}

// prettier-ignore
const LONG_HORN: Design = {
  body: [
    -78, 0, -68, 100, -12, 158, 70, 164, 145, 128, 205, 110, 280, 132, 365, 134, 428, 102, 412, 86, 358, 82, 330, 54,
    332, 0, 310, -38, 286, -62, 306, -92, 346, -104, 336, -128, 268, -138, 185, -112, 120, -136, 50, -164, -24, -150,
    -70, -88,
  ],
  guard: [105, 46, 190, 70, 268, 80, 306, 50, 300, -20, 272, -60, 292, -102, 312, -114, 262, -120, 185, -94, 110, -116, 20, -142, 2, -116, 80, -62],
  head: [0, 22, 24, 32, 44, 48, 130, 28, 204, 6, 220, -24, 194, -50, 160, -38, 70, -50, 26, -30, 0, -22],
  paired: false, pickups: [140], coil: 40, knobs: [72, -92, 28, -120], button: [422, 98],
}

// prettier-ignore
const VIOLIN: Design = {
  body: [
    -110, 0, -96, 90, -36, 144, 45, 146, 104, 118, 122, 116, 128, 88, 165, 74, 204, 86, 212, 108, 230, 108, 290, 112,
    340, 72, 352, 0, 340, -72, 290, -112, 230, -108, 212, -108, 204, -86, 165, -74, 128, -88, 122, -116, 104, -118,
    45, -146, -36, -144, -96, -90,
  ],
  guard: [70, -44, 170, -40, 280, -40, 282, -66, 170, -64, 100, -92, 66, -84],
  head: PADDLE, paired: true, pickups: [60, 215], coil: 34, knobs: [20, -100, -30, -96], button: [334, 78],
}

export const DESIGNS: Record<StringRole, readonly Design[]> = {
  guitar: [TWO_HORNS, TWO_HORNS, ONE_HORN, ONE_HORN, ARROW],
  bass: [LONG_HORN, LONG_HORN, VIOLIN],
}

/** A body's colour with that of its guard. No guitar shares one with a bass. */
export const PAINTS: Record<StringRole, readonly (readonly [body: string, guard: string])[]> = {
  guitar: [
    ['#c4202a', '#f4ecd8'],
    ['#e9a92f', '#241c1c'],
    ['#4fb8a6', '#f4ecd8'],
    ['#e2622a', '#f4ecd8'],
    ['#f1e6cb', '#8c2a1e'],
  ],
  bass: [
    ['#2b66b8', '#f4ecd8'],
    ['#b8641f', '#f4ecd8'],
    ['#d9b273', '#241c1c'],
    ['#8f2146', '#f4ecd8'],
    ['#8cc2dd', '#7a2a1c'],
  ],
}
