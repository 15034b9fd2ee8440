import type { Material, Primitive, Texture } from '@gltf-transform/core'
import { Color, SRGBColorSpace, type Matrix4 } from 'three/webgpu'
import { messageOf, show } from '../../../../systems/base/errors.js'
import { floatsOf } from '../../../gltf/arrays.js'
import { transformed } from '../../common/geometry.js'
import { plainImage } from '../../common/images.js'

const OBJ_NAME = 'actor.obj'
const MTL_NAME = 'actor.mtl'

const spelled = (values: Iterable<number>): string => Array.from(values, (x) => Number(x.toFixed(7))).join(' ')

/** One word that is not yet taken, since other tools split names at spaces. */
function uniqueName(name: string, taken: Set<string>): string {
  const word = name.replace(/[\s#\\]+/g, '_')
  let unique = word
  for (let n = 2; taken.has(unique); n++) unique = `${word}_${n}`
  taken.add(unique)
  return unique
}

/** Gathers an OBJ, its MTL file and its textures. */
export class ObjWriter {
  readonly #lines = [`mtllib ${MTL_NAME}`]
  readonly #counts = { v: 0, vt: 0, vn: 0 }
  readonly #materials = new Map<Material | null, string>()
  readonly #groupNames = new Set<string>()
  readonly #materialNames = new Set<string>()

  /** Gives the name that the group has in the file. */
  startGroup(name: string): string {
    const unique = uniqueName(name || 'Mesh', this.#groupNames)
    this.#lines.push(`g ${unique}`)
    return unique
  }

  /** `positions` and `corners` are final. The matrix is for the normals. */
  add(primitive: Primitive, positions: Float32Array, corners: Uint32Array, matrix: Matrix4): void {
    const material = primitive.getMaterial()
    const set = material?.getBaseColorTextureInfo()?.getTexCoord() ?? 0
    const [uv, normal, color] = [`TEXCOORD_${set}`, 'NORMAL', 'COLOR_0'].map((name) => primitive.getAttribute(name))
    const [uvs, normals] = [uv && floatsOf(uv), normal && transformed('NORMAL', normal, matrix)]
    const count = positions.length / 3
    for (let i = 0; i < count; i++) {
      const { r, g, b } = new Color()
        .fromArray(color?.getElement(i, []) ?? [1, 1, 1])
        .getRGB(new Color(), SRGBColorSpace)
      this.#lines.push(`v ${spelled([...positions.subarray(i * 3, i * 3 + 3), ...(color ? [r, g, b] : [])])}`)
    }
    for (let i = 0; uvs && i < count; i++) this.#lines.push(`vt ${spelled([uvs[i * 2], 1 - uvs[i * 2 + 1]])}`)
    for (let i = 0; normals && i < count; i++) this.#lines.push(`vn ${spelled(normals.subarray(i * 3, i * 3 + 3))}`)

    if (!this.#materials.has(material))
      this.#materials.set(material, uniqueName(material?.getName() || 'Material', this.#materialNames))
    this.#lines.push(`usemtl ${this.#materials.get(material)}`)
    const { v, vt, vn } = this.#counts
    const corner = (i: number): string =>
      [v + i + 1, uvs ? vt + i + 1 : '', normals ? vn + i + 1 : ''].join('/').replace(/\/+$/, '')
    for (let i = 0; i < corners.length; i += 3)
      this.#lines.push(`f ${Array.from(corners.subarray(i, i + 3), corner).join(' ')}`)
    Object.assign(this.#counts, { v: v + count, vt: vt + (uvs ? count : 0), vn: vn + (normals ? count : 0) })
  }

  async files(): Promise<Record<string, Uint8Array>> {
    const [files, images, lines] = [{} as Record<string, Uint8Array>, new Map<Texture, string>(), [] as string[]]
    const addMap = async (keyword: string, texture: Texture | null): Promise<void> => {
      if (!texture?.getImage()) return
      if (!images.has(texture)) {
        const { image, type } = await plainImage(texture.getImage()!, '').catch((cause: unknown) => {
          throw new Error(`takeApart: the texture ${show(texture.getName())} cannot be written: ${messageOf(cause)}.`, {
            cause,
          })
        })
        images.set(texture, `texture-${images.size + 1}.${type === 'png' ? 'png' : 'jpg'}`)
        files[images.get(texture)!] = image
      }
      lines.push(`${keyword} ${images.get(texture)}`)
    }
    for (const [material, name] of this.#materials) {
      lines.push(`newmtl ${name}`)
      if (!material) continue
      const [[r, g, b, alpha], mode] = [material.getBaseColorFactor(), material.getAlphaMode()]
      lines.push(`Kd ${spelled([r, g, b])}`, `Ke ${spelled(material.getEmissiveFactor())}`)
      lines.push(`d ${spelled([mode === 'BLEND' ? alpha : 1])}`, `Pr ${spelled([material.getRoughnessFactor()])}`)
      // Beside a map, the factor is 1 whatever the surface is.
      lines.push(`Pm ${spelled([material.getMetallicRoughnessTexture() ? 0 : material.getMetallicFactor()])}`)
      await addMap('map_Kd', material.getBaseColorTexture())
      if (mode !== 'OPAQUE') await addMap('map_d', material.getBaseColorTexture())
      await addMap('norm', material.getNormalTexture())
      await addMap('map_Ke', material.getEmissiveTexture())
    }
    const encode = (all: string[]): Uint8Array => new TextEncoder().encode(`${all.join('\n')}\n`)
    return { [OBJ_NAME]: encode(this.#lines), [MTL_NAME]: encode(lines), ...files }
  }
}
