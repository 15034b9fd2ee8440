import type { Document, JSONDocument } from '@gltf-transform/core'
import { ALL_EXTENSIONS } from '@gltf-transform/extensions'
import { messageOf, show } from '../../systems/base/errors.js'
import { FileFault, type Bytes, type ModelFile } from '../../systems/model/file.js'
import type { GltfJson } from '../../systems/model/gltf/json.js'
import { imageName, readGltf, readImage, type GltfData } from '../../systems/model/gltf/readGltf.js'
import { listNames } from '../../systems/rig/boneMap.js'
import { dropTexture } from './dropTexture.js'
import { createIO } from './io.js'
import { checkLimits } from './limits.js'
import { mimeTypeOf } from './openDraft.js'
import { isVrmExtension, unwrapVrm } from './vrm.js'

/** Gets faults worded to follow the file's name. */
type Warn = (problem: string) => void

const [KHR_MESHOPT, EXT_MESHOPT] = ['KHR_meshopt_compression', 'EXT_meshopt_compression']

/** glTF-Transform knows meshopt by its older name alone, and its decoder reads both. */
function renameMeshopt(json: GltfJson): void {
  if (!json.extensionsUsed?.includes(KHR_MESHOPT)) return
  for (const { extensions } of [...(json.bufferViews ?? []), ...(json.buffers ?? [])])
    if (extensions?.[KHR_MESHOPT]) extensions[EXT_MESHOPT] = extensions[KHR_MESHOPT]
  for (const list of ['extensionsUsed', 'extensionsRequired'] as const)
    json[list] = json[list]?.map((name) => (name === KHR_MESHOPT ? EXT_MESHOPT : name))
}

function checkExtensions(json: GltfJson, warn: Warn): void {
  const isUnknown = (name: string): boolean => !ALL_EXTENSIONS.some((known) => known.EXTENSION_NAME === name)
  json.extensionsRequired = json.extensionsRequired?.filter((name) => !isVrmExtension(name))
  const needed = json.extensionsRequired?.filter(isUnknown) ?? []
  if (needed.length > 0) throw new FileFault(`needs ${listNames(needed)}, which cannot be read. Export it without.`)
  const lost = json.extensionsUsed?.filter((name) => isUnknown(name) && !isVrmExtension(name)) ?? []
  if (lost.length > 0) warn(`is built without ${listNames(lost)}, which cannot be read.`)
}

/** Each image's bytes. One that cannot be had is empty. */
async function readImages(file: ModelFile, data: GltfData, warn: Warn, wanted: boolean): Promise<Bytes[]> {
  const images: Bytes[] = []
  for (const [index, image] of (data.json.images ?? []).entries()) {
    images[index] = new Uint8Array()
    const name = imageName(data.json, index)
    try {
      if (wanted) images[index] = await readImage(file, data, index)
      // A format that glTF lacks keeps its suffix, and is converted with the other textures.
      image.mimeType = mimeTypeOf(images[index]) ?? `image/${/\.(\w+)$/.exec(name)?.[1].toLowerCase() ?? 'unknown'}`
      if (wanted && images[index].length === 0) throw new Error('it is empty')
    } catch (error) {
      warn(`is built without its texture ${show(name)}: ${messageOf(error)}.`)
    }
    if (image.uri && !image.uri.startsWith('data:')) image.name ||= name
  }
  return images
}

/** Reads a GLB, glTF or VRM, with its side files. Without `textures`, no image is looked for. */
export async function readDocument(file: ModelFile, warn: Warn, { textures = true } = {}): Promise<Document> {
  const data = await readGltf(file)
  const { json, buffers } = data
  renameMeshopt(json)
  checkLimits(data)
  checkExtensions(json, warn)
  const images = await readImages(file, data, warn, textures)
  const resources: JSONDocument['resources'] = {}
  // glTF-Transform forgets an address that begins so.
  const hold = (uri: string, bytes: Bytes | null) => {
    resources[`__${uri}`] = bytes ?? new Uint8Array()
    return { uri: `__${uri}`, bufferView: undefined }
  }
  json.buffers?.forEach((buffer, i) => Object.assign(buffer, hold(`buffer${i}`, buffers[i])))
  json.images?.forEach((image, i) => Object.assign(image, hold(`image${i}`, images[i])))
  json.asset.version = '2.0'
  const finishVrm = json.extensionsUsed?.some(isVrmExtension) || json.extensions?.VRM ? unwrapVrm(json) : null
  const document = await (await createIO()).readJSON({ json, resources } as unknown as JSONDocument)
  finishVrm?.(document)
  const root = document.getRoot()
  if (root.listScenes().length === 0) {
    const tops = root.listNodes().filter((node) => !node.getParentNode())
    tops.reduce((scene, node) => scene.addChild(node), document.createScene())
  }
  for (const texture of root.listTextures()) if (!texture.getImage()?.length) dropTexture(document, texture)
  return document
}
