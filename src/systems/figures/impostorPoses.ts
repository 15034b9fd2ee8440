import { clamp } from '../base/math.js'
import type { BakedClip } from './models/model.js'
import { FIGURE_CLIPS, type FigureClip } from './poses.js'

/** How many poses of each clip impostors show. With 0 they show idle. A dance has an odd number, to stay off its beat. */
const POSES: Record<FigureClip, number> = {
  idle: 1,
  walk: 8,
  run: 4,
  sitDown: 1,
  sit: 1,
  standUp: 1,
  lookAround: 0,
  talk: 0,
  wave: 2,
  clap: 2,
  dance1: 5,
  dance2: 5,
  dance3: 5,
  dance4: 3,
  sway: 0,
  cheer: 1,
}
/** The most poses for one of the user's further clips, and for all of them, since each takes a cell for every view. */
const FURTHER_POSES = { each: 5, all: 20 } as const

/** The run of a model's impostor poses that shows one clip. */
export interface PoseRun {
  readonly first: number
  readonly count: number
}

export function planPoses(clipCount: number): { runs: PoseRun[]; total: number } {
  const runs: PoseRun[] = []
  const further = clamp(Math.floor(FURTHER_POSES.all / (clipCount - FIGURE_CLIPS.length)), 1, FURTHER_POSES.each)
  let total = 0
  for (let clip = 0; clip < clipCount; clip++) {
    const count = POSES[FIGURE_CLIPS[clip]] ?? (clip - FIGURE_CLIPS.length < FURTHER_POSES.all ? further : 0)
    runs.push(count > 0 ? { first: total, count } : runs[0])
    total += count
  }
  return { runs, total }
}

/** For each pose, the frame of a model's motion that it shows: the middle of its share of the clip. */
export function framesOfPoses(runs: readonly PoseRun[], clips: readonly BakedClip[]): number[] {
  const frames: number[] = []
  runs.forEach(({ first, count }, clip) => {
    const { firstFrame, frameCount } = clips[clip] ?? clips[0]
    for (let pose = 0; pose < count; pose++)
      frames[first + pose] ??= firstFrame + ((pose + 0.5) / count) * (frameCount - 1)
  })
  return frames
}
