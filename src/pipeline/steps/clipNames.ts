import type { AnimationClip } from 'three/webgpu'
import { BacklotError } from '../../systems/base/errors.js'
import { readMeaning, stemOf } from '../../systems/retarget/describe.js'
import { isPose, ownName, readName, type Meaning } from '../../systems/retarget/meaning.js'
import type { Rig } from '../../systems/rig/rig.js'

/** Hands out names, with a number after one that is taken. */
export class UniqueNames {
  readonly #taken: Set<string>

  constructor(taken: Iterable<string> = []) {
    this.#taken = new Set(taken)
  }

  has(name: string): boolean {
    return this.#taken.has(name)
  }

  claim(wanted: string): string {
    let name = wanted
    for (let n = 2; this.#taken.has(name); n++) name = `${wanted} ${n}`
    this.#taken.add(name)
    return name
  }
}

/** As the runtime reads it, where a clip that cannot be read means nothing. */
export function meaningOf(clip: AnimationClip, rig: Rig): Meaning | null {
  try {
    return readMeaning(clip, rig).meaning
  } catch (error) {
    if (!(error instanceof BacklotError)) throw error
    return null
  }
}

/** A clip that was never named takes its file's name. A gait that only its steps tell of is noted in its extras. */
export function nameAfterFile(
  clip: AnimationClip,
  rig: Rig,
  fileName: string,
): { name: string; extras: Record<string, unknown> } {
  if (ownName(clip.name)) return { name: clip.name, extras: { ...clip.userData } }
  const name = stemOf(fileName) || clip.name
  // The rig goes by its whole path, and a folder's name is no meaning.
  const meaning = readName(name, isPose(clip)).meaning
    ? null
    : meaningOf(clip, { ...rig, model: { ...rig.model, name: fileName } })
  return { name, extras: { ...clip.userData, ...(meaning && { meaning }) } }
}
