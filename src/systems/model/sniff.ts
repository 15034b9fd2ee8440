import { cutShort, FileFault } from './file.js'

export type Container = 'glb' | 'gltf' | 'fbx-binary' | 'fbx-text' | 'bvh'

/** Bytes that are looked at. Enough to get past an exporter's opening comments. */
const HEAD = 4096
const FBX_MAGIC = 'Kaydara FBX Binary'

const SIGNATURES: readonly (readonly [magic: string, kind: string])[] = [
  ['\x89PNG', 'a PNG image'],
  ['\xff\xd8\xff', 'a JPEG image'],
  ['GIF8', 'a GIF image'],
  ['\xabKTX', 'a KTX texture'],
  ['RIFF', 'a WebP image, a sound or a video'],
  ['PK\x03\x04', 'a zip archive, to be unpacked first'],
  ['\x1f\x8b', 'a gzip archive, to be unpacked first'],
  ['Rar!', 'a RAR archive, to be unpacked first'],
  ['7z\xbc\xaf', 'a 7z archive, to be unpacked first'],
  ['%PDF', 'a PDF document'],
  ['BLENDER', 'a Blender project, to be exported first'],
  ['PXR-USDC', 'a USD scene'],
  ['DRACO', 'a bare Draco mesh'],
]

const TEXTS: readonly (readonly [pattern: RegExp, kind: string])[] = [
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, which `git lfs pull` replaces with the file'],
  [/<(!doctype html|html|head|body)\b/i, 'an HTML page, which many servers send for a missing file'],
  [/<COLLADA\b/, 'a COLLADA scene'],
  [/^</, 'XML'],
  [/^\[/, 'JSON that is not glTF'],
  [/^(v|mtllib) /m, 'an OBJ mesh'],
]

export function startsWith(bytes: Uint8Array, magic: string): boolean {
  return [...magic].every((letter, i) => bytes[i] === letter.charCodeAt(0))
}

/** UTF-8, or UTF-16 with a byte order mark, as Windows tools save it. */
export function textOf(bytes: Uint8Array): string {
  const encoding = startsWith(bytes, '\xff\xfe') ? 'utf-16le' : startsWith(bytes, '\xfe\xff') ? 'utf-16be' : 'utf-8'
  return new TextDecoder(encoding).decode(bytes)
}

export function notAModel(kind: string): FileFault {
  return new FileFault(`is not a model: it looks like ${kind}. Give a GLB, glTF, VRM, FBX or BVH file.`)
}

/** Tells a file's format from its first bytes, and refuses what is none of ours. */
export function sniff(bytes: Uint8Array): Container {
  if (bytes.length === 0) throw new FileFault('is empty: it has 0 bytes. Copy or export it again.')
  if (startsWith(bytes, 'glTF')) return 'glb'
  if (startsWith(bytes, FBX_MAGIC)) return 'fbx-binary'
  const signed = SIGNATURES.find(([magic]) => startsWith(bytes, magic))
  if (signed) throw notAModel(signed[1])
  const head = textOf(bytes.subarray(0, HEAD)).trimStart()
  if (!head) throw new FileFault('is empty: it holds only white space. Copy or export it again.')
  if (head.startsWith('{')) return 'gltf'
  if (/^\s*HIERARCHY\s*($|ROOT\b)/im.test(head)) return 'bvh'
  if (/^(; FBX \d|FBXHeaderExtension:)/m.test(head)) return 'fbx-text'
  if (['glTF', FBX_MAGIC, '; FBX ', 'HIERARCHY'].some((magic) => magic.startsWith(head)))
    throw cutShort(`it has only ${bytes.length} bytes`)
  const known = TEXTS.find(([pattern]) => pattern.test(head))
  throw notAModel(known?.[1] ?? (/[\0\ufffd]/.test(head.slice(0, -1)) ? 'unknown binary data' : 'plain text'))
}
