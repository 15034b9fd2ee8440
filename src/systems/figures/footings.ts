import { FOOTING } from '../../shaders/figures/layout.js'
import { clamp } from '../base/math.js'
import { contains } from '../base/region.js'
import type { Ground } from '../ground/ground.js'
import type { Stage } from '../stage/stage.js'
import type { Poses } from './poses.js'

/** Metres: how far a figure goes before the ground is asked again, and how far from the camera that is worth it. */
const STALE = 2
const RANGE = 50
/** Metres over which the gradient is taken. */
const REACH = 0.3
/** The most figures that ask in one frame, so that new ground under a throng is no hitch. */
const ASKED_IN_FRAME = 256
/** Level and bare. */
const PLAIN = 128 + 128 * 256

/** The slope and the grass under each figure, for its contact shadow, packed as `FOOTING` says. */
export class Footings {
  readonly packed: Float32Array
  readonly #x: Float32Array
  readonly #z: Float32Array
  #version = -1
  #slot = 0

  constructor(capacity: number) {
    this.packed = new Float32Array(capacity).fill(PLAIN)
    this.#x = new Float32Array(capacity)
    this.#z = new Float32Array(capacity)
  }

  update(poses: Poses, count: number, { world, view, budgeted, repeatable }: Stage): void {
    const { ground } = world.scope
    const eye = view.position
    const version = ground.version + ground.coverVersion
    const lastX = this.#x
    const lastZ = this.#z
    if (version !== this.#version || repeatable) lastX.fill(Infinity)
    if (repeatable) this.packed.fill(PLAIN)
    this.#version = version
    for (let seen = 0, left = budgeted ? ASKED_IN_FRAME : count; seen < count && left > 0; seen++) {
      const slot = (this.#slot = this.#slot + 1 < count ? this.#slot + 1 : 0)
      const x = poses.x[slot]
      const z = poses.z[slot]
      if (!(Math.abs(x - lastX[slot]) + Math.abs(z - lastZ[slot]) > STALE && poses.presence[slot] > 0)) continue
      if (Math.abs(x - eye.x) > RANGE || Math.abs(z - eye.z) > RANGE) continue
      left--
      lastX[slot] = x
      lastZ[slot] = z
      this.packed[slot] = footingAt(ground, x, z)
    }
  }
}

const toByte = (value: number): number => clamp(Math.round(value), 0, 255)

function footingAt(ground: Ground, x: number, z: number): number {
  // Built ground is level between its kerbs, and its grass is too short to hide a shadow.
  if (ground.site?.isMown(x, z)) return PLAIN
  const height = ground.heightAt(x, z)
  const gradientX = (ground.heightAt(x + REACH, z) - height) / REACH || 0
  const gradientZ = (ground.heightAt(x, z + REACH) - height) / REACH || 0
  let grass = 0
  for (const cover of ground.covers)
    if (contains(cover.bounds, x, z)) grass = Math.max(grass, cover.height * (cover.density?.(x, z) ?? 1))
  const slope = toByte(gradientX / FOOTING.gradient + 128) + toByte(gradientZ / FOOTING.gradient + 128) * 256
  return slope + toByte(grass / FOOTING.grass) * 65536
}
