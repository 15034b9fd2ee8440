import { Quaternion, Vector3 } from 'three/webgpu'
import { clamp, smoothstep } from '../base/math.js'
import { Aim } from './aim.js'
import type { Limbs } from './limbs.js'

/** Radians from the chest's front: how far a head turns, and over which it gives up on something behind it. */
const MOST = { yaw: 1.35, pitch: 0.75 } as const
const BEHIND = [2.1, 2.7] as const
/** Seconds in which a head covers most of the way to a new point. */
const LAG = 0.1
/** Radians. */
const ARRIVED = 1e-3
/** Each bone takes this share of the turn that is left. */
const SHARES = [
  { bone: 'chest', share: 0.2 },
  { bone: 'neck', share: 0.4 },
  { bone: 'head', share: 1 },
] as const
const AXES = { right: { x: 1, y: 0, z: 0 }, up: { x: 0, y: 1, z: 0 }, front: { x: 0, y: 0, z: -1 } } as const

/** Turns chest, neck and head toward a point, as far as a person can. */
export class Gaze {
  readonly aim = new Aim()
  #yaw = 0
  #pitch = 0
  #interest = 0
  #following = false
  #turning = false
  readonly #right = new Vector3()
  readonly #up = new Vector3()
  readonly #front = new Vector3()
  readonly #wanted = new Vector3()
  readonly #turn = new Quaternion()
  readonly #part = new Quaternion()

  get moving(): boolean {
    return this.aim.easing || (this.#following && this.#turning)
  }

  apply(limbs: Limbs, seconds: number, vigour: number): void {
    const { aim } = this
    aim.update(seconds)
    const following = this.#following
    this.#following = aim.weight * vigour > 0
    if (!this.#following) return

    const trunk = limbs.has('chest') ? 'chest' : 'hips'
    const right = limbs.direction(trunk, AXES.right, this.#right)
    const up = limbs.direction(trunk, AXES.up, this.#up)
    const front = limbs.direction(trunk, AXES.front, this.#front)
    const line = limbs.position('head', this.#wanted).sub(aim.point).negate().normalize()
    const yaw = Math.atan2(line.dot(right), line.dot(front))
    const ease = following ? 1 - Math.exp(-seconds / LAG) : 1
    const toYaw = clamp(yaw, -MOST.yaw, MOST.yaw) - this.#yaw
    const toPitch = clamp(Math.asin(clamp(line.dot(up), -1, 1)), -MOST.pitch, MOST.pitch) - this.#pitch
    const toInterest = smoothstep(BEHIND[1], BEHIND[0], Math.abs(yaw)) - this.#interest
    this.#yaw += toYaw * ease
    this.#pitch += toPitch * ease
    this.#interest += toInterest * ease
    this.#turning = Math.abs(toYaw) + Math.abs(toPitch) + Math.abs(toInterest) > ARRIVED

    const wanted = line.copy(front).multiplyScalar(Math.cos(this.#yaw)).addScaledVector(right, Math.sin(this.#yaw))
    wanted.multiplyScalar(Math.cos(this.#pitch)).addScaledVector(up, Math.sin(this.#pitch))
    const facing = limbs.direction('head', AXES.front, front)
    wanted.lerp(facing, 1 - aim.weight * vigour * this.#interest).normalize()
    for (const { bone, share } of SHARES) {
      if (!limbs.has(bone)) continue
      this.#turn.setFromUnitVectors(limbs.direction('head', AXES.front, front), wanted)
      limbs.turn(bone, this.#part.identity().slerp(this.#turn, share))
    }
  }
}
