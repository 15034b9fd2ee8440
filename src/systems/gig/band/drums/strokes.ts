import { Vector3 } from 'three/webgpu'
import { clamp, lerp, smoothstep, TAU } from '../../../base/math.js'
import type { Side } from '../../../rig/humanoid.js'
import type { Beat } from '../../beat.js'
import type { Physique } from '../physique.js'
import { STICK } from './kitShape.js'
import { LEAN, type Disc, type KitLayout } from './layout.js'
import { lastHit, lineOf, PIECES, placeIn, type Piece } from './pattern.js'
import { BOW } from './shells.js'

/** A stick: the middle of the fist round it, and the radians by which it points to the left and upward. */
export interface Hold {
  grip: Vector3
  yaw: number
  pitch: number
}

/** Metres from fist to tip for a full-sized kit, and the most that a stick grows to for a short arm. */
const LENGTH = { usual: 0.3, most: 0.46 } as const
/** The share of an arm's length that a stroke may need. */
const STRETCH = 0.94
/** In radii toward the drummer: where a piece is struck. Radians: how steeply the stick meets it. */
const DRUM = { near: 0.15, steep: 0.27 } as const
const CYMBAL = { near: 0.72, steep: 0.19 } as const
const CYMBALS: readonly Piece[] = ['hat', 'crash', 'ride']
/** Metres of a full-sized kit: each tip to its own side of the snare, and the elbows outside the shoulders. */
const APART = 0.045
const ELBOW = 0.19
/** At the top of the biggest stroke: metres of a full-sized kit that the fist has gone, and radians that the stick has. */
const RAISED = { up: 0.16, out: 0.05, pitch: 1.2, splay: 0.45 } as const
/** Beats at the most, and the share of the time between hits at the most. */
const DOWN = { beats: 0.26, share: 0.42 } as const
const REBOUND = { beats: 0.22, share: 0.36 } as const
/** How high a stick waits between strokes, and how high it can get for each beat that it has. */
const HOVER = 0.3
const CLIMB = 1.5
/** Beats in which a hand crosses the kit, if it has them. */
const CROSSING = 0.75
/** How high a stick is carried on its way to or from rest. */
const CARRIED = 0.55
/** Halfway to being held aloft, which keeps a butt out of the wrist: metres of a full-sized kit, and radians. */
const BOWED = { ahead: 0.08, pitch: 0.6 } as const

export const createHold = (): Hold => ({ grip: new Vector3(), yaw: 0, pitch: 0 })

export const aimOf = ({ yaw, pitch }: Hold, target: Vector3): Vector3 =>
  target.set(-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch))

/** A hand rises before it goes out, and comes in before it drops, which takes it round the rims between. */
function travel(from: Hold, to: Hold, share: number, target: Hold): void {
  const early = 1 - (1 - share) ** 2
  const y = lerp(from.grip.y, to.grip.y, to.grip.y > from.grip.y ? early : share ** 2)
  target.grip.lerpVectors(from.grip, to.grip, share).setY(y)
  target.yaw = lerp(from.yaw, to.yaw, share)
  target.pitch = lerp(from.pitch, to.pitch, share)
}

/** Where both sticks are at any moment of a song. */
export class Strokes {
  /** Metres from the middle of the fist to a stick's tip. */
  readonly length: number
  readonly #holds: Record<Side, Record<Piece | 'rest' | 'cheer', Hold>>
  readonly #scale: number
  readonly #idle = createHold()
  readonly #before = createHold()

