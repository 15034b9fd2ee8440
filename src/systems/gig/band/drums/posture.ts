import { Vector3 } from 'three/webgpu'
import { lerp, TAU } from '../../../base/math.js'
import type { Side } from '../../../rig/humanoid.js'
import type { Beat } from '../../beat.js'
import type { Poser } from '../poser.js'
import { heelOf, releaseOf, slopeOf } from './footwork.js'
import { STICK } from './kitShape.js'
import { LEAN, soleOf, type KitLayout } from './layout.js'
import { aimOf, type Hold } from './strokes.js'

/** Shares of the lean that the pelvis and the chest take, and the share that is left at rest. */
const BEND = { hips: 0.8, chest: 1.15, rest: 0.7 } as const
/** Radians in a chorus: the trunk's pulse, its sway and the head's nod. */
const GROOVE = { pulse: 0.035, sway: 0.05, nod: 0.15 } as const
/** Radians that the chest turns for each metre that the hands have gone to one side. */
const FOLLOW = 0.9
/** Radians: between a stick and the fingers, and by which the thumb is rolled up from a palm that faces down. */
const GRIP = { across: 1.05, roll: 0.4 } as const
/** Metres between a sole and its board, since a shoe bends as the foot does. */
const TREAD = 0.004
const CURL = { fingers: 0.92, thumb: 0.55, index: 0.8 } as const

/** Seats a drummer, and puts their hands round the sticks. */
export class Posture {
  readonly #point = new Vector3()
  readonly #aim = new Vector3()
  readonly #out = new Vector3()
  readonly #facing = new Vector3()
  readonly #fingers = new Vector3()
  readonly #elbow = new Vector3()

  /** @param style From 0 to 1: how much they throw their head about. */
  constructor(private readonly style: number) {}

  /** @param hands Metres to the right that the middle of the two hands is. */
  sit(poser: Poser, layout: KitLayout, beat: Beat, hands: number): void {
    const { head, rightUpperLeg: hip } = poser.body.joints
    const { beats, engaged, energy } = beat
    const stoop = Math.atan2(hip!.z - head!.z, head!.y - hip!.y)
    const vigour = engaged * lerp(0.15, 1, energy ** 1.5)
    const lean = LEAN * lerp(BEND.rest, 1, engaged) - stoop
    const sway = GROOVE.sway * vigour * Math.sin((Math.PI / 2) * beats)
    const yaw = -FOLLOW * hands
    const pulse = GROOVE.pulse * vigour * Math.cos(TAU * (beats - 0.05))
    poser.hips(this.#point.set(0, layout.hips, 0), BEND.hips * lean)
    poser.spine(BEND.chest * lean + pulse, yaw, sway)
    const nod = GROOVE.nod * lerp(0.6, 1.2, this.style) * vigour * Math.cos(TAU * (beats - 0.12))
    const glance = 0.2 * Math.sin((TAU * beats) / 16 + TAU * this.style)
    poser.head(0.07 * engaged + nod - 0.15 * beat.cheer, yaw + glance, -1.4 * sway)
    this.#tread(poser, layout, beat, 'left')
    this.#tread(poser, layout, beat, 'right')
  }

  /** Closes a hand on a stick. If the arm falls short, the hold is moved to where the hand is. */
  grasp(poser: Poser, side: Side, hold: Hold): void {
    const sign = side === 'right' ? 1 : -1
    const aim = aimOf(hold, this.#aim)
    const level = this.#point.set(sign * Math.cos(hold.yaw), 0, -sign * Math.sin(hold.yaw))
    const down = this.#facing.crossVectors(aim, level).multiplyScalar(sign)
    const out = this.#out.copy(level).multiplyScalar(Math.cos(GRIP.roll)).addScaledVector(down, Math.sin(GRIP.roll))
    const facing = down.multiplyScalar(Math.cos(GRIP.roll)).addScaledVector(level, -Math.sin(GRIP.roll))
    const fingers = this.#fingers
      .copy(aim)
      .multiplyScalar(Math.cos(GRIP.across))
      .addScaledVector(out, Math.sin(GRIP.across))
    const palm = this.#point.copy(hold.grip).addScaledVector(facing, -STICK.radius)
    poser.palm(side, palm, fingers, facing, this.#elbow.set(sign * 0.6, -0.8, 0.35))
    poser.curl(side, CURL.fingers, CURL.thumb, CURL.index)
    poser.palmAt(side, hold.grip).addScaledVector(facing, STICK.radius)
  }

  /** The toe stays on the board, and the heel lifts about it. */
  #tread(poser: Poser, { pedals }: KitLayout, beat: Beat, side: Side): void {
    const { hinge, heading } = pedals[side]
    const { ball } = poser.body
    const { heel, toe } = soleOf(poser.body)
    const slope = slopeOf(releaseOf(beat, side))
    const tilt = slope - heelOf(beat, side)
    // From the toe back to what `foot` turns about, and from there to under the ankle.
    const pivot = tilt > 0 ? -heel : ball
    const ahead = (heel + toe) * Math.cos(slope) - (toe - pivot) * Math.cos(tilt) - pivot
    const up = TREAD + (heel + toe) * Math.sin(slope) - (toe - pivot) * Math.sin(tilt)
    const point = this.#point.set(-Math.sin(heading) * ahead, up, -Math.cos(heading) * ahead).add(hinge)
    poser.foot(side, point, heading, tilt)
  }
}
