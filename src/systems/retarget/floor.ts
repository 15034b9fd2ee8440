import { clamp } from '../base/math.js'
import { liftAt, quantile, type Tread } from './contacts.js'
import { upward, type Points } from './curves.js'
import { Frames } from './series.js'
import type { Take } from './take.js'

/** Metres on a person: a clip whose steps are within this of its rig's floor was meant to stand on it. */
const NEAR = 0.08
/** Metres on a person by which heel and ball may differ in a foot that is flat. */
const FLAT = 0.02
/** Seconds. */
const LONGEST_FLIGHT = 1.2
/** The share of the heights that are taken to be below the floor. */
const SUNK = 0.15

/** A mesh stands on its own floor, or a little off it where its feet do. Feet that lie or point say nothing of that. */
function meshFloor({ stance, frames }: Take, feet: Tread[][]): number {
  const heights: number[] = []
  for (const treads of feet) {
    for (let frame = 0; frame < frames; frame++) {
      const lift = lowestAt(treads, frame)
      const flat =
        !stance.rig.humanoid || Math.abs(liftAt(treads[0], frame) - liftAt(treads[1], frame)) < FLAT * stance.metre
      if (flat && Math.abs(lift) < NEAR * stance.metre) heights.push(lift)
    }
  }
  return heights.length > 0 ? quantile(heights, SUNK) : 0
}

function lowestAt(treads: Tread[], frame: number): number {
  let lowest = Infinity
  for (const tread of treads) lowest = Math.min(lowest, liftAt(tread, frame))
  return lowest
}

/** Motion capture's floor is wherever the feet come down, and it may slope. */
function capturedFloor({ stance, times }: Take, treads: Tread[]): Float32Array {
  const lowest = times.map((_, frame) => lowestAt(treads, frame))
  const [level, near] = [quantile(lowest, SUNK), NEAR * stance.metre]
  const frames = new Frames(times, false)
  const reach = frames.span(LONGEST_FLIGHT / 2)
  const negate = (values: Float32Array): Float32Array => values.map((value) => -value)
  // The greatest of the least heights follows a slope exactly, and passes under a jump.
  const opened = frames.filter(negate(frames.filter(negate(lowest), reach, 'greatest')), reach, 'greatest')
  return frames.filter(opened, reach >> 1, 'mean').map((height) => clamp(height, level - near, level + near))
}

/** The floor that a clip was made on, under each of its frames. */
export function findFloor(take: Take, feet: Tread[][]): Points {
  const { rig, root, leg } = take.stance
  const adrift = !rig.meshed && (rig.model.format === 'bvh' || Math.abs(root.position.y) > 0.3 * leg)
  return adrift && feet[0].length > 0
    ? upward(capturedFloor(take, feet.flat()))
    : Float32Array.of(0, meshFloor(take, feet), 0)
}
