import { messageOf, show } from '../../base/errors.js'
import { cutShort, FileFault, unescape, type Bytes, type ModelFile } from '../file.js'
import { notAModel, startsWith, textOf } from '../sniff.js'
import type { GltfJson } from './json.js'

export interface GltfData {
  json: GltfJson
  /** Null for a buffer that only stands for the decoded form of meshopt data. */
  buffers: (Bytes | null)[]
}

const HEADER_BYTES = 12
const CHUNK_HEADER_BYTES = 8

function splitGlb(bytes: Bytes): { text: string; body?: Bytes } {
  if (bytes.length < HEADER_BYTES) throw cutShort(`it has only ${bytes.length} bytes of a GLB's header`)
  const view = new DataView(bytes.buffer, bytes.byteOffset)
  const [version, length] = [view.getUint32(4, true), view.getUint32(8, true)]
  if (version !== 2) throw new FileFault(`is a GLB of version ${version}. Export it as glTF 2.0.`)
  if (bytes.length < length) throw cutShort(`it is a GLB of ${length} bytes, and only ${bytes.length} are there`)
  const chunks = new Map<string, Bytes>()
  for (let start = HEADER_BYTES + CHUNK_HEADER_BYTES; start <= length;) {
    const end = start + view.getUint32(start - CHUNK_HEADER_BYTES, true)
    if (end > bytes.length) throw cutShort(`a chunk of the GLB ends at byte ${end}, and only ${bytes.length} are there`)
    chunks.set(String.fromCharCode(...bytes.subarray(start - 4, start)), bytes.subarray(start, end))
    start = end + CHUNK_HEADER_BYTES
  }
  const json = chunks.get('JSON')
  if (!json) throw new FileFault('is damaged: it is a GLB with no JSON chunk. Export it again.')
  // Some exporters pad with zeros, where spaces are due.
  return { text: textOf(json).replaceAll('\0', ''), body: chunks.get('BIN\0') }
}

function endsOpen(text: string): boolean {
  let [depth, quoted] = [0, false]
  for (let i = 0; i < text.length; i++) {
    if (text[i] === '\\') i++
    else if (text[i] === '"') quoted = !quoted
    else if (!quoted && text[i] === '{') depth++
    else if (!quoted && text[i] === '}') depth--
  }
  return depth > 0
}

function parseJson(text: string): GltfJson {
  let json: Partial<GltfJson>
  try {
    json = JSON.parse(text)
  } catch (cause) {
    if (endsOpen(text)) throw cutShort(`its JSON stops after ${text.length} characters, before it is closed`)
    throw new FileFault(`is damaged: its JSON is not valid (${messageOf(cause)}). Export it again.`, { cause })
  }
  if (!json.asset?.version) throw notAModel(`JSON that is not glTF, with the keys ${show(Object.keys(json))}`)
  if (parseInt(json.asset.version) !== 2) throw new FileFault(`is glTF ${json.asset.version}. Export it as glTF 2.0.`)
  return json as GltfJson
}

/** three's loader would wait for ever on a node that is its own ancestor. */
function checkTree({ nodes = [] }: GltfJson): void {
  const state = new Map<number, 'open' | 'done'>()
  const visit = (index: number): void => {
    if (!nodes[index])
      throw new FileFault(`is damaged: it refers to node ${index}, and has ${nodes.length}. Export it again.`)
    if (state.get(index) === 'open')
      throw new FileFault(`is damaged: node ${index} is its own ancestor. Export it again.`)
    if (state.has(index)) return
    state.set(index, 'open')
    nodes[index].children?.forEach(visit)
    state.set(index, 'done')
  }
  nodes.forEach((_, index) => visit(index))
}

function checkLength(bytes: Bytes, due: number, label: string): Bytes {
  if (bytes.length < due) throw cutShort(`${label} should have ${due} bytes, and has ${bytes.length}`)
  return bytes
}

async function readBuffer(file: ModelFile, uri: string, byteLength: number): Promise<Bytes> {
  const label = uri.startsWith('data:') ? 'an embedded buffer' : `its buffer ${show(unescape(uri))}`
  const bytes = await file.readSide(uri).catch((cause: unknown) => {
    const fix = file.url ? 'Put it beside the model' : 'Give it too, in `files`'
    throw new FileFault(`lacks ${label}: ${messageOf(cause)}. ${fix}, or export a single GLB.`, { cause })
  })
  if (bytes.length !== byteLength && /^\s*<(!doctype|html)/i.test(textOf(bytes.subarray(0, 64))))
    throw new FileFault(
      `lacks ${label}: the server sent an HTML page. Put it beside the model, or export a single GLB.`,
    )
  return checkLength(bytes, byteLength, label)
}

/** Reads a GLB or a .gltf, with its buffers. */
export async function readGltf(file: ModelFile): Promise<GltfData> {
  const { text, body } = startsWith(file.bytes, 'glTF') ? splitGlb(file.bytes) : { text: textOf(file.bytes) }
  const json = parseJson(text)
  checkTree(json)
  const buffers = (json.buffers ?? []).map(async ({ uri, byteLength, extensions = {} }, index) => {
    if (Object.keys(extensions).some((name) => name.endsWith('_meshopt_compression'))) return null
    if (uri) return readBuffer(file, uri, byteLength)
    return index === 0 ? checkLength(body ?? new Uint8Array(), byteLength, 'its binary chunk') : null
  })
  return { json, buffers: await Promise.all(buffers) }
}

/** An image's file, whether it is embedded or beside the model. */
export async function readImage(file: ModelFile, { json, buffers }: GltfData, index: number): Promise<Bytes> {
  const { uri, bufferView = -1 } = json.images![index]
  if (uri) return file.readSide(uri)
  const { buffer, byteOffset = 0, byteLength } = json.bufferViews![bufferView]
  return buffers[buffer]!.subarray(byteOffset, byteOffset + byteLength)
}

export function imageName({ images }: GltfJson, index: number): string {
  const { uri, name } = images?.[index] ?? {}
  return uri && !uri.startsWith('data:') ? unescape(uri) : name || `image ${index}`
}
