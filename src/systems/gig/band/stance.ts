import { Vector3 } from 'three/webgpu'
import { lerp, TAU } from '../../base/math.js'
import { createStream } from '../../base/random.js'
import type { Seed } from '../../world/world.js'
import type { Beat } from '../beat.js'
import type { Poser } from './poser.js'

/** How one kind of player moves in a chorus. Lengths are in legs, and angles in radians. */
export interface Manner {
  /** Each foot: out from under its hip, and the left one forward as the right one is back. */
  apart: number
  stagger: number
  /** The knees' dip on each beat, and the hips' sway over a bar. */
  dip: number
  sway: number
  /** The trunk: its turn and its rocking over some bars, and how far it leans forward between those. */
  turn: number
  rock: number
  lean: number
  /** How far to the left the trunk is held, which shows the audience the face of a guitar. */
  aside: number
}

/** The share of a chorus's movement that is left at no energy. */
const QUIETEST = 0.18
/** The share of its length that a standing leg is stretched to. */
const STRAIGHT = 0.992
/** Radians: the toes turned out, and a foot's tap. */
const SPLAY = 0.22
const TAP = 0.3
/** Seconds of one breath, and of shifting from foot to foot and back between songs. */
const BREATH = 3.7
const SHIFT = 9

/** From 0 at rest to 1 in a chorus: how much a player moves. */
export const vigourOf = ({ engaged, energy }: Beat): number => engaged * lerp(QUIETEST, 1, energy ** 1.6)

/** Stands a player on both feet, and moves their legs and trunk to the beat. */
export class Stance {
  /** Radians: the chest's attitude as last posed, less its `aside`, for the head to start from. */
  yaw = 0
  roll = 0
  /** From 0 to 1: where this player is in the slow cycles, so that no two move together. */
  readonly phase: number
  readonly #gusto: number
  readonly #hips = new Vector3()
  readonly #left = new Vector3()
  readonly #right = new Vector3()

  constructor(
    seed: Seed,
    private readonly manner: Manner,
  ) {
    const random = createStream(seed, 'stance')
    this.phase = random.next()
    this.#gusto = random.range(0.8, 1.15)
  }

  /** @param time The world's, in seconds. It keeps a player alive while the beat stands still. */
  stand(poser: Poser, beat: Beat, time: number): void {
    const { manner, phase } = this
    const { leg, hip, ankle } = poser.body
    const { beats, engaged } = beat
    const vigour = vigourOf(beat) * this.#gusto
    const pulse = Math.cos(TAU * (beats - 0.08))
    const idle = (1 - engaged) * Math.sin(TAU * (time / SHIFT + phase))
    const side = vigour * Math.sin((Math.PI / 2) * (beats + Math.floor(4 * phase) + 0.5)) + 0.5 * idle
    const turn = manner.turn * (vigour * Math.sin(TAU * (beats / 16 + phase)) + 0.4 * idle)
    const rock = manner.rock * vigour * Math.sin(TAU * (beats / 8 + 2 * phase))
    const breath = 0.012 * Math.sin(TAU * (time / BREATH + phase))

    const across = hip.x + manner.apart * leg
    const left = this.#left.set(-across, 0, ankle.z - manner.stagger * leg)
    const right = this.#right.set(across, 0, ankle.z + manner.stagger * leg)
    const hips = this.#hips.set(manner.sway * leg * side, 0, hip.z)
    const roll = 0.05 * side
    // The height at which the further foot is still flat on the floor, whichever that is.
    const stretch = Math.hypot(manner.apart * leg + Math.abs(hips.x), manner.stagger * leg + Math.abs(ankle.z - hip.z))
    const tallest = ankle.y + Math.sqrt((STRAIGHT * leg) ** 2 - stretch ** 2) - Math.abs(roll) * hip.x
    hips.y = Math.min(tallest, hip.y) - manner.dip * leg * vigour * (0.55 + 0.45 * pulse)

    const lean = manner.lean * engaged + rock
    this.yaw = 1.2 * turn
    this.roll = -0.6 * roll
    poser.hips(hips, 0.6 * lean, turn + manner.aside, roll)
    poser.spine(lean + 0.03 * vigour * pulse + breath, this.yaw + manner.aside, this.roll)
    poser.foot('left', left, SPLAY, TAP * engaged * lerp(0.5, 1, beat.energy) * Math.abs(Math.sin(Math.PI * beats)))
    poser.foot('right', right, -SPLAY)
  }
}
