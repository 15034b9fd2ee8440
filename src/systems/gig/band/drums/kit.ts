import { Quaternion, Vector3, type Bone } from 'three/webgpu'
import { smoothstep } from '../../../base/math.js'
import type { MovingProps } from '../../../props/movingProps.js'
import type { Side } from '../../../rig/humanoid.js'
import type { Beat } from '../../beat.js'
import { releaseOf, slopeOf } from './footwork.js'
import { beaterOf, PARTS, type Part } from './kitShape.js'
import type { KitLayout } from './layout.js'
import { sinceStruck } from './pattern.js'
import type { Hold } from './strokes.js'

const UP = /* @__PURE__ */ new Vector3(0, 1, 0)
/** Radians at the most, radians of its cycle in a beat, and the beats in which it dies away. */
const ROCKING = [
  { piece: 'hat', side: 'left', angle: 0.03, rate: 19, lasts: 0.5 },
  { piece: 'crash', side: 'left', angle: 0.26, rate: 6.5, lasts: 6 },
  { piece: 'ride', side: 'right', angle: 0.17, rate: 5.5, lasts: 4 },
] as const
/** Radians that the beater swings back, and metres of a full-sized kit that the hi-hat opens. */
const SWING = 0.95
const OPEN = 0.025

/** A kit and two sticks in one draw, and how they move. */
export class Kit {
  readonly parts: Record<Part, Bone>
  readonly #pedals: Record<Side, Bone>
  readonly #sticks: Record<Side, Bone>
  readonly #strike: number
  readonly #axis = new Vector3()
  readonly #rock = new Quaternion()

  constructor(
    props: MovingProps,
    private readonly layout: KitLayout,
  ) {
    const named = PARTS.map((name, i) => [name, Object.assign(props.parts[i], { name })])
    const parts = (this.parts = Object.fromEntries(named) as Record<Part, Bone>)
    const { axle, strike } = beaterOf(layout)
    this.#strike = strike
    this.#pedals = { left: parts.leftPedal, right: parts.rightPedal }
    this.#sticks = { left: parts.leftStick, right: parts.rightStick }
    parts.beater.position.copy(axle)
    for (const side of ['left', 'right'] as const) this.#pedals[side].position.copy(layout.pedals[side].hinge)
    for (const { piece } of ROCKING) parts[piece].position.copy(layout.pieces[piece].centre)
    this.vacate()
  }

  /** Leaves only the sticks, and the stool if it is wanted, for a kit of the user's. */
  strip(stool: boolean): void {
    for (const name of PARTS)
      if (!name.endsWith('Stick') && !(stool && name === 'stool')) this.parts[name].scale.setScalar(0)
  }

  play(beat: Beat): void {
    for (let i = 0; i < ROCKING.length; i++) {
      const { piece, side, angle, rate, lasts } = ROCKING[i]
      const age = Math.min(sinceStruck(beat, side, piece), lasts)
      // A song's last crash rings on. Where the audio has only paused, the beat stands still, and a cymbal must not.
      const live = beat.section === 'rest' ? Number(piece !== 'hat') : beat.engaged
      this.#tilt(piece, live * angle * Math.sin(rate * age) * smoothstep(lasts, 0, age) ** 2)
    }
    this.#press(releaseOf(beat, 'left'), releaseOf(beat, 'right'))
  }

  hold(side: Side, { grip, yaw, pitch }: Hold): void {
    const stick = this.#sticks[side]
    stick.position.copy(grip)
    stick.rotation.set(pitch, yaw, 0, 'YXZ')
    stick.scale.setScalar(1)
  }

  /** The drummer has gone, and taken the sticks. */
  vacate(): void {
    for (let i = 0; i < ROCKING.length; i++) this.#tilt(ROCKING[i].piece, 0)
    this.#press(1, 1)
    this.#sticks.left.scale.setScalar(0)
    this.#sticks.right.scale.setScalar(0)
  }

  /** Dips the edge that is toward the drummer. */
  #tilt(piece: (typeof ROCKING)[number]['piece'], angle: number): void {
    const { centre, normal } = this.layout.pieces[piece]
    this.#rock.setFromAxisAngle(this.#axis.set(-centre.z, 0, centre.x).normalize(), angle)
    this.parts[piece].quaternion.setFromUnitVectors(UP, normal).premultiply(this.#rock)
  }

  #press(left: number, right: number): void {
    const { pedals, pieces, scale } = this.layout
    this.#pedals.left.rotation.set(slopeOf(left), pedals.left.heading, 0, 'YXZ')
    this.#pedals.right.rotation.set(slopeOf(right), pedals.right.heading, 0, 'YXZ')
    this.parts.hat.position.y = pieces.hat.centre.y + left * OPEN * scale
    this.parts.beater.rotation.x = right * SWING - this.#strike
  }
}