  constructor({ scale, hips, pieces }: KitLayout, body: Physique) {
    const trunk = body.shoulder.y - body.hip.y
    const reach = STRETCH * body.arm + body.palm.along / 2
    const shoulderOf = (sign: number): Vector3 =>
      new Vector3(sign * body.shoulder.x, hips + trunk * Math.cos(LEAN), -trunk * Math.sin(LEAN))

    const strike = (piece: Piece, sign: number, length: number): Hold => {
      const elbow = new Vector3(sign * (body.shoulder.x + ELBOW * scale), 0, 0)
      const tip = strikePoint(pieces[piece], CYMBALS.includes(piece), elbow)
      if (pieces[piece] === pieces.snare) tip.x += sign * APART * scale
      const line = tip.clone().sub(elbow).setY(0).normalize()
      const slope = Math.asin(-line.dot(pieces[piece].normal))
      const steep = (CYMBALS.includes(piece) ? CYMBAL : DRUM).steep
      const hold = { grip: tip, yaw: Math.atan2(-line.x, -line.z), pitch: slope - steep }
      tip.addScaledVector(aimOf(hold, line), -length)
      return hold
    }
    const inReach = (length: number): boolean =>
      PIECES.every((piece) =>
        [-1, 1].some((sign) => strike(piece, sign, length).grip.distanceTo(shoulderOf(sign)) < reach),
      )
    let length = LENGTH.usual * scale
    while (length < LENGTH.most && !inReach(length)) length += 0.01

    const hand = (sign: number): Record<Piece | 'rest' | 'cheer', Hold> => {
      const holds = Object.fromEntries(PIECES.map((piece) => [piece, strike(piece, sign, length)])) as Record<
        Piece,
        Hold
      >
      const rest = { ...holds.snare, grip: holds.snare.grip.clone(), pitch: holds.snare.pitch + 0.13 }
      const out = Math.max(0.42, (body.headHalf + body.hand / 2 - body.shoulder.x) / reach)
      const aloft = new Vector3(sign * out, 0.86, -0.2).multiplyScalar(reach).add(shoulderOf(sign))
      return { ...holds, rest, cheer: { grip: aloft, yaw: -sign * 0.15, pitch: 2 } }
    }
    this.length = length
    this.#scale = scale
    this.#holds = { left: hand(-1), right: hand(1) }
  }

  at(beat: Beat, side: Side, target: Hold): Hold {
    const holds = this.#holds[side]
    const line = lineOf(beat, side)
    const place = placeIn(line, beat)
    const index = lastHit(line, place)
    const [last, next] = [line[index], line[index + 1]]
    const [gap, since] = [next.at - last.at, place - last.at]
    const down = Math.min(DOWN.beats, DOWN.share * gap)
    const rebound = Math.min(REBOUND.beats, REBOUND.share * gap)

    // A stick is at its fastest as it meets a head, and as it leaves.
    const top = Math.min(next.force * lerp(0.4, 1, beat.energy) * (gap < 1 ? 1.15 : 1), CLIMB * gap)
    const held = lerp(Math.min(HOVER, top), top, smoothstep(Math.max(gap - down - 0.55, 0), gap - down, since))
    const lift = held * Math.sin((Math.PI / 2) * Math.min(since / rebound, (gap - since) / down, 1))
    const arrival = gap - 0.3 * down
    const share = smoothstep(Math.max(arrival - CROSSING, 0.15 * rebound), arrival, since)
    travel(holds[last.piece], holds[next.piece], share, target)
    this.#raise(target, side, lift)

    const idle = this.#idle
    const cheer = side === 'right' ? smoothstep(0, 0.6, beat.cheer) : 0
    travel(holds.rest, holds.cheer, cheer, idle)
    idle.grip.z -= BOWED.ahead * this.#scale * Math.sin(Math.PI * cheer)
    idle.pitch += BOWED.pitch * Math.sin(Math.PI * cheer)
    idle.grip.y += cheer * 0.025 * this.#scale * (Math.sin(TAU * beat.beats) - 1)
    const engaged = clamp(beat.engaged, 0, 1)
    travel(idle, target, engaged, target)
    this.#raise(target, side, CARRIED * Math.sin(Math.PI * engaged) * (1 - lift) * (1 - cheer))
    return target
  }

  /** Takes a hold back toward where the stick is at another moment, by a way that clears the rims. `share` is its own. */
  crossFrom(before: Beat, side: Side, share: number, hold: Hold): void {
    travel(this.at(before, side, this.#before), hold, share, hold)
    this.#raise(hold, side, HOVER * Math.sin(Math.PI * share))
  }

  #raise(hold: Hold, side: Side, lift: number): void {
    const sign = side === 'right' ? 1 : -1
    hold.grip.y += lift * RAISED.up * this.#scale
    hold.grip.x += sign * lift * RAISED.out * this.#scale
    hold.pitch += lift * RAISED.pitch
    // Away from the face.
    hold.yaw -= sign * lift * RAISED.splay
  }
}

/** Where a tip is as it touches. A piece with no radius is struck at its centre. */
function strikePoint({ centre, normal, radius }: Disc, cymbal: boolean, from: Vector3): Vector3 {
  const near = (cymbal ? CYMBAL : DRUM).near
  const toward = from
    .clone()
    .sub(centre)
    .setY(0)
    .projectOnPlane(normal)
    .setLength(near * radius)
  const sunk = cymbal ? BOW * radius * near * 0.85 : 0
  return toward.add(centre).addScaledVector(normal, 0.6 * STICK.radius - sunk)
}
