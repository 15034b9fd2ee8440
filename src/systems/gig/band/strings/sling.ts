import { Euler, Matrix4, Quaternion, Vector3 } from 'three/webgpu'
import { clamp, lerp } from '../../../base/math.js'
import type { Physique } from '../physique.js'
import type { Fretboard } from './fretboard.js'

/** How an instrument hangs on one player at rest. */
export interface Sling {
  /** From the fretboard's space to the player's, with its size. */
  matrix: Matrix4
  scale: number
  /** Along the fretboard: the lowest and the highest place that the middle of the left hand takes. */
  far: number
  near: number
  /** Metres that the right elbow must be before the strings, for the forearm to clear the body's edge. */
  elbow: number
}

/** Metres from breastbone to fingertip that a full-sized instrument suits. */
const FULL_SPAN = 0.83
const SCALE = { least: 0.5, most: 1.06 } as const
/** The share of an arm's length that a wrist may be from its shoulder, which leaves some for the groove. */
const STRETCH = 0.9
/** Metres kept between the player and the back of the body, and behind the neck for a hand. */
const GAP = { body: 0.012, neck: 0.07 } as const
/** What is tried, the liked one first. Shares of the way from hip to shoulder, and of the shoulder's distance out. */
const HEIGHTS = [0.14, 0.22, 0.32, 0.45, 0.6, 0.75]
const SIDES = [0.42, 0.85, 1.3]
/** Radians that the neck points forward. */
const SWINGS = [0.4, 0.2, 0.6]
/** Radians that the face tips up. */
const TIP = 0.12
/** Metres that an elbow may be nearer to the face than its sleeve is thick, since it is beyond the edge. */
const ELBOW_EASE = 0.022
/** The share of its furthest swing that an elbow is counted on for. */
const ELBOW_SWING = 0.7
/** What a metre out of reach costs, beside a metre moved from the liked place. */
const SHORTFALL = 12
/** Metres: the most that a cramped elbow counts for, since reaching matters more. */
const CRAMPED = 0.04

/**
 * Hangs an instrument against the player, where both hands reach it.
 * @param skin Points on the player, in every pose that it must clear.
 * @param tilt Radians that the neck points up.
 */
export function slingOn(body: Physique, skin: readonly Vector3[], board: Fretboard, tilt: number): Sling {
  const { shoulder, hip, arm } = body
  const scale = clamp((shoulder.x + arm + body.hand) / FULL_SPAN, SCALE.least, SCALE.most)
  const reach = STRETCH * arm
  const near = board.joint + (0.3 * body.hand + 0.02) / scale
  const elbow = body.sleeve - ELBOW_EASE
  const front = skin.filter(({ y, z }) => z < hip.z + 0.05 && y > hip.y - 0.35)
  let best = { cost: Infinity, sling: null as Sling | null }
  let liked: Vector3 | undefined

  for (const height of HEIGHTS)
    for (const side of SIDES)
      for (const swing of SWINGS) {
        const pick = new Vector3(side * shoulder.x, lerp(hip.y, shoulder.y, height), hip.z)
        const turn = new Quaternion().setFromEuler(new Euler(-TIP, Math.PI - swing, tilt, 'YXZ'))
        const matrix = new Matrix4().compose(pick, turn, new Vector3(scale, scale, scale))
        matrix.multiply(new Matrix4().makeTranslation(-board.pick, 0, 0))
        matrix.multiply(new Matrix4().makeTranslation(0, 0, standOff(front, matrix, board, scale)))

        const hand = body.palm.along / scale
        const over = (sign: number, x: number, y: number, z: number): number =>
          new Vector3(x, y, z).applyMatrix4(matrix).distanceTo(shoulder.clone().setX(sign * shoulder.x)) - reach
        const fretting = (x: number): number => over(-1, x, -board.neck - 0.8 * hand, -0.7 * hand)
        let far = Math.max(board.nut - 0.07, near)
        while (far > near + 0.1 && fretting(far) > 0) far -= 0.01
        const wrist = new Vector3(board.pick - 0.8 * hand, 0.3 * hand, hand)
        const cramped = elbow - elbowRoom(body, wrist, matrix, scale)
        const short = [over(1, wrist.x, wrist.y, wrist.z), fretting(far), fretting(near)]
        liked ??= pick
        const cost =
          pick.distanceTo(liked) +
          0.2 * Math.abs(swing - SWINGS[0]) +
          SHORTFALL * (Math.max(...short, 0) + clamp(cramped, 0, CRAMPED))
        if (cost < best.cost) best = { cost, sling: { matrix, scale, far, near, elbow } }
        if (cost === 0) return best.sling!
      }
  return best.sling!
}

/** Metres that the right elbow can come before the strings, with the wrist at a point in the fretboard's space. */
function elbowRoom({ shoulder, upperArm, forearm }: Physique, wrist: Vector3, matrix: Matrix4, scale: number): number {
  const from = shoulder.clone().applyMatrix4(matrix.clone().invert()).multiplyScalar(scale)
  const line = wrist.clone().multiplyScalar(scale).sub(from)
  const distance = line.length()
  const along = (upperArm ** 2 - forearm ** 2 + distance ** 2) / (2 * distance)
  const out = Math.sqrt(Math.max(upperArm ** 2 - along ** 2, 0))
  const slant = line.z / distance
  return from.z + along * slant + ELBOW_SWING * out * Math.sqrt(1 - slant ** 2)
}

/** How far along its own Z an instrument must come for all of the player to be behind it. */
function standOff(skin: readonly Vector3[], matrix: Matrix4, board: Fretboard, scale: number): number {
  const toBoard = matrix.clone().invert()
  const point = new Vector3()
  const [horn, end] = [Math.max(board.button[0], board.joint) + 0.02, board.nut + 0.2]
  let most = 0
  for (const corner of skin) {
    const { x, y, z } = point.copy(corner).applyMatrix4(toBoard)
    if (x < board.tail - 0.1 || x > end) continue
    if (x < horn && Math.abs(y) < board.side + 0.02) most = Math.max(most, z + board.back + GAP.body / scale)
    else if (Math.abs(y) < board.neck + 0.06) most = Math.max(most, z + GAP.neck)
  }
  return most
}
