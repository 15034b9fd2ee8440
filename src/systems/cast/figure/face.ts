import { clamp, lerp } from '../../base/math.js'
import type { Appearance } from '../appearance.js'
import type { Point, Sculpt } from './sculpt.js'
import { around, type Projector } from './shapes.js'

/** Metres above the ground. */
export const EYE_LEVEL = 1.603
export const MOUTH_LEVEL = 1.532
/** Metres between the layers of a feature: enough for a depth buffer to tell them apart while they can be seen. */
const LAYER = 0.0005
/** Shares of the way across a feature. They crowd toward the corners, where it curves most. */
const ACROSS = [-1, -0.84, -0.48, 0, 0.48, 0.84, 1]

/** The traits above which teeth and freckles show. */
const GRIN = 0.7
const FRECKLED = 0.8

export interface Eye {
  /** Metres: from the centre plane, then half the width and the height. */
  x: number
  width: number
  height: number
}

export function eyeOf({ face, frame }: Appearance): Eye {
  const size = lerp(1.06, 0.92, frame) * lerp(0.94, 1.08, face.eyeSize)
  return {
    x: lerp(0.042, 0.046, face.eyeSpacing),
    width: 0.0195 * size,
    height: 0.0165 * size * lerp(1.03, 0.95, frame),
  }
}

const arch = (across: number): number => Math.sqrt(Math.max(1 - across * across, 0))

/** The right eye and its brow. */
export function addEye(sculpt: Sculpt, look: Appearance, onto: Projector): void {
  const { x, width, height } = eyeOf(look)
  const upper = (across: number): number => height * (arch(across) * 1.05 - 0.22 + 0.08 * across)
  const lower = (across: number): number => height * (-arch(across) * 0.62 - 0.22 + 0.08 * across)
  const at = (across: number, up: number, layer: number, shade = 1): Point =>
    Object.assign(onto(x + across * width, EYE_LEVEL + up, layer * LAYER), { shade })

  const lid = ACROSS.map((across) => at(across, upper(across), 2, 0.75))
  const rim = ACROSS.map((across, i) => (Math.abs(across) === 1 ? lid[i] : at(across, lower(across), 2)))
  sculpt.band(lid, rim, 'white')

  // The lids cut the iris above and below: an eye with white all round it stares.
  const disc = (sides: number, radius: number, layer: number): Point[] =>
    around(sides, (angle) => {
      const across = -0.08 + radius * Math.sin(angle)
      const up = clamp(0.0012 + radius * width * 1.1 * Math.cos(angle), lower(across), upper(across))
      return at(across, up, layer, 0.9 - 0.65 * Math.cos(angle))
    })
  sculpt.fill(disc(12, 0.66, 3), 'iris')
  sculpt.fill(disc(8, 0.4, 4), 'ink')

  const lash = lerp(0.0042, 0.0026, look.frame)
  const flick = lerp(0.26, 0.08, look.frame)
  const lashes = ACROSS.map((across) =>
    at(
      across * 1.06 + (across > 0.5 ? flick * across ** 3 : 0),
      upper(across) + lash * (across === 1 ? 1.1 : across === -1 ? 0.2 : 1 + 0.2 * across),
      5,
    ),
  )
  sculpt.band(
    lashes,
    ACROSS.map((across) => at(across, upper(across) - 0.0008, 5)),
    'ink',
  )

  const thickness = lerp(0.0052, 0.009, look.frame)
  const level = height + 0.012 + 0.005 * look.face.browLift
  const tilt = lerp(-0.0004, -0.003, look.face.browLift)
  const brow = [
    [-0.95, -0.001, 0.75],
    [-0.55, 0.002, 1],
    [0.15, 0.004, 1],
    [0.8, 0.002, 0.8],
    [1.3, -0.003, 0.25],
  ]
  const edge = (side: number): Point[] =>
    brow.map(([across, rise, share]) =>
      at(across, level + rise + tilt * across + side * thickness * share * 0.5, side > 0 ? 3 : 4),
    )
  sculpt.band(edge(1), edge(-1), 'brow')
}

// prettier-ignore
/** Metres: from the centre plane, and above the ground. */
const FRECKLES = [[0.03, 1.574], [0.041, 1.568], [0.05, 1.576], [0.06, 1.569]]

/** The freckles of the right cheek, for a face that has them and no beard. */
export function addFreckles(sculpt: Sculpt, { face, beard }: Appearance, onto: Projector): void {
  if (face.freckles <= FRECKLED || beard !== 'none') return
  for (const [x, y] of FRECKLES)
    sculpt.fill(
      around(4, (angle) => onto(x + 0.002 * Math.sin(angle), y + 0.002 * Math.cos(angle), LAYER)),
      ['blush', 0.6],
    )
}

/** A glint in each eye, both on the same side. */
export function addGlints(sculpt: Sculpt, look: Appearance, onto: Projector): void {
  const { x, width } = eyeOf(look)
  const radius = width * 0.17
  for (const side of [-1, 1]) {
    const middle = side * (x - 0.08 * width) + 0.24 * width
    const glint = around(5, (angle) =>
      onto(middle + radius * Math.sin(angle), EYE_LEVEL + 0.0055 + radius * Math.cos(angle), 5.5 * LAYER),
    )
    sculpt.fill(
      glint.map((corner) => Object.assign(corner, { shade: 1 })),
      'white',
    )
  }
}

/** The right half of a smile. */
export function addMouth(sculpt: Sculpt, { face, frame, beard }: Appearance, onto: Projector): void {
  const width = lerp(0.0235, 0.029, face.smile) + 0.002 * frame
  const curve = lerp(0.0068, 0.009, face.smile)
  const open = face.smile > GRIN && beard === 'none'
  const line = (drop: number, reach = 1): Point[] =>
    [0, 0.48, 0.84, 1].map((share) => {
      const across = share * reach
      const y = MOUTH_LEVEL + curve * across ** 2 - drop * (share < 1 ? 1 - share ** 3.2 : 0.12)
      return Object.assign(onto(across * width, y, 2 * LAYER), { shade: 1 })
    })
  const gap = open ? 0.0135 : 0.0034
  if (frame < 0.5) sculpt.band(line(-0.0028), line(0), ['lips', 0.85])
  if (open) sculpt.band(line(0), line(0.0062), ['white', 0.9])

  sculpt.band(line(open ? 0.0062 : 0), line(gap), ['lips', 0.2])
  sculpt.band(
    line(gap),
    line(gap + lerp(0.006, 0.0035, frame) * (open ? 0.6 : 1)),
    frame < 0.5 ? 'lips' : ['blush', 0.85],
  )
}
