import type { AnimationClip } from 'three/webgpu'
import type { ModelSource } from '../model/loadModel.js'
import type { BoneMap } from '../rig/boneMap.js'
import type { SourceOptions } from './library.js'

/** A file of clips, with more said of its rig. */
export interface ClipFile extends Pick<SourceOptions, 'names' | 'motionIds'> {
  source: ModelSource
  /** What clips call this rig. Default: the file's name. */
  name?: string
  /** Overrides any part of the bones that are found in it. */
  bones?: BoneMap
  /** The side files of a dropped glTF or FBX. */
  files?: readonly File[]
}

/** A clip with the name of the rig that it was made for. A bare clip belongs to the first file in `clips`, or else to the model. */
export interface RiggedClip {
  clip: AnimationClip
  rig: string
}

export type ClipSource = ModelSource | ClipFile | AnimationClip | RiggedClip
