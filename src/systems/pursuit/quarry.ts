import { Euler, Quaternion, Vector3 } from 'three/webgpu'
import { clamp, headingOf, shortestTurn } from '../base/math.js'
import type { Stage } from '../stage/stage.js'
import { locateFocus } from '../stage/steppedFocus.js'
import { FIXED_STEP } from '../world/clock.js'
import { distanceToRoom, type Room } from '../world/room.js'

/**
 * The shares of its error by which the estimates of place and of velocity are mended in a step. They hide a camera
 * that moves by frames.
 */
const GAIN = { place: 0.25, velocity: 0.03 } as const
/** Metres from where it was expected that count as a jump: at any time, and in the steps just after a cut. */
const JUMP = { any: 40, cut: 5, steps: 15 } as const
/** The share of the way to its gaze that the frame turns in a step: behind a camera, and round someone on foot. */
const TURNING = { camera: 0.12, afoot: 0.025 } as const
/** Radians that the frame tilts at most. */
const MOST_PITCH = 0.6
/** The share of a player's height at which the frame stands. */
const EYE = 0.95

/** What is chased, by fixed step, and the frame that the action is staged in: right, up and ahead of its gaze. */
export class Quarry {
  readonly position = new Vector3()
  readonly velocity = new Vector3()
  readonly frame = new Quaternion()
  heading = 0
  pitch = 0
  afoot = false
  indoors = false
  readonly #inverse = new Quaternion()
  readonly #angles = new Euler(0, 0, 0, 'YXZ')
  readonly #seen = new Vector3()
  readonly #gaze = new Vector3()
  #known = false
  #sinceCut = Infinity

  constructor(private readonly stage: Stage) {}

  noteCut(): void {
    this.#sinceCut = 0
  }

  /** Has the next step count as a jump. */
  lose(): void {
    this.#known = false
  }

  /** Returns whether it has jumped. */
  step(): boolean {
    const { position, velocity } = this
    const seen = this.#seen
    const gaze = this.#gaze
    this.#observe()
    position.addScaledVector(velocity, FIXED_STEP)
    const jumped = !this.#known || seen.distanceTo(position) > (this.#sinceCut++ < JUMP.steps ? JUMP.cut : JUMP.any)
    this.#known = true
    if (jumped) {
      position.copy(seen)
      velocity.setScalar(0)
    }
    const error = seen.sub(position)
    position.addScaledVector(error, GAIN.place)
    velocity.addScaledVector(error, GAIN.velocity / FIXED_STEP)

    const share = jumped ? 1 : this.afoot ? TURNING.afoot : TURNING.camera
    this.heading += shortestTurn(this.heading, headingOf(gaze.x, gaze.z)) * share
    this.pitch += (clamp(Math.asin(clamp(gaze.y, -1, 1)), -MOST_PITCH, MOST_PITCH) - this.pitch) * share
    this.#inverse.copy(this.frame.setFromEuler(this.#angles.set(this.pitch, this.heading, 0))).invert()
    this.indoors = false
    if (this.stage.shown.rooms.size > 0) this.stage.shown.rooms.forEach(this.#tryRoom)
    return jumped
  }

  /** Turns a point of the frame, in which −Z is ahead, into one of the world. */
  toWorld(point: Vector3): Vector3 {
    return point.applyQuaternion(this.frame).add(this.position)
  }

  toFrame(point: Vector3): Vector3 {
    return point.sub(this.position).applyQuaternion(this.#inverse)
  }

  #observe(): void {
    const { stage } = this
    const { players, flown, focus } = stage.shown
    const targeted = focus.locateTarget(this.#seen)
    const player = targeted ? undefined : players[0]
    this.afoot = player !== undefined
    if (player) {
      this.#seen.copy(player.stepped).y += player.height * EYE
      return void this.#gaze.set(-Math.sin(player.heading), 0, -Math.cos(player.heading))
    }
    locateFocus(stage, this.#seen)
    if (flown.by?.stepping) this.#gaze.copy(flown.forward)
    else if (!Number.isFinite(stage.camera.getWorldDirection(this.#gaze).lengthSq()))
      this.#gaze.copy(stage.view.forward)
  }

  readonly #tryRoom = (room: Room): void => {
    this.indoors ||= distanceToRoom(room, this.position) === 0
  }
}
