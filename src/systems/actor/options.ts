import type { Animator, Cues } from '../animator/animator.js'
import type { ClipSource } from '../animator/clipSource.js'
import type { AnimatorEvents } from '../animator/events.js'
import type { RepertoireOptions } from '../animator/repertoire.js'
import type { ErrorHandler } from '../base/errors.js'
import type { Point } from '../base/objectRef.js'
import type { ModelSource } from '../model/loadModel.js'
import type { BoneMap } from '../rig/boneMap.js'
import type { Seed } from '../world/world.js'

export interface AnimatorOptions extends RepertoireOptions {
  /** Files and clips of any rig. They come before the model's own clips, and those before the built-in ones. Rebuilds. */
  clips?: readonly ClipSource[]
  /** Overrides any part of the bones that are found in the model. Rebuilds. */
  bones?: BoneMap
  /** A clip's name or meaning, played each time that this changes. Default: it stands. Live. */
  play?: string
  /** The same, from the waist up. Live. */
  upper?: string
  /** Seconds of crossfade for those two. Default 0.3. Live. */
  fade?: number
  /** Motion ids for those two, in order of priority. Live. */
  motionIds?: readonly number[]
  /** Metres a second, which blends stand, walk and run. `'auto'` takes it from how the figure is moved. Live. */
  speed?: number | 'auto'
  /** Whether you are carrying it through the air, which plays a jump's flight and then its landing. Default false. Live. */
  airborne?: boolean
  /** How fast clips play. Default 1. Live. */
  rate?: number
  /** What the head turns to, in world space. Live. */
  lookAt?: Point | null
  /** Whether feet meet the slope of the world's ground while the figure is on it. Default true. Live. */
  footIK?: boolean
  /** Times at which `onCue` is called, as `{ attack: { hit: 0.4 } }`. Live. */
  cues?: Cues
  /** Called when the model and clips are on screen, unless a file has failed. */
  onLoad?: (animator: Animator) => void
  /** Called when a clip that plays once reaches its end. */
  onFinish?: (event: AnimatorEvents['finish']) => void
  onFootstep?: (event: AnimatorEvents['footstep']) => void
  onCue?: (event: AnimatorEvents['cue']) => void
  /** Receives a file that fails to load, or a clip that is missing. Default: the console. */
  onError?: ErrorHandler
}

export interface ActorOptions extends AnimatorOptions {
  /** A GLB, glTF, VRM or FBX: its URL, a `File`, or what a loader made of it. Default: a built-in person. Rebuilds. */
  model?: ModelSource
  /** The side files of a dropped glTF or FBX. Rebuilds. */
  files?: readonly File[]
  /** Which built-in person it is, and where in its loops it starts. Default: the world's seed. Rebuilds. */
  seed?: Seed
  /** Metres from sole to crown. Default: the person's or the model's own. Live. */
  height?: number
  /** Whether it stands on the world's ground. Default `'auto'`: while it has been given no height of its own. Live. */
  grounded?: boolean | 'auto'
  /** Whether it presses grass down. Default true. Live. */
  trample?: boolean
  /** Whether it casts a shadow, and has a contact shadow under it. Default true. Live. */
  castShadow?: boolean
}

const OPTIONS: Record<keyof ActorOptions, true> = {
  model: true,
  files: true,
  seed: true,
  height: true,
  grounded: true,
  trample: true,
  castShadow: true,
  clips: true,
  bones: true,
  rootMotion: true,
  footLock: true,
  play: true,
  upper: true,
  fade: true,
  motionIds: true,
  speed: true,
  airborne: true,
  rate: true,
  lookAt: true,
  footIK: true,
  cues: true,
  onLoad: true,
  onFinish: true,
  onFootstep: true,
  onCue: true,
  onError: true,
}

/** Parts an actor's options from the props of the group that it stands in. */
export function splitActorOptions<Props extends ActorOptions>(
  props: Props,
): [ActorOptions, Omit<Props, keyof ActorOptions>] {
  const parts: [Record<string, unknown>, Record<string, unknown>] = [{}, {}]
  for (const [name, value] of Object.entries(props)) parts[name in OPTIONS ? 0 : 1][name] = value
  return parts as [ActorOptions, Omit<Props, keyof ActorOptions>]
}
