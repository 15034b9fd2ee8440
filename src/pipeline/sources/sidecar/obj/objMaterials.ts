import { TextureInfo, type Document, type Material, type Texture, type vec3 } from '@gltf-transform/core'
import { MathUtils } from 'three/webgpu'
import { messageOf, show } from '../../../../systems/base/errors.js'
import type { Workshop } from '../../../build/workshop.js'
import { plainImage } from '../../common/images.js'
import { beside, fileNameOf, listed, shown } from '../../common/names.js'
import { parseMtl, type MapKind, type MtlMaterial } from './parseMtl.js'

const unit = (value: number): number => MathUtils.clamp(value, 0, 1)
const colorOf = ([r, g = r, b = g]: readonly number[]): vec3 => [unit(r), unit(g), unit(b)]
const keyOf = (name: string): string => name.normalize('NFC').replace(/\s+/g, ' ')
const folded = (name: string): string => name.normalize('NFC').toLowerCase()

/** Exporters write the paths of their own machine, where case may not matter. */
async function readNamed(owner: string, named: string, workshop: Workshop) {
  const [name, given] = [fileNameOf(named), beside(owner, named)]
  const paths = [given, beside(owner, name), beside(owner, `textures/${name}`)]
  const read = (path: string) => workshop.readIfThere(path).catch(() => null)
  for (const path of paths) {
    const bytes = await read(path)
    if (bytes) return { path, bytes }
  }
  for (const path of paths.slice(1)) {
    const found = (await workshop.list(beside(path, '.')))?.find((each) => folded(each) === folded(name))
    const bytes = found && (await read(beside(path, found)))
    if (bytes) return { path: beside(path, found), bytes }
  }
  return null
}

/** The materials of an OBJ's MTL files, each made when a face first uses it. */
export class ObjMaterials {
  readonly #defined = new Map<string, MtlMaterial>()
  readonly #made = new Map<string, Material>()
  readonly #textures = new Map<string, Texture | null>()
  #whole = true

  constructor(
    private readonly document: Document,
    private readonly path: string,
    private readonly workshop: Workshop,
  ) {}

  /** One `mtllib` line names a file with spaces in its name, or several files. */
  async addLibrary(line: string): Promise<void> {
    const one = line.replace(/^"([^"]*)"$/, '$1')
    const found = await readNamed(this.path, one, this.workshop)
    const several = one.split(/(?<=\.mtl)\s+/i, 64)
    if (found)
      for (const [name, material] of parseMtl(found.bytes, found.path)) this.#defined.set(keyOf(name), material)
    else if (several.length > 1) for (const each of several) await this.addLibrary(each)
    else {
      this.#whole = false
      this.workshop.warn(`${shown(this.path)} is built without its materials: ${show(one)} is missing.`)
    }
  }

  /** glTF's V runs down. The placing of the colour map is baked in, for all the maps. */
  placeUv(name: string, u: number, v: number): number[] {
    const { scale = [], offset = [] } = this.#defined.get(keyOf(name))?.maps.get('color') ?? {}
    return [u * (scale[0] ?? 1) + (offset[0] ?? 0), 1 - (v * (scale[1] ?? 1) + (offset[1] ?? 0))]
  }

  async materialOf(name: string, hasUvs: boolean): Promise<Material> {
    const key = `${hasUvs} ${name}`
    if (!this.#made.has(key)) this.#made.set(key, await this.#make(name, hasUvs))
    return this.#made.get(key)!
  }

  async #make(name: string, hasUvs: boolean): Promise<Material> {
    const material = this.document.createMaterial(name).setMetallicFactor(0)
    const mtl = this.#defined.get(keyOf(name))
    if (!mtl && name && this.#whole)
      this.workshop.warn(`${shown(this.path)} uses the material ${show(name)}, which none of its MTL files has.`)
    if (!mtl) return material
    const { values, maps, library, unread } = mtl
    const lacks = (what: string) => this.workshop.warn(`${shown(library)}: ${show(name)} is built without ${what}.`)
    if (unread.length > 0) lacks(`its ${listed(unread)}, which glTF has no place for`)
    if (!hasUvs && maps.size > 0) lacks('its textures on faces that have no UVs')

    const apply = async (kind: MapKind, set: (texture: Texture) => TextureInfo | null): Promise<boolean> => {
      const map = maps.get(kind)
      const texture = map && hasUvs && (await this.#textureOf(library, map.file))
      const wrap = map?.clamp ? TextureInfo.WrapMode.CLAMP_TO_EDGE : TextureInfo.WrapMode.REPEAT
      return Boolean(texture && set(texture)?.setWrapS(wrap).setWrapT(wrap))
    }
    const painted = await apply('color', (map) => material.setBaseColorTexture(map).getBaseColorTextureInfo())
    const glows = await apply('emissive', (map) => material.setEmissiveTexture(map).getEmissiveTextureInfo())
    await apply('normal', (map) => material.setNormalTexture(map).getNormalTextureInfo())
    const cutOut = painted && maps.get('alpha')?.file === maps.get('color')!.file
    if (maps.has('alpha') && !cutOut) lacks('its map_d: put the alpha in the image of map_Kd, and name that in both')

    const alpha = unit(values.get('d')?.[0] ?? 1 - (values.get('tr')?.[0] ?? 0))
    // A map replaces its colour: beside one, Maya writes black and 3ds Max grey.
    return material
      .setBaseColorFactor([...colorOf((!painted && values.get('kd')) || [1]), alpha])
      .setEmissiveFactor(colorOf(glows ? [1] : (values.get('ke') ?? [0])))
      .setAlphaMode(alpha < 1 ? 'BLEND' : cutOut ? 'MASK' : 'OPAQUE')
      .setMetallicFactor(unit(values.get('pm')?.[0] ?? 0))
      .setRoughnessFactor(unit(values.get('pr')?.[0] ?? (2 / (Math.abs(values.get('ns')?.[0] ?? 0) + 2)) ** 0.25))
  }

  async #textureOf(library: string, file: string): Promise<Texture | null> {
    const key = beside(library, file)
    if (this.#textures.has(key)) return this.#textures.get(key)!
    let texture: Texture | null = null
    try {
      const found = await readNamed(library, file, this.workshop)
      if (!found) throw new Error('it is missing')
      const { image, type } = await plainImage(found.bytes, file)
      texture = this.document.createTexture(fileNameOf(file)).setImage(image).setMimeType(`image/${type}`)
    } catch (error) {
      this.workshop.warn(`${shown(library)} is built without its texture ${show(file)}: ${messageOf(error)}.`)
    }
    this.#textures.set(key, texture)
    return texture
  }
}
