import type { AnimationClip, Mesh } from 'three/webgpu'
import { show } from '../../../systems/base/errors.js'
import type { Model } from '../../../systems/model/model.js'
import { describeClip } from '../../../systems/retarget/describe.js'
import type { Meaning } from '../../../systems/retarget/meaning.js'
import { isSkin, nodesOf } from '../../../systems/rig/body.js'
import type { Rig } from '../../../systems/rig/rig.js'
import { blocker, type Fault } from '../report.js'
import { Bearing } from './bearing.js'
import { Cohesion } from './cohesion.js'
import { Continuity } from './continuity.js'
import { Figure } from './figure.js'
import { checkFit } from './fit.js'
import { allFinite, Silhouette } from './silhouette.js'
import { Verdicts } from './verdicts.js'

/** The shares of a clip at which it is skinned. */
export const SAMPLES = [0, 0.5, 1] as const

/** Frames a second. The skeleton is followed at a clip's own rate, where its keys show one between these. */
const RATE = { least: 20, usual: 30, most: 120 } as const
const MOST_FRAMES = 20_000

/** A file with such numbers in its nodes or meshes has no rig to read. */
export function checkNumbers({ scene }: Model): Fault[] {
  for (const node of nodesOf(scene)) {
    const { attributes = {}, morphAttributes = {} } = (node as Mesh).geometry ?? {}
    const lists: [string, ArrayLike<number>][] = [
      ['transform', [...node.position, ...node.quaternion, ...node.scale]],
      ['bind matrices', isSkin(node) ? node.skeleton.boneInverses.flatMap(({ elements }) => elements) : []],
      ...Object.entries(attributes).map(([name, { array }]): [string, ArrayLike<number>] => [
        `${name} attribute`,
        array,
      ]),
      ...Object.values(morphAttributes)
        .flat()
        .map((target): [string, ArrayLike<number>] => ['morph targets', target?.array ?? []]),
    ]
    const [place] = lists.find(([, values]) => !allFinite(values)) ?? []
    if (place)
      return [blocker('non-finite', `There is NaN or infinity in the ${place} of ${show(node.name)}. Export it again.`)]
  }
  return []
}

/** How many frames a clip has after its first, and how many of them make a thirtieth of a second. */
function framesOf({ tracks, duration }: AnimationClip): { frames: number; stride: number } {
  let gap = Infinity
  for (const { times } of tracks) for (let i = 1; i < times.length; i++) gap = Math.min(gap, times[i] - times[i - 1])
  const rate = 1 / gap < RATE.least ? RATE.usual : Math.min(Math.abs(1 / gap), RATE.most)
  const frames = Math.min(MOST_FRAMES, Math.max(1, Math.round(duration * rate)))
  return { frames, stride: Math.max(1, Math.round(Math.min(rate, frames / duration) / RATE.usual)) }
}

/**
 * Skins the bind pose and three frames of each clip, and follows the skeleton through every frame between.
 * @param meanings One for each of the model's clips.
 */
export function checkPoses(rig: Rig, meanings: readonly (Meaning | null)[]): { poses: number; faults: Fault[] } {
  const figure = new Figure(rig)
  const [silhouette, cohesion] = [new Silhouette(figure), new Cohesion(figure)]
  const bearing = new Bearing(figure)
  // Frames are dealt out among these, so that each sees steps of a thirtieth of a second and no frame is passed over.
  const lanes = Array.from({ length: RATE.most / RATE.usual }, () => new Continuity(figure))
  let poses = 0

  const checkClip = (clip: AnimationClip, meaning: Meaning | null): Fault[] => {
    const broken = clip.tracks.find(({ times, values }) => !allFinite(times) || !allFinite(values))
    if (broken)
      return [
        blocker(
          'non-finite',
          `There is NaN or infinity in the track ${show(broken.name)}. Export it again.`,
          clip.name,
        ),
      ]
    const verdicts = new Verdicts(clip.name)
    const binding = figure.armature.bind(clip)
    const vanishes = (share: number): boolean => meaning === 'dead' || (meaning === 'death' && share > 0)
    for (const share of SAMPLES) {
      figure.armature.pose(binding, (verdicts.time = share * clip.duration))
      if (figure.skinner.count === 0) figure.pose(binding, verdicts.time)
      silhouette.check(verdicts, vanishes(share))
      poses++
    }
    const { frames, stride } = framesOf(clip)
    for (let frame = 0; frame <= frames; frame++) {
      figure.pose(binding, (verdicts.time = (frame / frames) * clip.duration))
      cohesion.check(verdicts, vanishes(frame / frames))
      bearing.follow(verdicts.time)
      lanes[frame % stride].follow(verdicts.time)
    }
    bearing.conclude(verdicts, meaning)
    lanes.forEach((lane, i) => lane.conclude(verdicts, () => i === 0 && describeClip(clip, rig).leadingTPose))
    return verdicts.faults
  }

  const atRest = new Verdicts()
  figure.pose([], 0)
  checkFit(figure, atRest)
  silhouette.check(atRest, false)
  cohesion.check(atRest, false)
  bearing.follow(0)
  bearing.conclude(atRest, null)
  poses++
  const faults = [...atRest.faults, ...rig.model.clips.flatMap((clip, i) => checkClip(clip, meanings[i]))]
  return { poses, faults }
}
