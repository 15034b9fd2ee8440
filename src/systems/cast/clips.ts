import type { AnimationClip } from 'three/webgpu'
import { finish } from '../base/work.js'
import { bake } from './motion/bake.js'
import { bounce } from './motion/bounce.js'
import { cheer } from './motion/cheer.js'
import { clap } from './motion/clap.js'
import { disco } from './motion/disco.js'
import { handsUp } from './motion/handsUp.js'
import { idle, lookAround } from './motion/idle.js'
import { jump } from './motion/jump.js'
import type { Motion } from './motion/pose.js'
import { run } from './motion/run.js'
import { sit, sitDown, standUp } from './motion/sit.js'
import { stepTouch } from './motion/stepTouch.js'
import { sway } from './motion/sway.js'
import { talk } from './motion/talk.js'
import { walk } from './motion/walk.js'
import { wave } from './motion/wave.js'

export { CAST_TEMPO } from './motion/beat.js'
export { JUMP } from './motion/jump.js'
export { RUN_SPEED } from './motion/run.js'
export { SEAT } from './motion/sit.js'
export { WALK_SPEED } from './motion/walk.js'

export const CAST_CLIP_NAMES = [
  'idle',
  'walk',
  'run',
  'jump',
  'sitDown',
  'sit',
  'standUp',
  'lookAround',
  'talk',
  'wave',
  'clap',
  'dance1',
  'dance2',
  'dance3',
  'dance4',
  'sway',
  'cheer',
] as const

export type CastClipName = (typeof CAST_CLIP_NAMES)[number]

const MOTIONS: Record<CastClipName, () => Motion> = {
  idle,
  walk,
  run,
  jump,
  sitDown,
  sit,
  standUp,
  lookAround,
  talk,
  wave,
  clap,
  dance1: stepTouch,
  dance2: handsUp,
  dance3: disco,
  dance4: bounce,
  sway,
  cheer,
}

/** A built-in clip as poses, for whoever samples it at a rate of their own. */
export const createCastMotion = (name: CastClipName): Motion => MOTIONS[name]()

/** A new clip for the cast's skeleton. `jump`, `sitDown` and `standUp` play once; the rest loop. Gaits are in place. */
export function createCastClip(name: CastClipName): AnimationClip {
  return finish(bake(name, MOTIONS[name]()))
}
