import { NodeIO } from '@gltf-transform/core'
import type { Object3D } from 'three/webgpu'
import { openFile, type Bytes, type ModelFile } from '../../systems/model/file.js'
import { readGltf, readImage } from '../../systems/model/gltf/readGltf.js'
import { isJpeg, isPng } from '../../systems/model/images/pixels.js'
import { startsWith } from '../../systems/model/sniff.js'
import type { Input } from '../input.js'
import { GltfDraft } from './draft.js'

export function mimeTypeOf(bytes: Bytes): string | undefined {
  if (isPng(bytes)) return 'image/png'
  if (isJpeg(bytes)) return 'image/jpeg'
  if (startsWith(bytes, '\xabKTX')) return 'image/ktx2'
  if (startsWith(bytes.subarray(8), 'WEBP')) return 'image/webp'
  return startsWith(bytes.subarray(4), 'ftypavi') ? 'image/avif' : undefined
}

/** An image that cannot be had keeps its address. */
async function withImagesEmbedded(file: ModelFile): Promise<GltfDraft> {
  const data = await readGltf(file)
  const draft = new GltfDraft(data)
  for (const [index, image] of (data.json.images ?? []).entries()) {
    const bytes = image.uri ? await readImage(file, data, index).catch(() => null) : null
    const mimeType = bytes && mimeTypeOf(bytes)
    if (mimeType) Object.assign(image, { uri: undefined, bufferView: draft.addView(bytes), mimeType })
  }
  return draft
}

/** A model of any format as a glTF draft, and the index there of each of its objects. */
export async function openDraft(input: Input): Promise<{ draft: GltfDraft; indices: ReadonlyMap<Object3D, number> }> {
  const { gltfNodes } = input.model
  if (gltfNodes) return { draft: await withImagesEmbedded(input.file), indices: gltfNodes }
  const { document, indices } = await (await import('./convert/convertScene.js')).convertScene(input)
  const glb = await new NodeIO().writeBinary(document)
  return { draft: new GltfDraft(await readGltf(await openFile(glb))), indices }
}
