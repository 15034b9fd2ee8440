import { messageOf, show } from '../base/errors.js'
import { fetchOrThrow } from '../base/loading.js'
import { nodeHost } from './host.js'

export type FileSource = string | URL | Blob | ArrayBuffer | Uint8Array
export type Bytes = Uint8Array<ArrayBuffer>

/** A model's bytes, and the way to the files that it refers to. */
export interface ModelFile {
  readonly name: string
  readonly bytes: Bytes
  /** Null for bytes, a File or a `blob:` URL, which have no folder. */
  readonly url: URL | null
  readSide(uri: string): Promise<Bytes>
}

/** Why a file is refused, worded to follow its name: "is cut short". */
export class FileFault extends Error {}

export function cutShort(detail: string): FileFault {
  return new FileFault(`is cut short: ${detail}. Copy or export it again.`)
}

/** Two letters or more, since `C:` begins a path. */
const SCHEME = /^[a-z][a-z\d+.-]+:/i

const DISK_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
}

/** By its tag, since a simulated DOM replaces the class. */
export function isUrl(value: unknown): value is URL {
  return Object.prototype.toString.call(value) === '[object URL]'
}

export function unescape(uri: string): string {
  try {
    return decodeURIComponent(uri)
  } catch {
    return uri
  }
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
}

function pageUrl(): string | undefined {
  return globalThis.document?.baseURI ?? globalThis.location?.href
}

function isPath(source: string): boolean {
  return !SCHEME.test(source) && !pageUrl() && nodeHost() !== null
}

function locate(source: string | URL): URL {
  if (isUrl(source)) return source
  return isPath(source) ? nodeHost()!.getBuiltinModule('url').pathToFileURL(source) : new URL(source, pageUrl())
}

/** What to call a source in messages. */
export function nameOf(source: unknown): string {
  if (source instanceof Blob) return (source as File).name || 'model'
  if (typeof source !== 'string' && !isUrl(source)) return 'model'
  const text = String(source)
  if (/^(blob|data):/.test(text)) return 'model'
  return (isPath(text) ? baseName(text) : baseName(unescape(text.replace(/[?#].*/s, '')))) || text
}

async function readUrl(url: URL, signal?: AbortSignal): Promise<Bytes> {
  // A simulated DOM's fetch refuses the blob: URLs that FBX's embedded images get.
  const blob = url.protocol === 'blob:' && nodeHost()?.getBuiltinModule('buffer').resolveObjectURL(url.href)
  if (blob) return new Uint8Array(await blob.arrayBuffer())
  const host = url.protocol === 'file:' && nodeHost()
  if (!host) return new Uint8Array(await (await fetchOrThrow(url.href, signal)).arrayBuffer())
  try {
    return new Uint8Array(await host.getBuiltinModule('fs/promises').readFile(url, { signal }))
  } catch (cause) {
    throw new Error(DISK_FAULTS[(cause as { code: string }).code] ?? messageOf(cause), { cause })
  }
}

async function readSide(uri: string, base: URL | null, files: readonly File[], signal?: AbortSignal): Promise<Bytes> {
  if (/^(blob|data):/.test(uri)) return readUrl(new URL(uri), signal)
  const wanted = baseName(unescape(uri)).normalize().toLowerCase()
  const given = files.find((file) => file.name.normalize().toLowerCase() === wanted)
  if (given) return new Uint8Array(await given.arrayBuffer())
  if (!base && !SCHEME.test(uri)) throw new Error('it was not given with the model')
  // Exporters write file names as they are, where a URI is due.
  const escaped = SCHEME.test(uri) ? uri : unescape(uri).replace(/[%#]/g, encodeURIComponent)
  const url = new URL(escaped, base ?? undefined)
  if (url.protocol === 'file:' && base?.protocol !== 'file:') throw new Error('only a model on disk may read the disk')
  return readUrl(url, signal)
}

async function readSource(source: FileSource, signal?: AbortSignal): Promise<{ bytes: Bytes; url: URL | null }> {
  if (source instanceof Blob) return { bytes: new Uint8Array(await source.arrayBuffer()), url: null }
  if (typeof source !== 'string' && !isUrl(source))
    return { bytes: new Uint8Array(ArrayBuffer.isView(source) ? source : source.slice(0)), url: null }
  const url = locate(source)
  return { bytes: await readUrl(url, signal), url: /^(blob|data):$/.test(url.protocol) ? null : url }
}

export async function openFile(
  source: FileSource,
  { name = nameOf(source), files = [], signal }: { name?: string; files?: Iterable<File>; signal?: AbortSignal } = {},
): Promise<ModelFile> {
  const beside = [...files]
  try {
    const { bytes, url } = await readSource(source, signal)
    return { name, bytes, url, readSide: (uri) => readSide(uri, url, beside, signal) }
  } catch (cause) {
    const reason = messageOf(cause)
    const outcome = /no such file|answered 4(04|10)/.test(reason) ? 'was not found' : 'could not be read'
    if (source instanceof Blob) throw new FileFault(`${outcome}: ${reason}.`, { cause })
    const place = isUrl(source) && source.protocol === 'file:' ? unescape(source.pathname) : String(source)
    throw new FileFault(`${outcome}: ${reason}. Check ${show(place.slice(0, 200))}.`, { cause })
  }
}
