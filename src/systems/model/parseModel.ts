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
  // Draco's worker rejects with its message, which is no Error.
  const reason = messageOf((cause as { error?: string } | null)?.error ?? cause).slice(0, 200)
  const problem =
    cause instanceof FileFault
      ? cause.message
      : `is damaged, or uses what three cannot read (${reason}). Export it again.`
  return new BacklotError(owner, `${JSON.stringify(name)} ${problem}`, { cause })
}
