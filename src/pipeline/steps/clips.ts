import type { Document, Transform } from '@gltf-transform/core'
import { show } from '../../systems/base/errors.js'
import { isPose, ownName } from '../../systems/retarget/meaning.js'
import { listNames } from '../../systems/rig/boneMap.js'
import type { ManifestClip } from '../build/manifest.js'
import { rigViewOf, type RigView } from '../gltf/view.js'
import { meaningOf, UniqueNames } from './clipNames.js'
import type { Reporting } from './report.js'

export interface ClipOptions extends Reporting {
  /** By clip name. They take the place of any that the clips have. */
  motionIds?: Readonly<Record<string, number>>
  /** Gets what was found, in the document's order. */
  onClips?: (clips: ManifestClip[]) => void
}

/** Gives each clip a name of its own, and its `motionId`. */
export function labelClips(document: Document, { motionIds = {}, onRepair, onWarning }: ClipOptions): void {
  const animations = document.getRoot().listAnimations()
  const given = animations.map((animation, i) => animation.getName() || `animation_${i}`)
  const names = new UniqueNames(given)
  const unused = new Set(Object.keys(motionIds))
  const keys = new Map([...unused].map((key) => [key.normalize(), key]))
  animations.forEach((animation, i) => {
    const name = given.indexOf(given[i]) === i ? given[i] : names.claim(given[i])
    if (name !== given[i]) onRepair?.(`Called a further clip ${show(given[i])} ${show(name)}.`)
    animation.setName(name)
    const key = [name, ownName(name)].map((alias) => keys.get(alias.normalize())).find((found) => found !== undefined)
    if (key === undefined) return
    unused.delete(key)
    animation.setExtras({ ...animation.getExtras(), motionId: motionIds[key] })
  })
  if (unused.size > 0) onWarning?.(`motionIds names ${listNames([...unused])}, and the clips are ${listNames(given)}.`)
}

/** Reads each clip as the runtime will, and marks the terminal poses. */
export function readClips(document: Document, { rig, model }: RigView): ManifestClip[] {
  return document
    .getRoot()
    .listAnimations()
    .map((animation, i) => {
      const clip = model.clips[i]
      const [meaning, pose] = [meaningOf(clip, rig), isPose(clip)]
      // Told by its steps or its file, the meaning would hang on what the GLB is called.
      if (meaning && !ownName(clip.name)) animation.setExtras({ ...animation.getExtras(), meaning })
      if (meaning === 'dead' && pose) animation.setExtras({ ...animation.getExtras(), terminalPose: true })
      const { motionId } = animation.getExtras()
      return {
        name: clip.name,
        duration: clip.duration,
        meaning,
        pose,
        ...(typeof motionId === 'number' && { motionId }),
      }
    })
}

/** Keeps every clip, in order, and classifies it with the runtime's classifier. Ids and terminal poses go into extras. */
export function classifyClips(options: ClipOptions = {}): Transform {
  return (document) => {
    labelClips(document, options)
    const clips = readClips(document, rigViewOf(document))
    options.onClips?.(clips)
  }
}
