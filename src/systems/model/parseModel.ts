import { BacklotError, messageOf } from '../base/errors.js'
import type { ParseContext } from './context.js'
import { FileFault, type ModelFile } from './file.js'
import type { Model } from './model.js'
import { sniff } from './sniff.js'

export async function parseModel(file: ModelFile, context: ParseContext): Promise<Model> {
  const container = sniff(file.bytes)
  if (container === 'bvh') return (await import('./bvh/parseBvh.js')).parseBvh(file)
  if (container === 'glb' || container === 'gltf') return (await import('./gltf/parseGltf.js')).parseGltf(file, context)
  return (await import('./fbx/parseFbx.js')).parseFbx(file, container === 'fbx-binary', context)
}

/** Words any failure to open or parse a file for its user. */
export function refusal(owner: string, name: string, cause: unknown): BacklotError {
  const problem =
    cause instanceof FileFault
      ? cause.message
      : `is damaged, or uses what three cannot read (${messageOf(cause).slice(0, 200)}). Export it again.`
  return new BacklotError(owner, `${JSON.stringify(name)} ${problem}`, { cause })
}
