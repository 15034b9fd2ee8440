import type { Document, Material as GltfMaterial, Texture as GltfTexture, TextureInfo } from '@gltf-transform/core'
import { encode } from 'fast-png'
import { MathUtils, Matrix3, RepeatWrapping, type Material, type MeshPhongMaterial, type Texture } from 'three/webgpu'
import { messageOf, show } from '../../../systems/base/errors.js'
import { texturesOf } from '../../../systems/model/disposeModel.js'
import { decodePixels, isJpeg, isPng, isTga } from '../../../systems/model/images/pixels.js'
import type { Input } from '../../input.js'

const WRAP = { repeat: 10497, clamp: 33071 } as const

/** Sets a glTF material's texture, for each of three's slots that glTF has. */
const SLOTS: Record<string, (material: GltfMaterial, texture: GltfTexture) => TextureInfo | null> = {
  map: (material, texture) => material.setBaseColorTexture(texture).getBaseColorTextureInfo(),
  normalMap: (material, texture) => material.setNormalTexture(texture).getNormalTextureInfo(),
  emissiveMap: (material, texture) => material.setEmissiveTexture(texture).getEmissiveTextureInfo(),
  aoMap: (material, texture) => material.setOcclusionTexture(texture).getOcclusionTextureInfo(),
}

const unit = (value: number): number => MathUtils.clamp(value || 0, 0, 1)

/** From a mesh's UVs to glTF's, where V runs down. The first texture's placing is baked in, for all of them. */
export function uvMatrixOf(material: Material): Matrix3 {
  const texture = texturesOf(material)[0]?.[1]
  texture?.updateMatrix()
  return texture?.matrix ?? new Matrix3(1, 0, 0, 0, -1, 1, 0, 0, 1)
}

/** Turns FBX's Phong and Lambert materials into glTF's, each once. */
export class MaterialConverter {
  readonly #materials = new Map<string, GltfMaterial>()
  readonly #images = new Map<unknown, Promise<GltfTexture | null>>()

  constructor(
    private readonly document: Document,
    private readonly input: Input,
  ) {}

  async #embed(texture: Texture): Promise<GltfTexture | null> {
    const { bytes, name } = this.input.images.get(texture.source)!
    try {
      const asItIs = isPng(bytes) || isJpeg(bytes)
      if (!asItIs && !isTga(bytes, name)) throw new Error('it is not a PNG, JPEG or TGA image')
      const image = asItIs ? bytes : encode(await decodePixels(bytes, name))
      return this.document
        .createTexture(texture.name)
        .setImage(image)
        .setMimeType(isJpeg(image) ? 'image/jpeg' : 'image/png')
    } catch (error) {
      this.input.warn(`is written without its texture ${show(texture.name || name)}: ${messageOf(error)}.`)
      return null
    }
  }

  async #addTextures(from: MeshPhongMaterial, to: GltfMaterial): Promise<void> {
    for (const [slot, texture] of texturesOf(from)) {
      if (!SLOTS[slot]) {
        this.input.warn(`is written without the ${slot} of ${show(from.name)}, which glTF has no place for.`)
        continue
      }
      if (!this.#images.has(texture.source)) this.#images.set(texture.source, this.#embed(texture))
      const image = await this.#images.get(texture.source)
      const [wrapS, wrapT] = [texture.wrapS, texture.wrapT].map((mode) =>
        mode === RepeatWrapping ? WRAP.repeat : WRAP.clamp,
      )
      if (image) SLOTS[slot](to, image)?.setWrapS(wrapS).setWrapT(wrapT)
    }
  }

  async convert(material: Material, hasUvs: boolean): Promise<GltfMaterial> {
    const key = `${material.uuid} ${hasUvs}`
    if (this.#materials.has(key)) return this.#materials.get(key)!
    const {
      name,
      color,
      opacity,
      transparent,
      emissive,
      emissiveIntensity,
      shininess = 0,
    } = material as MeshPhongMaterial
    const glow = emissive.clone().multiplyScalar(emissiveIntensity)
    const converted = this.document
      .createMaterial(name)
      .setBaseColorFactor([unit(color.r), unit(color.g), unit(color.b), unit(opacity)])
      .setEmissiveFactor([unit(glow.r), unit(glow.g), unit(glow.b)])
      .setAlphaMode(transparent ? 'BLEND' : 'OPAQUE')
      .setMetallicFactor(0)
      // The GGX lobe that is as wide as this Blinn-Phong one.
      .setRoughnessFactor(unit((2 / (shininess + 2)) ** 0.25))
    this.#materials.set(key, converted)
    if (hasUvs) await this.#addTextures(material as MeshPhongMaterial, converted)
    return converted
  }
}
