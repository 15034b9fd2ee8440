import {
  describeClip,
  disposeModel,
  loadModel,
  readRig,
  type ClipDescription,
  type LoadModelOptions,
  type Rig,
} from 'backlot'
import { CAST_CLIP_NAMES, castClip, castRig } from 'backlot/systems'
import type { AnimationClip } from 'three/webgpu'
import { messageOf } from '../support/Problems.js'

export interface Take extends ClipDescription {
  clip: AnimationClip
}

/** A file that has been read, or the built-in cast. */
export interface Asset {
  id: string
  name: string
  rig: Rig
  hasMesh: boolean
  takes: Take[]
}

export const BUILT_IN = 'built-in'

const BUILT_IN_CLIPS = [...new Set(['walk', ...CAST_CLIP_NAMES] as const)]

const takeOf = (clip: AnimationClip, rig: Rig): Take => ({ ...describeClip(clip, rig), clip })

export function builtInAsset(): Asset {
  const rig = castRig()
  const takes = BUILT_IN_CLIPS.map((name) => takeOf(castClip(name), rig))
  return { id: BUILT_IN, name: 'Built-in cast', rig, hasMesh: true, takes }
}

/** A clip that cannot be read is a warning, and the file's others still play. Free it with `disposeAsset`. */
export async function readAsset(file: File, options: LoadModelOptions): Promise<Asset> {
  const model = await loadModel(file, options)
  try {
    const rig = readRig(model)
    const takes = model.clips.flatMap((clip) => {
      try {
        return takeOf(clip, rig)
      } catch (error) {
        options.onWarning?.(messageOf(error))
        return []
      }
    })
    const hasMesh = model.scene.getObjectByProperty('isMesh', true) !== undefined
    if (!hasMesh && takes.length === 0) throw new Error(`${file.name}: it has a skeleton, but no mesh and no clips.`)
    return { id: model.scene.uuid, name: file.name, rig, hasMesh, takes }
  } catch (error) {
    disposeModel(model)
    throw error
  }
}

export const disposeAsset = ({ rig }: Asset): void => disposeModel(rig.model)
