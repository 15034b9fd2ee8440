import { readFile } from 'node:fs/promises'
import { pathToFileURL } from 'node:url'
import { Texture, type AnimationClip } from 'three/webgpu'
import { BacklotError, messageOf } from '../systems/base/errors.js'
import { baseName, openFile, type Bytes, type ModelFile } from '../systems/model/file.js'
import type { Model } from '../systems/model/model.js'
import { parseModel, refusal } from '../systems/model/parseModel.js'
import { textOf } from '../systems/model/sniff.js'
import { resolveTrack } from '../systems/rig/tracks.js'

/** A model from disk. Its images stay encoded, since commands only pass them on. */
export interface Input {
  readonly file: ModelFile
  readonly model: Model
  /** By a texture's `source`. */
  readonly images: ReadonlyMap<unknown, { bytes: Bytes; name: string }>
  warn(problem: string): void
}

/** `warn` gets faults worded to follow the file's name. */
export async function parseInput(file: ModelFile, warn: (problem: string) => void): Promise<Input> {
  const images = new Map<unknown, { bytes: Bytes; name: string }>()
  const decodeImage = async (bytes: Bytes, imageName: string): Promise<Texture> => {
    const texture = new Texture()
    images.set(texture.source, { bytes, name: imageName })
    return texture
  }
  return { file, model: await parseModel(file, { decodeImage, warn }), images, warn }
}

export async function readInput(path: string, onWarning: (message: string) => void = () => {}): Promise<Input> {
  const name = baseName(path) || path
  const warn = (problem: string): void => onWarning(`backlot: warning: ${JSON.stringify(name)} ${problem}`)
  try {
    return await parseInput(await openFile(pathToFileURL(path), { name }), warn)
  } catch (cause) {
    throw refusal('backlot', name, cause)
  }
}

/** Files hold empty takes, and clips for their other scenes. */
export function movesAnything(clip: AnimationClip, { scene }: Model): boolean {
  return clip.tracks.some((track) => resolveTrack(scene, track.name))
}

/** Reads the JSON object of names that an option points to. */
export async function readNameMap(
  option: string,
  path: string | undefined,
): Promise<Record<string, string> | undefined> {
  if (path === undefined) return undefined
  try {
    const json: unknown = JSON.parse(textOf(await readFile(path)))
    // What `inspect --json` prints may be given whole.
    const { bones } = (json ?? {}) as { bones?: unknown }
    const map = typeof bones === 'object' ? bones : json
    if (typeof map !== 'object' || map === null || Array.isArray(map)) throw new Error('it is not a JSON object')
    return map as Record<string, string>
  } catch (cause) {
    const problem = `--${option} ${JSON.stringify(path)} could not be read: ${messageOf(cause)}.`
    throw new BacklotError('backlot', `${problem} Give a file such as { "hips": "Pelvis" }.`, { cause })
  }
}
