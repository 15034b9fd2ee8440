import { AnimationClip, Quaternion, VectorKeyframeTrack, type Vector3 } from 'three/webgpu'
import { Check } from '../base/check.js'
import { BacklotError, show } from '../base/errors.js'
import { finish, type Work } from '../base/work.js'
import { listNames } from '../rig/boneMap.js'
import { SIDES, type Side } from '../rig/humanoid.js'
import type { Joint } from '../rig/joint.js'
import type { Rig } from '../rig/rig.js'
import { stanceOf } from '../rig/stance.js'
import { keepTrunkClear } from './clearance.js'
import { runsOf } from './contacts.js'
import { constantRotation, rotate } from './curves.js'
import { fingerprintOf } from './fingerprint.js'
import { findFollowers, type Follower } from './followers.js'
import { standOnGround } from './footing.js'
import { lockFeet } from './footLock.js'
import { slotsOf, writeTracks, type Slot } from './keys.js'
import { linkRigs, type Link, type NameMap } from './links.js'
import { Memo } from './memo.js'
import { Motion } from './motion.js'
import { droppedTracks, morphCarries, unmappedIn, type RetargetReport } from './report.js'
import { centringOf, ROOT_MOTIONS, withoutTravel, type Centring, type RootMotion } from './rootMotion.js'
import { Frames } from './series.js'
import { studyTake, type Study } from './study.js'
import { Take } from './take.js'
import { findTwistBones, spreadTwist, type TwistBone } from './twist.js'

export interface RetargetOptions {
  /** Whether IK holds planted feet still. Default true, except on a rig that is identical to the source. */
  footLock?: boolean
  /** `'remove'` plays the clip in place. `'extract'` does too, and gives the travel apart. Default `'keep'`. */
  rootMotion?: RootMotion
  /** The source's bone for some of the target's: for creatures, and for a humanoid's tail or cape. */
  names?: NameMap
  /** Keys a second, from 1 to 240. Default: the source's own, brought within 30 to 120. */
  rate?: number
}

/** A clip for the target, and what is known of it. It is cached and shared: clone the clip before you change it. */
export interface Retargeted {
  readonly clip: AnimationClip
  /** Metres a second that the body goes at the rig's own size, whether the clip travels or plays in place. */
  readonly speed: number
  /** The same in the target's units and frame, with its direction. */
  readonly velocity: Vector3
  /** With `'extract'`, how far the body has gone at each time, in the target's units and frame. */
  readonly travel: VectorKeyframeTrack | null
  /** Seconds at which to start playing: past a leading T-pose. */
  readonly start: number
  /** Whether it ends in the pose that it starts in. */
  readonly seamless: boolean
  /** When each foot is planted, in seconds. */
  readonly contacts: Readonly<Record<Side, readonly (readonly [from: number, to: number])[]>>
  readonly report: RetargetReport
}

interface Plan {
  links: Link[]
  slots: Slot[]
  twists: TwistBone[]
  followers: Follower[]
  unmapped: Pick<RetargetReport, 'unmappedSource' | 'unmappedTarget'>
}

const check = /* @__PURE__ */ new Check('retarget')
const results = /* @__PURE__ */ new Memo<AnimationClip, Retargeted>(32)
const plans = /* @__PURE__ */ new WeakMap<Rig, Memo<Rig, Plan>>()

function makePlan(source: Rig, target: Rig, names: NameMap): Plan {
  const links = linkRigs(stanceOf(source), stanceOf(target), names)
  const twists = findTwistBones(stanceOf(target))
  const followers = findFollowers(
    stanceOf(target),
    links,
    twists.map(({ joint }) => joint),
  )
  const unmapped = {
    unmappedSource: unmappedIn(source, new Set(links.flatMap(({ from, to }) => [from, to]))),
    unmappedTarget: unmappedIn(target, new Set([...links, ...twists, ...followers].map(({ joint }) => joint))),
  }
  return { links, twists, followers, unmapped, slots: slotsOf(stanceOf(target)) }
}

function planFor(source: Rig, target: Rig, names: NameMap = {}): Plan {
  if (!plans.has(source)) plans.set(source, new Memo(4))
  return plans.get(source)!.get(target, JSON.stringify(names), () => makePlan(source, target, names))
}

