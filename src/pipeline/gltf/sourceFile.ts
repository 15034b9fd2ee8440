import { posix } from 'node:path'
import { pathToFileURL } from 'node:url'
import { messageOf } from '../../systems/base/errors.js'
import { baseName, FileFault, openFile, unescape, type Bytes, type ModelFile } from '../../systems/model/file.js'
import { refusal } from '../../systems/model/parseModel.js'
import { sniff } from '../../systems/model/sniff.js'
import type { Workshop } from '../build/workshop.js'
import { parseInput, type Input } from '../input.js'
import { checkFbxArrays } from './fbxLimits.js'
import { checkScene } from './limits.js'

/** An address, or a path of its author's machine. */
const ELSEWHERE = /^([a-z][a-z\d+.-]*:|\/)/i

/** Opens a model so that it, and each file that it looks for, goes through the workshop. Nothing is fetched. */
export async function openSource(path: string, workshop: Workshop): Promise<ModelFile> {
  const folder = posix.dirname(path.replaceAll('\\', '/'))
  const readSide = async (uri: string): Promise<Bytes> => {
    if (/^(blob|data):/.test(uri)) return (await openFile(uri)).bytes
    const written = [unescape(uri), uri].map((form) => form.replaceAll('\\', '/'))
    const name = baseName(written[0])
    const near = ELSEWHERE.test(written[0]) ? [name] : [...written, name]
    for (const place of new Set(near)) {
      const bytes = await workshop.readIfThere(`${folder}/${place}`)
      if (bytes) return bytes
    }
    throw new Error(/^https?:/i.test(uri) ? 'a build fetches nothing' : 'there is no such file')
  }
  return { name: baseName(path), bytes: await workshop.read(path), url: pathToFileURL(workshop.locate(path)), readSide }
}

/** Parses an FBX or a BVH. */
export async function parseWithinLimits(file: ModelFile, warn: Input['warn']): Promise<Input> {
  if (sniff(file.bytes) === 'fbx-binary') checkFbxArrays(file.bytes)
  const input = await parseInput(file, warn)
  checkScene(input.model.scene)
  return input
}

/** Runs the reading of a file, and words whatever goes wrong as a sentence about it. */
export async function reading<T>(path: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read()
  } catch (cause) {
    // Only a tree that is far too deep, or is none, overflows the stack.
    const endless = cause instanceof RangeError && /call stack/.test(messageOf(cause))
    const fault = endless
      ? new FileFault('is damaged: its bones form a cycle, or lie too deep. Export it again.')
      : cause
    throw new Error(refusal('', path, fault).message.slice(2), { cause })
  }
}
