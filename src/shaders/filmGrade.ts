import { luminance, mix, screenUV, smoothstep, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'

const SHADOW_TINT = [0.92, 1, 1.1] as const
const HIGHLIGHT_TINT = [1.06, 1.01, 0.92] as const
const SATURATION = 1.08
const VIGNETTE = 0.3

/** The default grade: cool shadows, warm highlights, a little more colour and a soft vignette. */
export function filmGrade(color: Node<'vec3'>, amount: Node<'float'>): Node<'vec3'> {
  const brightness = luminance(color).toVar()
  const tint = mix(vec3(...SHADOW_TINT), vec3(...HIGHLIGHT_TINT), smoothstep(0, 0.25, brightness))
  const vignette = smoothstep(0.3, 0.85, screenUV.distance(0.5)).mul(VIGNETTE).oneMinus()
  return mix(color, mix(vec3(brightness), color, SATURATION).mul(tint).mul(vignette), amount)
}