function* transfer(
  study: Study,
  target: Rig,
  options: RetargetOptions,
  centring: Centring,
): Work<Pick<Retargeted, 'clip' | 'report'>> {
  const { take, start, seamless } = study
  const [{ clip }, source] = [take, take.stance.rig]
  const { links, slots, twists, followers, unmapped } = planFor(source, target, options.names)
  const motion = new Motion(study, stanceOf(target), links)
  yield
  if (source.humanoid && target.humanoid) {
    const frames = new Frames(take.times, seamless)
    standOnGround(motion, frames)
    yield
    keepTrunkClear(motion, frames)
    yield
    if (options.footLock ?? true) lockFeet(motion, frames)
    yield
  }
  spreadTwist(motion, twists)
  for (const { joint, leader } of followers) motion.attach(joint, leader)
  if (centring.offsets) motion.shift(centring.offsets, -motion.scale)
  if (centring.heading.w !== 1) motion.turn(centring.heading)
  yield

  const morphs = take.others.filter((track) => morphCarries(track, source, target))
  const tracks = writeTracks(motion, slots, new Set<Joint>(twists.map(({ joint }) => joint)))
  return {
    clip: new AnimationClip(clip.name, clip.duration, [...tracks, ...morphs.map((track) => track.clone())]),
    report: { ...unmapped, dropped: droppedTracks(take, links, morphs), leadingTPose: start > 0 },
  }
}

function keep(study: Study, { offsets }: Centring): Pick<Retargeted, 'clip' | 'report'> {
  return {
    clip: offsets ? withoutTravel(study, offsets) : study.take.clip,
    report: { unmappedSource: [], unmappedTarget: [], dropped: [], leadingTPose: study.start > 0 },
  }
}

function* compute(clip: AnimationClip, source: Rig, target: Rig, options: RetargetOptions): Work<Retargeted> {
  const { rootMotion = 'keep', footLock, names = {}, rate } = options
  const take = new Take(clip, stanceOf(source), rate)
  if (clip.tracks.length > 0 && !clip.tracks.some((track) => source.names.resolve(track.name))) {
    const tracks = listNames(
      clip.tracks.map((track) => track.name),
      3,
    )
    throw new BacklotError(
      check.owner,
      `the clip ${show(clip.name)} moves nothing in ${source.model.name}. Its tracks are ${tracks}. Give the rig that it was made for as its source.`,
    )
  }
  yield
  const study = studyTake(take)
  yield
  const centring = rootMotion === 'keep' ? { offsets: null, heading: new Quaternion() } : centringOf(study)
  const identical = fingerprintOf(source).bind === fingerprintOf(target).bind && Object.keys(names).length === 0
  const asItIs = identical && !footLock && rate === undefined && centring.heading.w === 1
  const made = asItIs ? keep(study, centring) : yield* transfer(study, target, options, centring)
  if (made.clip !== clip) made.clip.userData = structuredClone(clip.userData)

  const scale = stanceOf(target).leg / take.stance.leg
  const toModel = stanceOf(target).root.rotation.clone().invert().multiply(centring.heading)
  const velocity = study.velocity.clone().applyQuaternion(toModel).multiplyScalar(scale)
  const path =
    rootMotion === 'extract' &&
    (study.travel ??
      Float32Array.from(
        { length: take.frames * 3 },
        (_, i) => study.velocity.getComponent(i % 3) * take.times[Math.floor(i / 3)],
      ))
  const contacts = SIDES.map((side) =>
    runsOf(study.feet[side]?.contacts ?? new Uint8Array(), true).map(
      ([from, to]) => [take.times[from], take.times[to]] as const,
    ),
  )
  return {
    ...made,
    velocity,
    speed: velocity.length() * target.unit,
    travel: path
      ? new VectorKeyframeTrack('.position', take.times.slice(), rotate(constantRotation(toModel), path, scale).slice())
      : null,
    start: study.start,
    seamless: study.seamless,
    contacts: { left: contacts[0], right: contacts[1] },
  }
}

/**
 * Makes a clip of one rig play on another. Each bone of the target turns from its rest as the source's does from its
 * own, once both rests are brought to one T-pose. Nothing that is passed in is altered.
 */
export function retarget(clip: AnimationClip, source: Rig, target: Rig, options: RetargetOptions = {}): Retargeted {
  return finish(retargeting(clip, source, target, options))
}

/** `retarget`, as work that can be paused. */
export function* retargeting(
  clip: AnimationClip,
  source: Rig,
  target: Rig,
  options: RetargetOptions,
): Work<Retargeted> {
  const { footLock, rootMotion = 'keep', names = {}, rate } = options
  if (!Array.isArray(clip?.tracks)) check.refuse('the clip', clip, 'Give an AnimationClip.')
  for (const [name, rig] of Object.entries({ source, target }))
    if (!rig?.joints) check.refuse(`the ${name}`, rig, 'Give what readRig returns.')
  check.oneOf('rootMotion', rootMotion, ROOT_MOTIONS)
  if (rate !== undefined) check.number('rate', rate, { min: 1, max: 240 })
  const key = JSON.stringify([
    fingerprintOf(source).whole,
    fingerprintOf(target).whole,
    footLock,
    rootMotion,
    rate,
    names,
    clip.duration,
    clip.tracks.length,
  ])
  const result = results.peek(clip, key) ?? (yield* compute(clip, source, target, options))
  return results.get(clip, key, () => result)
}
