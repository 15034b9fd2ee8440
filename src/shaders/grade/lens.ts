import {
  floatBitsToUint,
  If,
  interleavedGradientNoise,
  luminance,
  screenCoordinate,
  smoothstep,
  uint,
  vec2,
  vec4,
} from 'three/tsl'
import type { Node } from 'three/webgpu'

/** The picture at a point of it. */
export type Picture = (uv: Node<'vec2'>) => Node<'vec4'>

/** The share of its distance from the middle that red and blue part by, in a corner, at an aberration of 1. */
const FRINGE = 0.012
const ZOOM_TAPS = 8
/** The share of its distance from the middle that a corner smears over. */
const ZOOM_REACH = 0.09
/** Linear light. Bloom starts at the first, and takes no more of a pixel than the second. */
const BLOOM_RANGE = [0.55, 12] as const

/** Parts red and blue toward the edges of the picture. */
export function withAberration(picture: Picture, amount: Node<'float'>): Picture {
  return (uv) => {
    const shift = uv
      .sub(0.5)
      .mul(
        uv
          .distance(0.5)
          .mul(amount)
          .mul(FRINGE / 0.7),
      )
      .toVar()
    const middle = picture(uv).toVar()
    return vec4(picture(uv.add(shift)).r, middle.g, picture(uv.sub(shift)).b, middle.a)
  }
}

/** Smears the edges of the picture toward its middle, which stays sharp. */
export function withZoomBlur(picture: Picture, amount: Node<'float'>): Picture {
  const smeared: Picture = (uv) => {
    const step = uv
      .sub(0.5)
      .mul(
        smoothstep(0.15, 0.7, uv.distance(0.5))
          .mul(amount)
          .mul(-ZOOM_REACH / ZOOM_TAPS),
      )
      .toVar()
    const first = uv.add(step.mul(interleavedGradientNoise(screenCoordinate))).toVar()
    return Array.from({ length: ZOOM_TAPS }, (_, tap) => picture(first.add(step.mul(tap))))
      .reduce((sum, tap) => sum.add(tap))
      .div(ZOOM_TAPS)
  }
  // Most looks have none, and should not pay for the taps because another look was declared.
  return (uv) => {
    const result = vec4(0).toVar()
    If(amount.equal(0), () => void result.assign(picture(uv))).Else(() => void result.assign(smeared(uv)))
    return result
  }
}

/** Bulges the picture as a tube's glass does. */
export function curved(uv: Node<'vec2'>, amount: Node<'float'>): Node<'vec2'> {
  const outward = uv.sub(0.5)
  return uv.add(outward.mul(vec2(outward.y.pow2(), outward.x.pow2()).mul(0.3).add(0.01)).mul(amount))
}

/** The share of light that a vignette leaves. */
export function vignetteAt(uv: Node<'vec2'>, amount: Node<'float'>): Node<'float'> {
  return smoothstep(0.25, 0.85, uv.distance(0.5)).mul(amount).mul(-1.6).exp()
}

/** What of a pixel blooms. NaN and infinity are told by their bits, since a compiler may assume that they never occur. */
export function bloomSource(color: Node<'vec4'>): Node<'vec4'> {
  const pixel = color.rgb.toVar()
  const exponent = (floatBitsToUint(pixel.r.add(pixel.g).add(pixel.b)) as unknown as Node<'uint'>).bitAnd(
    uint(0x7f800000),
  )
  const bounded = pixel.clamp(0, BLOOM_RANGE[1]).toVar()
  const glowing = bounded.mul(smoothstep(BLOOM_RANGE[0], BLOOM_RANGE[0] * 3, luminance(bounded)))
  return exponent.equal(uint(0x7f800000)).select(vec4(0), vec4(glowing, 0))
}
