import type { AnimationClip } from 'three/webgpu'
import type { Rig } from '../rig/rig.js'
import { stanceOf } from '../rig/stance.js'
import { isPose, MEANINGS, ownName, readName, type Meaning, type Reading } from './meaning.js'
import { retarget } from './retarget.js'

export interface ClipDescription {
  name: string
  /** Seconds. */
  duration: number
  meaning: Meaning | null
  /** Metres a second that the body goes, at the rig's own size. */
  speed: number
  leadingTPose: boolean
}

/** Leg lengths a second at which a gait is a walk, and at which it has become a run. */
const PACE = { walk: 0.4, run: 2.7 } as const

/** A file's name without its extension, or the character's name that packs put before an @. */
export const stemOf = (fileName: string): string => fileName.replace(/\.\w+$/, '').replace(/^.*@/, '')

/** A clip's meaning by its name. One that was never named goes by its file's name, and then by whether it steps. */
export function readMeaning(clip: AnimationClip, rig: Rig): Reading {
  const name = ownName(clip.name)
  const reading = readName(name || stemOf(rig.model.name), isPose(clip))
  // A build that names such a clip after its file leaves what it found in the clip's extras.
  const noted = MEANINGS.find((meaning) => meaning === clip.userData?.meaning)
  if (noted && !reading.meaning) return { meaning: noted, oddness: 2 }
  if (name || reading.meaning) return reading
  const { velocity, contacts } = retarget(clip, rig, rig)
  const pace = velocity.length() / stanceOf(rig).leg
  const steps = contacts.left.length > 0 && contacts.right.length > 0
  return { meaning: steps && pace > PACE.walk ? (pace > PACE.run ? 'run' : 'walk') : null, oddness: 2 }
}

/** What a clip is for and how fast it goes, on the rig that it was made for. */
export function describeClip(clip: AnimationClip, rig: Rig): ClipDescription {
  const { speed, report } = retarget(clip, rig, rig)
  const { meaning } = readMeaning(clip, rig)
  return { name: clip.name, duration: clip.duration, meaning, speed, leadingTPose: report.leadingTPose }
}
