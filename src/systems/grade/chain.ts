import { dof } from 'three/addons/tsl/display/DepthOfFieldNode.js'
import { Fn, mix, orthographicDepthToViewZ, passTexture, perspectiveDepthToViewZ, uv, vec4 } from 'three/tsl'
import type { Node, PassNode, Texture3DNode, TextureNode } from 'three/webgpu'
import { lookUp, onTube, recolor, recolorIf, tone, withGrain } from '../../shaders/grade/color.js'
import { applyGrade, type Grade } from '../../shaders/grade/custom.js'
import {
  bloomSource,
  curved,
  vignetteAt,
  withAberration,
  withZoomBlur,
  type Picture,
} from '../../shaders/grade/lens.js'
import type { GradeUniforms } from '../../shaders/grade/uniforms.js'
import type { WorldUniforms } from '../../shaders/uniforms.js'
import type { FilterInputs, OutputFilter } from '../stage/output.js'
import { Bloom } from './bloom.js'
import type { Part } from './looks.js'

export interface ChainSettings {
  readonly parts: ReadonlySet<Part>
  readonly world: WorldUniforms
  readonly uniforms: GradeUniforms
  readonly lut: { node: Texture3DNode; space: 'srgb' | 'linear' } | null
  readonly grade: Grade | undefined
}

/** One of three's multi-pass nodes. */
interface Pass {
  getTextureNode(): TextureNode
  setSize(width: number, height: number): void
  dispose(): void
}

/** Pixels. Below this, the smallest of a pass's targets would have no size. */
const MIN_PASS_SIZE = 64

/**
 * The declared parts, in order: depth of field, the lens, bloom, vignette, the look's tone, a linear table, the user's
 * grade, tone mapping, a display table, the tube and grain. A part that was not declared is not in the shader.
 */
export class GradeChain implements OutputFilter {
  readonly readsDepth: boolean
  readonly #passes: Pick<Pass, 'dispose'>[] = []

  constructor(private readonly settings: ChainSettings) {
    this.readsDepth = settings.parts.has('depthOfField')
  }

  build({ color, depth, exposure, toDisplay }: FilterInputs): Node<'vec4'> {
    const { parts, world, uniforms, lut, grade } = this.settings
    const focused = parts.has('depthOfField')
      ? this.#focus(color, depth)
      : (at: Node<'vec2'>): Node<'vec4'> => color.sample(at)
    const fringed = parts.has('aberration') ? withAberration(focused, world.aberration) : focused
    const picture = parts.has('zoomBlur') ? withZoomBlur(fringed, uniforms.zoomBlur) : fringed
    const glow = parts.has('bloom') ? this.#bloom(color, exposure) : null

    return Fn(() => {
      const at = (parts.has('crt') ? curved(uv(), uniforms.crt) : uv()).toVar()
      let pixel: Node<'vec4'> = picture(at).mul(vec4(exposure, exposure, exposure, 1))
      if (glow) pixel = pixel.add(vec4(glow.sample(at).rgb.mul(world.bloom), 0))
      if (parts.has('vignette')) pixel = recolor(pixel, (rgb) => rgb.mul(vignetteAt(at, world.vignette)))
      if (parts.has('tone')) pixel = recolor(pixel, (rgb) => tone(uniforms, rgb))
      if (lut?.space === 'linear') pixel = recolor(pixel, (rgb) => lookUp(uniforms, lut.node, rgb))
      if (grade) pixel = applyGrade(grade, pixel, uniforms.amount)

      pixel = toDisplay(pixel)
      if (lut?.space === 'srgb') pixel = recolor(pixel, (rgb) => lookUp(uniforms, lut.node, rgb))
      if (parts.has('crt')) pixel = recolorIf(uniforms.crt, pixel, (rgb) => onTube(uniforms, at, rgb))
      if (parts.has('grain')) pixel = recolorIf(uniforms.grain, pixel, (rgb) => withGrain(uniforms, world.time, rgb))
      return pixel
    })()
  }

  dispose(): void {
    for (const pass of this.#passes.splice(0)) pass.dispose()
  }

  #adopt(node: object): TextureNode {
    const pass = node as Pass
    const setSize = pass.setSize.bind(pass)
    pass.setSize = (width, height) => setSize(Math.max(width, MIN_PASS_SIZE), Math.max(height, MIN_PASS_SIZE))
    this.#passes.push(pass)
    // Reading it this way is what makes three run the node.
    return passTexture(node as PassNode, pass.getTextureNode().value)
  }

  #bloom(color: TextureNode, exposure: Node<'float'>): TextureNode {
    const bloom = new Bloom(() => bloomSource(color.sample(uv()).mul(exposure)))
    this.#passes.push(bloom)
    return bloom.glow
  }

  #focus(color: TextureNode, depth: TextureNode): Picture {
    const { depthRange, focus, blur } = this.settings.uniforms
    const viewZ = mix(
      perspectiveDepthToViewZ(depth.r, depthRange.x, depthRange.y),
      orthographicDepthToViewZ(depth.r, depthRange.x, depthRange.y),
      depthRange.z,
    )
    const blurred = this.#adopt(dof(color, viewZ, focus.x, focus.y, blur))
    // The blur is worked out at half size, so with none asked for the picture is taken from before it.
    return (at) => {
      const sharp = color.sample(at).toVar()
      return vec4(mix(sharp.rgb, blurred.sample(at).rgb, blur.mul(2).min(1)), sharp.a)
    }
  }
}
