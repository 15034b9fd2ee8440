import { Vector3 } from 'three/webgpu'
import { clamp } from '../../../base/math.js'
import type { Side } from '../../../rig/humanoid.js'
import { KIT } from '../../stagePlot.js'
import type { Physique } from '../physique.js'
import type { Piece } from './pattern.js'

/** A drum's top head, or a cymbal. */
export interface Disc {
  centre: Vector3
  normal: Vector3
  radius: number
}

export interface Pedal {
  /** Where its board is hinged, under the heel. */
  hinge: Vector3
  /** Radians about Y, and the board's length. */
  heading: number
  length: number
}

/** Where all of a kit is. The origin is on the floor below the drummer's hips, and they face −Z. */
export interface KitLayout {
  /** The size of its drums, where 1 is a full-sized kit. */
  scale: number
  /** The height of the drummer's hip joints. */
  hips: number
  pieces: Record<Piece, Disc>
  /** The head that the beater strikes. */
  kick: Disc & { depth: number }
  pedals: Record<Side, Pedal>
}

/** Radians that the trunk leans into the kit. */
export const LEAN = 0.34
/** Metres: the arm and the trunk that a full-sized kit suits. */
const FULL = { arm: 0.516, trunk: 0.455 } as const
const SCALE = { least: 0.45, most: 1 } as const
/** Metres from the floor to the crown that a stool is raised or lowered to stay within. */
const SEATED = { least: 0.98, most: 1.43 } as const
/** In shins: how far the hips are above the knees of someone whose feet are flat, as they like it and at the least. */
const PERCH = { liked: 0.24, least: -0.15 } as const
/** Metres of a full-sized kit: the least height of the hips, which leaves room for a stool. */
const LOWEST = 0.3
/** Metres above the floor of a pedal's hinge. */
const HINGE = 0.022
/** Metres of a full-sized kit: from the toe to what the pedal works, and kept free inside `KIT`. */
const TOE_ROOM = 0.14
const MARGIN = 0.02
const KICK = { x: 0.23, z: 0.8, furthest: 0.9, radius: 0.26, depth: 0.38, hoop: 0.03, belowSnare: 0.14 } as const
/** Metres of a full-sized kit: the snare's head below the shoulders, and the least that it is above the knees. */
const SNARE = { belowShoulders: 0.32, aboveKnees: 0.13 } as const

/** Metres of a full-sized kit: across, above the snare, and ahead of the kick's head. Each tilts toward the drummer. */
const PLACES: Record<Piece, { x: number; y: number; ahead: number; radius: number; tilt: number }> = {
  snare: { x: -0.04, y: 0, ahead: -0.22, radius: 0.16, tilt: 0.08 },
  hat: { x: -0.44, y: 0.09, ahead: -0.08, radius: 0.16, tilt: 0 },
  highTom: { x: -0.06, y: 0.15, ahead: 0.09, radius: 0.12, tilt: 0.42 },
  midTom: { x: 0.25, y: 0.15, ahead: 0.08, radius: 0.135, tilt: 0.42 },
  floorTom: { x: 0.58, y: -0.01, ahead: -0.3, radius: 0.18, tilt: 0.05 },
  crash: { x: -0.5, y: 0.41, ahead: 0.18, radius: 0.2, tilt: 0.36 },
  ride: { x: 0.63, y: 0.34, ahead: 0.08, radius: 0.23, tilt: 0.36 },
}

/** Metres from the ankle back to where a foot rocks on its heel, and on to the toe. */
export const soleOf = ({ ball, toe }: Physique): { heel: number; toe: number } => ({ heel: 0.45 * ball, toe })

export function layKit(body: Physique): KitLayout {
  const { thigh, shin, arm } = body
  const { heel, toe } = soleOf(body)
  const [trunk, crown] = [body.shoulder.y - body.hip.y, body.height - body.hip.y]
  const scale = clamp((2 * arm) / FULL.arm / 3 + trunk / FULL.trunk / 3, SCALE.least, SCALE.most)
  const knees = body.ankle.y + shin + HINGE
  const upright = crown * Math.cos(LEAN)
  const liked = clamp(knees + PERCH.liked * shin, SEATED.least - upright, SEATED.most - upright)
  const hips = Math.max(clamp(liked, knees + PERCH.least * shin, knees + thigh / 2), LOWEST * scale)
  const snare = Math.max(
    hips + trunk * Math.cos(LEAN) - SNARE.belowShoulders * scale,
    Math.max(knees, hips - 0.05 * scale) + SNARE.aboveKnees * scale,
  )
  const head = clamp(1.08 * thigh + toe + TOE_ROOM * scale, KICK.z * scale, KICK.furthest)

  const disc = ({ x, y, ahead, radius, tilt }: (typeof PLACES)[Piece]): Disc => {
    const room = radius * scale + MARGIN
    const centre = new Vector3(x * scale, snare + y * scale, -Math.min(head + ahead * scale, KIT.before - room))
    const normal = new Vector3(-centre.x, 0, -centre.z).setLength(Math.sin(tilt)).setY(Math.cos(tilt))
    return { centre, normal, radius: radius * scale }
  }
  const pieces = Object.fromEntries(Object.entries(PLACES).map(([name, place]) => [name, disc(place)])) as Record<
    Piece,
    Disc
  >

  const radius = Math.min(KICK.radius * scale, (snare - KICK.belowSnare * scale) / 2)
  const kick = {
    centre: new Vector3(KICK.x * scale, radius + 0.02 * scale, -head),
    normal: new Vector3(0, 0, 1),
    radius,
    depth: Math.min(KICK.depth * scale, KIT.before - head - KICK.hoop - MARGIN),
  }
  const pedal = (end: Vector3, heading: number, short: number): Pedal => {
    const length = Math.max(heel + toe + 0.02, Math.hypot(end.x, end.z) - short - 1.25 * thigh + heel)
    const back = length + short
    return {
      hinge: new Vector3(end.x + Math.sin(heading) * back, HINGE, end.z + Math.cos(heading) * back),
      heading,
      length,
    }
  }
  return {
    scale,
    hips,
    pieces,
    kick,
    pedals: { left: pedal(pieces.hat.centre, 0.42, 0.06 * scale), right: pedal(kick.centre, 0, 0.11 * scale) },
  }
}
