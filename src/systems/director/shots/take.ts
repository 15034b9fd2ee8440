import { Vector3, type Camera, type PerspectiveCamera } from 'three/webgpu'
import { headingOf, lerp, shortestTurn, smoothstep } from '../../base/math.js'
import { locatePoint, type Point } from '../../base/objectRef.js'
import { Sightline } from '../../ground/sightline.js'
import type { Landmark } from '../../world/airspace.js'
import type { Room } from '../../world/room.js'
import type { Scope } from '../../world/scope.js'
import { Clearance } from '../../ground/clearance.js'
import { spreadOf } from '../overlay.js'
import { type Pose } from '../pose.js'
import { Approach } from './approach.js'
import { keepInside, roomAt } from './indoors.js'
import { Setup, type StandingShot } from './setup.js'
import { endsOf, type Shot } from './shot.js'

/** What a shot is of. */
export interface Subject {
  readonly point: Point
  /** Metres over that point to look at, and round it to take in. */
  readonly rise: number
  readonly size: number
  /** The bearing that it is best seen from, if it has one. */
  readonly front?: number
  /** Where it looks best in the picture. */
  readonly offset?: Shot['offset']
  readonly way?: Landmark['way']
  readonly byNameOnly?: boolean
}

/** How much room is left round a subject. */
const HEADROOM = 1.15
const THIRD = [-0.33, 0] as const
const MIDDLE = [0, 0] as const
/** Seconds by which a follow shot swings in behind, and the metres a second under which its subject counts as standing. */
const FOLLOW = { lag: 0.7, standing: 0.5, clearance: 0.3 } as const
/** How many times as far as it ends an approach starts, if its subject has no way. */
const RUN_IN = 5
const UP = /* @__PURE__ */ new Vector3(0, 1, 0)

/** One shot as it plays. */
export class Take {
  readonly #move: Setup | Approach
  readonly #room: Room | undefined
  /** Where the subject was when it was last noted, and when the shot began. */
  readonly #noted = new Vector3()
  readonly #first = new Vector3()
  readonly #now = new Vector3()
  readonly #offset = new Vector3()
  readonly #sight: Sightline
  /** The radians about Y that a follow shot's subject is taken to be going. */
  #course = 0

  /** @param from Where the camera is. */
  constructor(
    private readonly shot: Shot,
    private readonly subject: Subject,
    private readonly scope: Scope,
    camera: Camera,
    from: Pose,
  ) {
    const follows = shot.kind === 'follow'
    this.#noted.copy(from.position).add(this.#offset.set(0, 0, -10).applyQuaternion(from.quaternion))
    const first = this.#first.copy(this.#noted.copy(this.#locate()))
    const side = Math.atan2(from.position.x - first.x, from.position.z - first.z)
    const fit = (HEADROOM * (shot.size ?? subject.size)) / (spreadOf(camera) * this.#widen(camera))
    const front = subject.front ?? side
    this.#sight = new Sightline(scope, FOLLOW.clearance)
    if (shot.kind === 'approach') {
      const [bearing] = endsOf(shot.bearing, [front, front])
      const out = (metres: number): [number, number] => [
        first.x + Math.sin(bearing) * metres,
        first.z + Math.cos(bearing) * metres,
      ]
      this.#move = subject.way
        ? new Approach(shot, subject.way, first, scope)
        : new Approach(shot, [out(RUN_IN * fit), out(fit)], first, scope, fit)
      return
    }
    this.#move = new Setup(shot as StandingShot, fit, follows ? 0 : front)
    if (follows) this.#course = side
    else if (!(this.#room = roomAt(scope, first))) this.#move.clear(new Clearance(scope), first)
  }

  get duration(): number {
    return this.#move.duration
  }

  /** Writes its pose some seconds in. It changes nothing, so it may be asked more than once in a frame. */
  pose(pose: Pose, seconds: number, delta: number, camera: Camera): Pose {
    const { kind, offset: [right, up] = this.subject.offset ?? (kind === 'frame' ? THIRD : MIDDLE) } = this.shot
    const { position } = pose
    const target = this.#place(position, seconds, delta)
    position.y = Math.max(
      position.y,
      this.scope.ground.heightAt(position.x, position.z) + FOLLOW.clearance || -Infinity,
    )
    pose.widen = this.#widen(camera)
    pose.reach = 0
    const spread = spreadOf(camera) * pose.widen
    const { x, y, z } = this.#offset.subVectors(target, position)
    const aside = Math.atan(right * spread * ((camera as PerspectiveCamera).aspect ?? 1))
    return pose.face(headingOf(x, z) + aside, Math.atan2(y, Math.sqrt(x * x + z * z)) - Math.atan(up * spread))
  }

  /** Once in each frame, after the last `pose`. */
  note(delta: number): void {
    this.#locate()
    this.#course = this.#courseAfter(delta)
    this.#noted.copy(this.#now)
  }

  /** Writes where the camera is, and returns what it looks at. */
  #place(position: Vector3, seconds: number, delta: number): Vector3 {
    const { kind } = this.shot
    const subject = this.#locate()
    const move = this.#move
    if (move instanceof Approach) return move.place(seconds, subject, position)
    const offset = move.offsetAt(seconds, this.#offset)
    if (kind === 'follow') {
      const length = offset.applyAxisAngle(UP, this.#courseAfter(delta)).length()
      offset.normalize().multiplyScalar(Math.max(this.#sight.clearLength(subject, offset, length), 0.1))
    }
    position.addVectors(kind === 'frame' ? this.#first : subject, offset)
    if (this.#room) keepInside(this.#room, position)
    return subject
  }

  #widen(camera: Camera): number {
    return this.shot.fov === undefined ? 1 : Math.tan((this.shot.fov * Math.PI) / 360) / spreadOf(camera)
  }

  /** A subject that has gone is taken to be where it last was. */
  #locate(): Vector3 {
    const now = this.#now
    return locatePoint(this.subject.point, now) ? now.setY(now.y + this.subject.rise) : now.copy(this.#noted)
  }

  #courseAfter(delta: number): number {
    const x = this.#now.x - this.#noted.x
    const z = this.#now.z - this.#noted.z
    const moving = delta > 0 ? smoothstep(0, FOLLOW.standing, Math.sqrt(x * x + z * z) / delta) : 0
    const turn = shortestTurn(this.#course, headingOf(x, z))
    return lerp(this.#course + turn, this.#course, Math.exp((-delta * moving) / FOLLOW.lag))
  }
}
