import { CatmullRomCurve3, Vector3, type Vector3Like } from 'three/webgpu'
import { clamp, lerp, smoothstep } from '../../base/math.js'
import type { Spot } from '../../plan/plan.js'
import type { Scope } from '../../world/scope.js'
import { Clearance } from '../../ground/clearance.js'
import { splineRoute } from '../flight/route.js'
import { Track } from '../flight/track.js'
import { roomAt, underLintel } from './indoors.js'
import { endsOf, USUAL_SHOT, type Shot } from './shot.js'

/** Metres over the way, and kept from what stands in it outdoors. */
const EYE = 1.7
const MARGIN = 0.3
/** It looks ahead by so many seconds of travel, and by at least so many metres. */
const LOOK = { seconds: 2.5, least: 5.5 } as const
/** The share of its move that is eased. The rest is even, so that a cut finds it moving. */
const EASED = 0.65
/** Seconds in which it comes to rest after its time. */
const COASTING = 0.6
/** How many pieces a way is measured in, and a move is laid out in. */
const PIECES = { way: 400, move: 80 } as const
/** Metres before and after a point over which the ground is evened out. */
const EVENING = [-4, -2, 0, 2, 4] as const

/** A line to travel along, in metres from its start. Past either end it runs straight on. */
class Way {
  readonly length: number
  readonly #points: Vector3[]

  constructor(corners: readonly Spot[]) {
    const curve = new CatmullRomCurve3(corners.map(([x, z]) => new Vector3(x, 0, z)))
    curve.arcLengthDivisions = 4 * PIECES.way
    this.length = curve.getLength()
    this.#points = curve.getSpacedPoints(PIECES.way)
  }

  at(metres: number, point: Vector3): Vector3 {
    const place = (metres / this.length) * PIECES.way
    const piece = clamp(Math.floor(place), 0, PIECES.way - 1)
    return point.lerpVectors(this.#points[piece], this.#points[piece + 1], place - piece)
  }

  /** Metres along it to where it is nearest to a point. */
  nearest({ x, z }: Vector3Like): number {
    const gaps = this.#points.map((point) => Math.hypot(point.x - x, point.z - z))
    return (gaps.indexOf(Math.min(...gaps)) / PIECES.way) * this.length
  }
}

/** Where the camera goes in a shot that travels along its subject's way. It is settled once, as the shot starts. */
export class Approach {
  readonly duration: number
  readonly #way: Way
  readonly #track: Track
  /** Metres along the way at which it starts and ends, and that it looks ahead by. */
  readonly #from: number
  readonly #to: number
  readonly #look: number
  readonly #ahead = new Vector3()

  /** @param short Metres by which a way that makes straight for its subject stops short of it. */
  constructor(shot: Shot, corners: readonly Spot[], subject: Vector3, scope: Scope, short = 0) {
    // A way that leads into a room keeps to its floor, and does not go over its building.
    const room = corners.map(([x, z]) => roomAt(scope, new Vector3(x, subject.y, z))).find(Boolean)
    const way = (this.#way = new Way(corners))
    const passes = way.nearest(subject) + short
    const [far, near] = endsOf(shot.distance, [passes, short])
    const [low, high] = endsOf(shot.height, [EYE, EYE])
    this.duration = shot.duration ?? USUAL_SHOT.duration
    this.#from = passes - far
    // A track needs a length.
    this.#to = passes - (far === near ? near - 0.01 : near)
    this.#look = Math.max((Math.abs(far - near) / this.duration) * LOOK.seconds, LOOK.least)

    const point = new Vector3()
    const floorAt = (metres: number): number => {
      const { x, z } = way.at(metres, point)
      return room ? room.frame.y : scope.ground.heightAt(x, z) || 0
    }
    const points = Array.from({ length: PIECES.move + 1 }, (_, i) => {
      const metres = lerp(this.#from, this.#to, i / PIECES.move)
      const floor = EVENING.reduce<number>((sum, by) => sum + floorAt(metres + by), 0) / EVENING.length
      const height = lerp(low, high, smoothstep(0, PIECES.move, i))
      way.at(metres, point)
      return point.setY(floor + (room ? underLintel(room, point, height) : height)).toArray()
    })
    this.#track = new Track(splineRoute(points, false), new Clearance(scope), room ? 0 : MARGIN)
  }

  /** Writes where the camera is some seconds in. Returns what it looks at: the way ahead, and as that runs out, the subject. */
  place(seconds: number, subject: Vector3, position: Vector3): Vector3 {
    const { duration } = this
    const late = Math.max(seconds - duration, 0)
    const even = (clamp(seconds, 0, duration) + COASTING * (1 - Math.exp(-late / COASTING))) / duration
    const share = lerp(even, smoothstep(0, duration, seconds), EASED)
    const metres = lerp(this.#from, this.#to, share) + this.#look
    const past = smoothstep(0, this.#look * 0.8, metres - this.#way.length)
    this.#track.at(share * this.#track.route.count, position)
    return this.#way.at(metres, this.#ahead).setY(position.y).lerp(subject, past)
  }
}
