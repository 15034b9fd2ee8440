import { renderGroup, uniform } from 'three/tsl'
import { Vector3, Vector4, type Color } from 'three/webgpu'
import type { FigureUniforms } from '../../shaders/figures/source.js'
import type { Quality } from '../renderer/quality.js'
import type { Stage } from '../stage/stage.js'

/** At `high`, the pixels of height from which each mesh tier is used. Below the last, impostors are. */
const TIER_PIXELS = [90, 48, 22] as const
const COARSENESS: Record<Quality, number> = { minimal: 1.5, low: 1.35, medium: 1.15, high: 1, ultra: 0.7 }
/** Heights. A longer shadow than this is too faint at its tip to be missed. */
const LONGEST_SHADOW = 8
/** Heights: the top of an umbrella. */
const TALLEST = 1.2

export function createFigureUniforms(): FigureUniforms {
  return {
    now: uniform(0, 'int').setGroup(renderGroup) as FigureUniforms['now'],
    before: uniform(0, 'int').setGroup(renderGroup) as FigureUniforms['before'],
    shift: uniform(new Vector3()).setGroup(renderGroup),
    toLight: uniform(new Vector3(0, 1, 0)).setGroup(renderGroup),
    shadow: uniform(new Vector3()).setGroup(renderGroup),
    shadowDepth: uniform(0).setGroup(renderGroup),
    casting: uniform(0).setGroup(renderGroup),
    edges: uniform(new Vector4()).setGroup(renderGroup),
  }
}

/** Sets the sizes at which tiers change. On a dense screen, facets count by their size to the eye as well as in pixels. */
export function writeEdges({ edges }: FigureUniforms, stage: Stage, radius: number): void {
  const scale = COARSENESS[stage.quality]
  const dense = scale * Math.sqrt(Math.max(stage.renderer!.getPixelRatio(), 1))
  edges.value.set(TIER_PIXELS[0] * dense, TIER_PIXELS[1] * dense, TIER_PIXELS[2] * scale, radius)
}

const luminanceOf = ({ r, g, b }: Color): number => 0.2126 * r + 0.7152 * g + 0.0722 * b

/** Sets what follows from the stage's light. */
export function writeLight({ toLight, shadow, shadowDepth, casting }: FigureUniforms, stage: Stage): void {
  const { key, ambient } = stage.lights
  const light = toLight.value.subVectors(key.position, key.target.position).normalize()
  const direct = luminanceOf(key.color) * key.intensity * Math.max(light.y, 0)
  casting.value = stage.shadows === 'sun' ? 1 : 0
  shadow.value.set(light.x, 0, light.z).multiplyScalar(-TALLEST / Math.max(light.y, 1 / LONGEST_SHADOW))
  shadowDepth.value = direct && direct / (direct + luminanceOf(ambient.color))
}
