import { createNoise2D } from 'simplex-noise'
import { Vector3 } from 'three/webgpu'
import { clamp, headingOf, lerp, shortestTurn, smoothstep, TAU } from '../../base/math.js'
import type { RandomStream } from '../../base/random.js'
import type { Clearance } from '../../ground/clearance.js'

/** Metres between its points. */
export const WANDER_STEP = 1.5
/** Radians for each metre: of a usual bend, of the tightest, and by which that may change in a step. */
const BEND = { usual: 1 / 55, most: 1 / 16, change: 1 / 260 } as const
/** Metres in which its bends, and its height, change. */
const SWELL = { bend: 150, height: 330 } as const
/** How many times its usual height it rises to now and then. */
const SOAR = 4
/** It looks along so many arcs, for so many strides of so many metres, and wants so many metres clear. */
const PROBE = { arcs: 4, strides: 10, stride: 4.5, reach: 6 } as const
/** Metres over the ground from which something is flown round, and not over. */
const TOO_TALL = 45

export interface Roaming {
  readonly center: readonly [x: number, z: number]
  readonly radius: number
  readonly height: number
}

/** A flight that meanders about a point, and steers round holes and what is too tall. Its heights are over the ground. */
export function* wander(
  clearance: Clearance,
  { center, radius, height }: Roaming,
  random: RandomStream,
): Generator<Vector3> {
  const noise = createNoise2D(random.next)
  const point = new Vector3(center[0], 0, center[1])
  let heading = random.range(0, TAU)
  let bend = 0

  const isBlocked = (x: number, z: number): boolean =>
    !(clearance.floorAt(x, z, PROBE.reach) - clearance.scope.ground.heightAt(x, z) < TOO_TALL) ||
    clearance.wall !== null
  const freeStrides = (arc: number): number => {
    let { x, z } = point
    for (let stride = 0; stride < PROBE.strides; stride++) {
      const way = heading + arc * PROBE.stride * (stride + 0.5)
      x -= Math.sin(way) * PROBE.stride
      z -= Math.cos(way) * PROBE.stride
      if (isBlocked(x, z)) return stride
    }
    return PROBE.strides
  }
  /** The arc with the longest free run, and of those the nearest to the present bend. */
  const evade = (): number => {
    let [best, bestScore] = [0, -Infinity]
    for (let i = -PROBE.arcs; i <= PROBE.arcs; i++) {
      const arc = (i / PROBE.arcs) * BEND.most
      const score = freeStrides(arc) - Math.abs(arc - bend) / BEND.most / 3
      if (score > bestScore) [best, bestScore] = [arc, score]
    }
    return best
  }

  for (let out = 0; out < radius && isBlocked(point.x, point.z); out += PROBE.stride)
    point.set(center[0] - Math.sin((heading += 2.4)) * out, 0, center[1] - Math.cos(heading) * out)
  for (let flown = 0; ; flown += WANDER_STEP) {
    const rise = smoothstep(0.1, 0.9, noise(flown / SWELL.height, 9)) * smoothstep(0, SWELL.height / 3, flown)
    yield point.setY(height * lerp(1, SOAR, rise))
    const [homeX, homeZ] = [center[0] - point.x, center[1] - point.z]
    const toHome = shortestTurn(heading, headingOf(homeX, homeZ))
    const homing = clamp(toHome, -1, 1) * Math.min(Math.max(BEND.usual, 4 / radius), BEND.most)
    const wanted = lerp(
      noise(flown / SWELL.bend, 0) * BEND.usual,
      homing,
      smoothstep(0.45, 0.8, Math.hypot(homeX, homeZ) / radius),
    )
    const goal = freeStrides(wanted) === PROBE.strides ? wanted : evade()
    bend += clamp(goal - bend, -BEND.change * WANDER_STEP, BEND.change * WANDER_STEP)
    heading += bend * WANDER_STEP
    point.x -= Math.sin(heading) * WANDER_STEP
    point.z -= Math.cos(heading) * WANDER_STEP
  }
}
