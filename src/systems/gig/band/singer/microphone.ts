import { Matrix4, SphereGeometry, Vector3 } from 'three/webgpu'
import { clamp } from '../../../base/math.js'
import type { PropBuilder } from '../../../props/propBuilder.js'
import { addTubes, CHROME, RUBBER, triple } from '../drums/hardware.js'
import { turned } from '../drums/shells.js'
import type { Instrument } from '../instrument.js'
import type { Physique } from '../physique.js'
import { Profile } from '../profile.js'

/** The moving parts of a singer's props. The pole tips about the base, with the microphone on it. */
export const PART = { base: 0, pole: 1, mouth: 2 } as const

/** Metres: the microphone's length, the radii of its ball and handle, and from its tip to the middle of a fist. */
export const MIC = { length: 0.21, ball: 0.027, handle: 0.015, grip: 0.128 } as const
export const POLE = 0.01
/** Radians that it points up at the mouth, and metres from the lips to its tip. */
const RISE = 0.85
const FROM_LIPS = { ahead: 0.034, below: 0.022 } as const
/** Metres: the least between the pole and the body, and the radius of the base. */
const CLEAR = 0.07
const BASE = { least: 0.06, most: 0.15 } as const
/** The share of an arm's length at which a hand is at ease. */
const EASE = 0.9

/** Where a microphone and its stand are for one singer, in their space. */
export interface Stand {
  tip: Vector3
  /** The way from the microphone's tail to its tip. */
  axis: Vector3
  /** The pole's foot and its top, from which an arm goes to the microphone. */
  foot: Vector3
  top: Vector3
  base: number
  /** Whether the arm reaches the microphone. If not, the right hand holds the top of the pole. */
  reached: boolean
}

/** @param skin Points on the singer, in every pose that the stand must clear. */
export function placeStand(body: Physique, mouth: Vector3, skin: readonly Vector3[]): Stand {
  const axis = new Vector3(0, Math.sin(RISE), Math.cos(RISE))
  const tip = new Vector3(0, mouth.y - FROM_LIPS.below, mouth.z - FROM_LIPS.ahead)
  const tail = tip.clone().addScaledVector(axis, 0.01 - MIC.length)
  const shoulder = body.shoulder.clone().setY(body.shoulder.y + mouth.y - body.mouth.y)
  const reach = EASE * body.arm + body.palm.along
  const reached = tip.clone().addScaledVector(axis, -MIC.grip).distanceTo(shoulder) < reach
  const height = reached ? tail.y - 0.035 : Math.min(tail.y, shoulder.y) - 0.05
  const front = skin.reduce((most, { x, y, z }) => (Math.abs(x) < CLEAR && y < height ? Math.min(most, z) : most), 0)
  const foot = new Vector3(0, 0, Math.min(front - CLEAR, reached ? tail.z : 0))
  const toes = skin.reduce((least, point) => (point.y < 0.06 ? Math.min(least, point.distanceTo(foot)) : least), 1)
  return { tip, axis, foot, top: foot.clone().setY(height), base: clamp(toes - 0.01, BASE.least, BASE.most), reached }
}

/** From a microphone that lies along X, with its tip at the origin, to the stand. */
export function clipOf({ tip, axis }: Stand): Matrix4 {
  const across = new Vector3(1, 0, 0)
  return new Matrix4().makeBasis(axis, across, axis.clone().cross(across)).setPosition(tip)
}

export function addStand(builder: PropBuilder, { tip, axis, foot, top, base }: Stand): void {
  builder.part = PART.base
  const plate = turned([
    [base, 0],
    [base, 0.012],
    [0.85 * base, 0.022],
    [0.025, 0.036],
    [0.02, 0.06],
    [0, 0.06],
  ])
  builder.add(plate.translate(foot.x, 0, foot.z), { ...RUBBER, roughness: 0.45 })
  builder.part = PART.pole
  const along = (metres: number): Vector3 => tip.clone().addScaledVector(axis, -metres)
  addTubes(builder, [foot.clone().setY(0.03), foot.clone().lerp(top, 0.55), top], POLE)
  builder.rod(triple(top), triple(along(MIC.length - 0.015)), 0.8 * POLE, RUBBER, 6)
  builder.add(new SphereGeometry(1.5 * POLE, 8, 6).translate(top.x, top.y, top.z), RUBBER)
  builder.rod(triple(along(MIC.length + 0.005)), triple(along(MIC.length - 0.035)), MIC.handle, RUBBER)
}

export function addMicrophone(builder: PropBuilder, stand: Stand): void {
  const { length, ball, handle } = MIC
  const place = clipOf(stand).multiply(new Matrix4().makeRotationZ(-Math.PI / 2))
  const body = turned(
    [
      [0, -length],
      [0.7 * handle, -length],
      [1.1 * handle, -2.3 * ball],
      [1.25 * handle, -1.6 * ball],
    ],
    10,
  )
  const seam = turned(
    [
      [1.04 * ball, -1.12 * ball],
      [1.04 * ball, -0.88 * ball],
    ],
    12,
  )
  builder.add(body.applyMatrix4(place), { color: '#2c2c33', roughness: 0.4 })
  builder.add(new SphereGeometry(ball, 12, 8).translate(0, -ball, 0).applyMatrix4(place), {
    ...CHROME,
    roughness: 0.55,
  })
  builder.add(seam.applyMatrix4(place), RUBBER)
}

/** Lays the user's microphone as `clipOf` takes it, with its stouter end for the tip, and gives its handle's radius. */
export function measureMicrophone(instrument: Instrument): { matrix: Matrix4; handle: number } {
  const profile = new Profile(instrument)
  const size = MIC.length / profile.length
  profile.move(new Matrix4().makeScale(size, size, size))
  profile.stoutEnd(1)
  const middle = profile.box.getCenter(new Vector3()).setX(profile.box.max.x)
  profile.move(new Matrix4().makeTranslation(middle.negate()))
  const held = 1 - MIC.grip / MIC.length
  const { y, z } = profile.slice(held - 0.1, held + 0.1).getSize(new Vector3())
  return { matrix: profile.matrix, handle: (y + z) / 4 }
}
