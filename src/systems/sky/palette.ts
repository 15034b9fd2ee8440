import { Color } from 'three/webgpu'
import { clamp, lerp } from '../base/math.js'

const NAMES = ['zenith', 'horizon', 'glow', 'key', 'sky', 'bounce', 'cloudLight', 'cloudShade'] as const

/** The sky's colours and lights at one moment, in linear light. */
export type Palette = Record<(typeof NAMES)[number], Color>

type Rgb = readonly [number, number, number]

/** Painted, not simulated: each stop is the look wanted at a height of the sun (the y of its direction). */
const STOPS: readonly ({ sunHeight: number } & Record<keyof Palette, Rgb>)[] = [
  {
    sunHeight: -0.25,
    zenith: [0.005, 0.011, 0.028],
    horizon: [0.024, 0.042, 0.078],
    glow: [0, 0, 0],
    key: [0.42, 0.58, 1.25],
    sky: [0.2, 0.26, 0.75],
    bounce: [0.02, 0.03, 0.05],
    cloudLight: [0.035, 0.05, 0.09],
    cloudShade: [0.012, 0.02, 0.042],
  },
  {
    sunHeight: -0.06,
    zenith: [0.02, 0.04, 0.13],
    horizon: [0.13, 0.12, 0.2],
    glow: [0.55, 0.16, 0.04],
    key: [0, 0, 0],
    sky: [0.5, 0.5, 0.9],
    bounce: [0.08, 0.07, 0.08],
    cloudLight: [0.3, 0.15, 0.17],
    cloudShade: [0.06, 0.06, 0.12],
  },
  {
    sunHeight: 0.03,
    zenith: [0.05, 0.1, 0.28],
    horizon: [0.36, 0.28, 0.32],
    glow: [1.2, 0.46, 0.08],
    key: [6.5, 3, 0.95],
    sky: [1.15, 1.1, 1.5],
    bounce: [0.2, 0.15, 0.1],
    cloudLight: [0.85, 0.42, 0.28],
    cloudShade: [0.19, 0.16, 0.25],
  },
  {
    sunHeight: 0.2,
    zenith: [0.04, 0.16, 0.42],
    horizon: [0.42, 0.52, 0.58],
    glow: [0.95, 0.58, 0.18],
    key: [6, 4.1, 2],
    sky: [0.95, 1.1, 1.55],
    bounce: [0.3, 0.27, 0.14],
    cloudLight: [1.5, 1.12, 0.72],
    cloudShade: [0.33, 0.36, 0.48],
  },
  {
    sunHeight: 0.45,
    zenith: [0.035, 0.18, 0.52],
    horizon: [0.4, 0.6, 0.76],
    glow: [0.7, 0.56, 0.3],
    key: [4, 3.3, 2.2],
    sky: [0.78, 1, 1.45],
    bounce: [0.33, 0.33, 0.16],
    cloudLight: [1.7, 1.52, 1.25],
    cloudShade: [0.4, 0.5, 0.66],
  },
  {
    sunHeight: 0.85,
    zenith: [0.035, 0.19, 0.58],
    horizon: [0.42, 0.6, 0.8],
    glow: [0.35, 0.36, 0.36],
    key: [2.8, 2.6, 2.2],
    sky: [0.68, 0.9, 1.3],
    bounce: [0.35, 0.36, 0.18],
    cloudLight: [1.7, 1.66, 1.55],
    cloudShade: [0.48, 0.57, 0.72],
  },
]

/** The sun's height at which the key light is out, and passes from the sun to the moon. */
export const TWILIGHT = -0.06

export function createPalette(): Palette {
  return Object.fromEntries(NAMES.map((name) => [name, new Color()])) as Palette
}

export function paletteAt(sunHeight: number, target: Palette): Palette {
  let upper = 1
  while (upper < STOPS.length - 1 && STOPS[upper].sunHeight < sunHeight) upper++
  const [from, to] = [STOPS[upper - 1], STOPS[upper]]
  const share = clamp((sunHeight - from.sunHeight) / (to.sunHeight - from.sunHeight), 0, 1)
  for (const name of NAMES) {
    const [a, b] = [from[name], to[name]]
    target[name].setRGB(lerp(a[0], b[0], share), lerp(a[1], b[1], share), lerp(a[2], b[2], share))
  }
  return target
}
