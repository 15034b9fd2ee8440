import { Color, type ColorRepresentation } from 'three/webgpu'
import type { Check } from './check.js'

const CSS_COLOR = /^(#([\da-f]{3}|[\da-f]{6})|(rgb|hsl)a?\(.+\))$/i

export const isCssColor = (text: string): boolean =>
  CSS_COLOR.test(text) || Object.hasOwn(Color.NAMES, text.toLowerCase())

/** A colour option as a new `Color`. three would only warn about a bad one, and draw it white. */
export function checkColor(check: Check, name: string, value: ColorRepresentation): Color {
  const valid =
    typeof value === 'string' ? isCssColor(value) : Number.isInteger(value) || (value as Color | null)?.isColor
  if (!valid) check.refuse(name, value, 'Give a CSS colour, a hex number or a THREE.Color.')
  return new Color(value)
}
