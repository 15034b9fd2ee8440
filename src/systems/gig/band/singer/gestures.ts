import { Vector3, type Matrix4 } from 'three/webgpu'
import { lerp, smoothstep, TAU } from '../../../base/math.js'
import type { Beat } from '../../beat.js'
import { HandPose } from '../handPose.js'
import type { Physique } from '../physique.js'
import type { Poser } from '../poser.js'
import { MIC, POLE, type Stand } from './microphone.js'

/** Radians that a palm is turned from facing straight across the microphone, and across the pole. */
const UNDER = -0.15
const ROUND = 0.75
/** In arms below the shoulder: where the left hand likes to hold the pole. */
const LOW_HOLD = 0.3
/** Beats in which a chorus's gestures come round again. */
const CYCLE = 16

/** A singer's hands. The right holds the microphone. The left holds the pole in a verse, and works the room in a chorus. */
export class Gestures {
  readonly #right = new HandPose('right')
  readonly #left = new HandPose('left')
  readonly #free = new HandPose('left')
  readonly #other = new HandPose('left')
  readonly #grip: Vector3
  readonly #heights: { left: number; right: number }

  /** @param handle The radius of the microphone where it is held. */
  constructor(
    body: Physique,
    private readonly stand: Stand,
    private readonly handle: number,
    private readonly phase: number,
  ) {
    const right = stand.top.y - 0.3 * body.hand
    const under = (stand.reached ? stand.top.y : right) - 0.7 * body.hand - body.palm.out
    this.#grip = stand.tip.clone().addScaledVector(stand.axis, -MIC.grip)
    this.#heights = { right, left: Math.min(body.shoulder.y - LOW_HOLD * body.arm, under) }
  }

  /** @param tipped From the upright stand to where it is now. */
  make(poser: Poser, beat: Beat, tipped: Matrix4, ceiling: number): void {
    const { beats, engaged, energy, cheer } = beat
    const right = this.stand.reached ? this.#onMicrophone() : this.#onPole(this.#right)
    right.carry(tipped).apply(poser)

    const left = this.#onPole(this.#left).carry(tipped)
    const raised = smoothstep(-0.25, 0.25, Math.sin(TAU * (beats / CYCLE + this.phase)))
    const free = this.#offering(poser, beats).blend(this.#other.aloft(poser, beats, ceiling), raised)
    left.blend(free, smoothstep(0.55, 1, energy))
    left.blend(this.#hanging(poser), 1 - engaged)
    left.blend(this.#waving(poser, beats, ceiling), smoothstep(0, 0.9, cheer)).apply(poser)
  }

  #onMicrophone(): HandPose {
    const hand = this.#right
    const { axis } = this.stand
    hand.facing.set(-Math.cos(UNDER), Math.sin(UNDER) * axis.z, -Math.sin(UNDER) * axis.y)
    hand.fingers.crossVectors(hand.facing, axis).addScaledVector(axis, 0.45)
    hand.point.copy(this.#grip).addScaledVector(hand.facing, -this.handle)
    hand.elbow.set(0.55, -1, 0)
    return hand.close(0.9, 0.5, 0.85)
  }

  #onPole(hand: HandPose): HandPose {
    const { sign } = hand
    hand.facing.set(-sign * Math.cos(ROUND), 0, Math.sin(ROUND))
    hand.fingers.set(-sign * Math.sin(ROUND), 0.3, -Math.cos(ROUND))
    hand.point.copy(this.stand.foot).setY(this.#heights[hand.side]).addScaledVector(hand.facing, -POLE)
    hand.elbow.set(sign * 0.7, -1, 0.2)
    return hand.close(0.98, 0.7, 0.92)
  }

  /** An open hand that sweeps across the audience. */
  #offering(poser: Poser, beats: number): HandPose {
    const sweep = 0.5 + 0.5 * Math.sin((TAU * beats) / 8)
    const lift = 0.04 * Math.cos(TAU * beats)
    const hand = this.#free.fromShoulder(poser, lerp(0.35, 0.75, sweep), lift - 0.15, lerp(0.9, 0.65, sweep))
    hand.fingers.set(lerp(-0.4, -0.9, sweep), 0.25, -0.8)
    hand.facing.set(0.5, 1, -0.1)
    hand.elbow.set(-0.3, -1, 0.2)
    return hand.close(0.18, 0, 0.08)
  }

  #hanging(poser: Poser): HandPose {
    const hand = this.#other.fromShoulder(poser, 0.27, -1.06, 0.12)
    hand.fingers.set(-0.1, -1, -0.35)
    hand.facing.set(1, 0, 0.2)
    hand.elbow.set(-0.4, -0.3, 1)
    return hand.close(0.3, 0.2, 0.2)
  }

  #waving(poser: Poser, beats: number, ceiling: number): HandPose {
    const hand = this.#other.aloft(poser, 0.5, ceiling)
    const wave = Math.sin(Math.PI * beats)
    hand.point.x -= 0.12 * poser.body.arm * (1 + wave)
    hand.fingers.set(-0.2 - 0.35 * wave, 1, -0.5)
    hand.facing.set(0.5, 0, -1)
    return hand.close(0.05, 0)
  }
}
