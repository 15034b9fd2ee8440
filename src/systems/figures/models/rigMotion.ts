import type { Reel } from '../../animator/reel.js'
import { clamp } from '../../base/math.js'
import type { Work } from '../../base/work.js'
import { SEAT } from '../../cast/clips.js'
import { CAST_HEIGHT } from '../../cast/skeleton.js'
import type { Joint } from '../../rig/joint.js'
import { FIGURE_CLIPS } from '../poses.js'
import { bakeTakes, holdingPose, type Reels, type Take } from './bakeMotion.js'
import { frameOf } from './boneSet.js'
import type { UnboundedMotion } from './castMotion.js'
import { Footing } from './footing.js'
import type { Mannequin } from './mannequin.js'
import { MATRIX_FLOATS } from './model.js'
import { pelvisOf, type Part } from './repertory.js'
import type { Surface } from './tier.js'

/** In heights a second: how fast a gait is taken to go when its feet do not say. */
const USUAL_PACE: Readonly<Partial<Record<string, number>>> = { walk: 0.75, run: 2.1 }
/** Seconds that a clip of one pose is given. */
const SHORTEST = 0.05

const mayLeap = (name: string, clip: number): boolean => clip >= FIGURE_CLIPS.length || /^(run|dance\d)$/.test(name)

function shift(matrices: Float32Array, at: number, boneCount: number, axis: number, by: number): void {
  for (let bone = 0; bone < boneCount; bone++) matrices[at + bone * MATRIX_FLOATS + axis * 4 + 3] += by
}

/** What moves a clip so that the hips are over the seat: wholly while it sits, and by degrees on its way down or up. */
function seating(mannequin: Mannequin, { name, reel }: Part): (() => [x: number, z: number]) | null {
  if (!/^(sit|sitDown|standUp)$/.test(name)) return null
  const [first, last] = [0, reel.length].map((seconds) => (mannequin.strike(reel, seconds), pelvisOf(mannequin)))
  const [down, up] = name === 'sitDown' ? [last, first] : [first, last]
  const [x, z] = [-down.x, SEAT.offset / CAST_HEIGHT - down.z]
  if (name === 'sit') return () => [x, z]
  return () => {
    const sunk = clamp((up.y - pelvisOf(mannequin).y) / (up.y - down.y), 0, 1) || 0
    return [x * sunk - up.x * (1 - sunk), z * sunk - up.z * (1 - sunk)]
  }
}

function takeOf(mannequin: Mannequin, part: Part, boneCount: number, footing: Footing): Take {
  const { name, reel, loops } = part
  const duration = Math.max(reel.length, SHORTEST)
  const usual = Object.hasOwn(USUAL_PACE, name) ? USUAL_PACE[name]! : 0
  const pace = usual && (reel.result.velocity.length() / mannequin.height || usual)
  const seat = seating(mannequin, part)
  return {
    name,
    duration,
    loops,
    distance: pace * duration,
    write(seconds, matrices, at) {
      mannequin.strike(reel, Math.min(seconds, reel.length), loops)
      footing.write(matrices, at, (side) => (pace > 0 ? reel.swing(side, reel.from + seconds) : 0))
      seat?.().forEach((by, i) => shift(matrices, at, boneCount, i * 2, by))
    },
  }
}

/** Puts the lower foot on the ground in every frame. A clip that may leave it touches it at least once. */
function* standOnGround({ boneCount, matrices, clips }: Reels, footing: Footing): Work<void> {
  const stride = boneCount * MATRIX_FLOATS
  for (const [clip, { name, firstFrame, frameCount }] of clips.entries()) {
    const lifts = new Float32Array(frameCount)
    for (let frame = 0; frame < frameCount; frame++) {
      lifts[frame] = footing.lift(matrices, (firstFrame + frame) * stride)
      yield
    }
    const hover = mayLeap(name, clip) ? Math.max(Math.min(...lifts), 0) : Infinity
    lifts.forEach((lift, frame) => shift(matrices, (firstFrame + frame) * stride, boneCount, 1, -Math.min(lift, hover)))
  }
}

/** Bakes clips on some joints of a mannequin, which must be in the pose that `body` is in. */
export function* rigMotion(
  mannequin: Mannequin,
  joints: readonly Joint[],
  parts: readonly Part[],
  holds: Reel,
  body: Surface,
): Work<UnboundedMotion> {
  const frame = frameOf(mannequin, joints)
  const write = mannequin.bind(joints)
  const footing = new Footing(mannequin, joints, body, write)
  const takes = parts.map((part) => takeOf(mannequin, part, joints.length, footing))
  mannequin.strike(holds, 0)
  const holding = holdingPose(frame, write)
  const reels = yield* bakeTakes(joints.length, takes)
  yield* standOnGround(reels, footing)
  return { ...reels, head: frame.head, holding }
}
