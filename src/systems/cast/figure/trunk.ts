import { lerp, smoothstep } from '../../base/math.js'
import type { Appearance } from '../appearance.js'
import { neckRadius, trunkAt, type Build, type Girth } from './physique.js'
import { point, type Point } from './sculpt.js'
import { vector } from './shapes.js'
import { boundTo, mixSkin, skinAlong, type Handover, type Skin } from './skin.js'

// prettier-ignore
/** The right half of a cross-section, from front to back: shares of the width, and of the depth forward. */
const SECTION = [[0, 1], [0.35, 0.98], [0.69, 0.82], [0.93, 0.46], [1, 0], [0.93, -0.46], [0.69, -0.82], [0.35, -0.99], [0, -0.97]]

/** The column at the figure's side. */
export const FLANK = 4

const SPINE: Handover[] = [
  ['spine', 0.97, 1.13],
  ['chest', 1.11, 1.29],
]
/** Metres: the heights over which the thighs take over from the hips. The seat stays with the hips for longer. */
const THIGHS = { front: [0.98, 0.8], back: [0.94, 0.74] } as const
/** Metres from the centre plane within which cloth follows both thighs. */
const WEB = 0.088

function trunkSkin(x: number, y: number, forward: number): Skin {
  const skin = skinAlong(y, boundTo('hips'), SPINE)
  const [from, to] = [0, 1].map((i) => lerp(THIGHS.back[i], THIGHS.front[i], (forward + 1) / 2))
  if (y >= from) return skin
  const thighs = mixSkin(boundTo('leftUpperLeg'), boundTo('rightUpperLeg'), smoothstep(-WEB, WEB, x))
  return mixSkin(skin, thighs, smoothstep(from, to, y))
}

/** Half a row round the trunk. */
export function girthRow({ width, front, back }: Girth, y: number): Point[] {
  return SECTION.map(([across, forward], column) => {
    const at = vector(across * width, y, -forward * (forward > 0 ? front : back))
    // Hanging arms keep light from the flanks.
    const flank = column === FLANK ? 0.38 : Math.abs(column - FLANK) === 1 ? 0.2 : 0
    return point(at, trunkSkin(at.x, y, forward), 1 - flank * smoothstep(0.8, 1.26, y))
  })
}

/** Half a row round the body, some metres clear of it. `drape` is how far cloth hangs straight from chest to hip. */
export function trunkRow(build: Build, y: number, ease: number, drape = 0): Point[] {
  const girth = trunkAt(build, y)
  const [chest, hip] = [trunkAt(build, 1.26), trunkAt(build, 0.95)]
  const share = (1.26 - y) / 0.31
  for (const key of ['width', 'front', 'back'] as const) {
    const slack = share > 0 && share < 1 ? Math.max(lerp(chest[key], hip[key], share) - girth[key], 0) : 0
    girth[key] += ease + slack * drape
  }
  return girthRow(girth, y)
}

/** Half a row round the foot of the neck, some metres out from it and up, and lower in front by `dip`. */
export function neckRow(build: Build, out: number, rise: number, dip = 0): Point[] {
  const radius = neckRadius(build) + out
  return SECTION.map((_, column) => {
    const angle = (column * Math.PI) / (SECTION.length - 1)
    const forward = Math.cos(angle)
    const drop = dip * Math.max(forward, 0) ** 2
    const at = vector(
      radius * Math.sin(angle),
      1.428 + rise - 0.014 * forward - drop,
      0.01 - radius * forward - 0.55 * drop,
    )
    return point(at, mixSkin(boundTo('chest'), boundTo('neck'), 0.8 * smoothstep(1.41, 1.49, at.y)))
  })
}

/** The three rows that the arm's hole is cut from, from the top of the shoulder to the armpit. */
export function shoulderRows(look: Appearance, ease: number): [Point[], Point[], Point[]] {
  const rows = [1.372, 1.32, 1.258].map((y) => trunkRow(look, y, ease))
  const [arm, clavicle] = [boundTo('rightUpperArm'), boundTo('rightShoulder')]
  const move = (row: number, column: number, rise: number, withClavicle: number, withArm: number): void => {
    for (const moved of new Set([rows[row][FLANK - column], rows[row][FLANK + column]])) {
      moved.at.y += rise
      moved.skin = mixSkin(mixSkin(moved.skin, clavicle, withClavicle), arm, withArm)
    }
  }
  const square = lerp(-0.006, 0.003, look.frame) + ease * 0.6
  move(0, 0, 0.03 + square, 1, 0.15)
  move(0, 1, 0.012 + square, 0.9, 0.2)
  move(0, 2, 0.006, 0.5, 0)
  move(1, 1, 0.01, 0.6, 0.25)
  move(1, 2, 0, 0.3, 0)
  move(2, 1, 0.018, 0.2, 0.15)
  move(2, 0, 0.004, 0.1, 0.2)
  rows[0][FLANK].shade = 1
  for (const side of [-1, 1]) rows[0][FLANK + side].shade = 1
  return [rows[0], rows[1], rows[2]]
}

/** The rim of the arm's hole, in the order of a ring round the arm. */
export function armHole([top, middle, pit]: Point[][]): Point[] {
  const [front, back] = [FLANK - 1, FLANK + 1]
  return [middle[front], top[front], top[FLANK], top[back], middle[back], pit[back], pit[FLANK], pit[front]]
}
