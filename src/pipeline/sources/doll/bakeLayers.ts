import type { Document, Material, Node, Primitive } from '@gltf-transform/core'
import { Color, SRGBColorSpace } from 'three/webgpu'
import { messageOf, show } from '../../../systems/base/errors.js'
import type { Pixels } from '../../../systems/model/images/pixels.js'
import { pngOf, readPixels, resized, type Size } from '../common/images.js'
import { listed, looseName } from '../common/names.js'
import type { Layer, Refuse } from './appearance.js'

/** A layer with its mask read. Without one it covers all. */
export interface Coat extends Layer {
  index: number
  pixels?: Pixels
}

/** Steps in the table from linear light to sRGB: enough that no byte changes on the way there and back. */
const STEPS = 65_535

function tables(): { linear: Float32Array; encoded: Uint8Array } {
  const color = new Color()
  return {
    linear: new Float32Array(256).map((_, i) => color.setRGB(i / 255, 0, 0, SRGBColorSpace).r),
    encoded: new Uint8Array(STEPS + 1).map((_, i) =>
      Math.round(255 * color.setRGB(i / STEPS, 0, 0).convertLinearToSRGB().r),
    ),
  }
}

function coat(under: number, { blend }: Layer, color: number, cover: number): number {
  return under + ((blend === 'replace' ? color : under * color) - under) * cover
}

/** From 0 to 1: one channel, or else the mask's grey times its alpha. */
function coverAt(data: Uint8Array, at: number, channel: number): number {
  return channel >= 0
    ? data[at + channel] / 255
    : ((data[at] + data[at + 1] + data[at + 2]) * data[at + 3]) / (3 * 255 * 255)
}

async function paint(base: Pixels | null, factor: readonly number[], coats: readonly Coat[]): Promise<Pixels> {
  const images = [base, ...coats.map(({ pixels }) => pixels)].filter((image) => image !== null && image !== undefined)
  const size: Size = {
    width: Math.max(...images.map(({ width }) => width)),
    height: Math.max(...images.map(({ height }) => height)),
  }
  const data = base
    ? Uint8Array.from((await resized(base, size)).data)
    : new Uint8Array(size.width * size.height * 4).fill(255)
  const layers = []
  for (const layer of coats)
    layers.push({
      layer,
      color: new Color(layer.color).toArray(),
      mask: layer.pixels && (await resized(layer.pixels, size)).data,
      channel: 'rgba'.indexOf(layer.channel ?? '-'),
    })
  const { linear, encoded } = tables()
  for (let at = 0; at < data.length; at += 4)
    for (let c = 0; c < 3; c++) {
      let value = linear[data[at + c]] * factor[c]
      for (const { layer, color, mask, channel } of layers)
        value = coat(value, layer, color[c], (layer.opacity ?? 1) * (mask ? coverAt(mask, at, channel) : 1))
      data[at + c] = encoded[Math.round(Math.min(value, 1) * STEPS)]
    }
  return { ...size, data }
}

async function bakeMaterial(
  document: Document,
  material: Material,
  coats: readonly Coat[],
  refuse: Refuse,
): Promise<void> {
  const [texture, factor] = [material.getBaseColorTexture(), material.getBaseColorFactor()]
  // What tints the whole of it alike needs no new image.
  if (coats.every(({ pixels, blend }) => !pixels && (!texture || blend !== 'replace'))) {
    const [r, g, b] = [0, 1, 2].map((c) =>
      coats.reduce(
        (under, layer) => coat(under, layer, new Color(layer.color).toArray()[c], layer.opacity ?? 1),
        factor[c],
      ),
    )
    material.setBaseColorFactor([r, g, b, factor[3]])
    return
  }
  const image = texture?.getImage()
  const base = image
    ? await readPixels(image, '').catch((cause: unknown) => {
        throw refuse(
          `layers[${coats[0].index}]`,
          `cannot be baked into the texture of ${show(material.getName())}: ${messageOf(cause)}.`,
        )
      })
    : null
  const baked = document.createTexture(material.getName()).setMimeType('image/png')
  baked.setImage(await pngOf(await paint(base, factor, coats)))
  material.setBaseColorTexture(baked).setBaseColorFactor([1, 1, 1, factor[3]])
}

/** Lays a part's colour layers, in order and in linear light, on its materials. No other part may share those. */
export async function bakeLayers(
  document: Document,
  nodes: readonly Node[],
  coats: readonly Coat[],
  refuse: Refuse,
): Promise<void> {
  if (coats.length === 0) return
  const users = new Map<Material, Primitive[]>()
  let plain: Material | undefined
  for (const primitive of nodes.flatMap((node) => node.getMesh()!.listPrimitives())) {
    const material = primitive.getMaterial() ?? (plain ??= document.createMaterial().setMetallicFactor(0))
    users.set(material, [...(users.get(material) ?? []), primitive.setMaterial(material)])
  }
  const covers = ({ material: name }: Layer, material: Material): boolean =>
    name === undefined || looseName(name) === looseName(material.getName())
  const stray = coats.find((layer) => ![...users.keys()].some((material) => covers(layer, material)))
  if (stray) {
    const names = listed([...users.keys()].map((material) => material.getName()))
    throw refuse(`layers[${stray.index}].material`, `is ${show(stray.material)}. Use one of the part's: ${names}.`)
  }
  for (const [material, primitives] of users) {
    const own = coats.filter((layer) => covers(layer, material))
    const masked = own.find(({ pixels }) => pixels)
    const uvs = `TEXCOORD_${material.getBaseColorTextureInfo()?.getTexCoord() ?? 0}`
    if (masked && primitives.some((primitive) => !primitive.getAttribute(uvs)))
      throw refuse(
        `layers[${masked.index}].mask`,
        `is for ${show(material.getName())}, whose mesh has no UVs. Unwrap it, or leave the mask out.`,
      )
    if (own.length > 0) await bakeMaterial(document, material, own, refuse)
  }
}
