import type { Appearance } from '../appearance.js'
import { EYE_LEVEL, eyeOf } from './face.js'
import { closed, creased, point, type Paint, type Point, type Sculpt } from './sculpt.js'
import { addTube, around, vector } from './shapes.js'
import { boundTo } from './skin.js'
import type { Skull } from './skull.js'

/** Half the width and height in metres, how round the corners are (1 for an ellipse), and the rim's thickness. */
const FRAMES = {
  round: { width: 0.031, height: 0.029, roundness: 1, rim: 0.0036, paint: 'leather' },
  square: { width: 0.033, height: 0.0235, roundness: 0.5, rim: 0.005, paint: 'ink' },
} satisfies Record<string, { paint: Paint; [size: string]: number | Paint }>
/** Metres: the plane of the lenses at the nose, and how far they bend back for each metre outward. */
const FRONT = -0.126
const WRAP = 0.2

/** The right half of a pair of glasses. */
export function addGlasses(sculpt: Sculpt, skull: Skull, look: Appearance): void {
  if (look.glasses === 'none') return
  const head = boundTo('head')
  const { width, height, roundness, rim, paint } = FRAMES[look.glasses]
  const middle = eyeOf(look).x
  const at = (x: number, up: number): Point => point(vector(x, EYE_LEVEL + up, FRONT + WRAP * x), head)
  const squared = (value: number): number => Math.sign(value) * Math.abs(value) ** roundness
  const outline = (inset: number): Point[] =>
    closed(
      around(12, (angle) =>
        at(
          middle + (width - inset) * squared(Math.sin(angle + Math.PI / 12)),
          (height - inset) * squared(Math.cos(angle + Math.PI / 12)),
        ),
      ),
    )
  const edge = outline(0)
  sculpt.band(edge, outline(rim), paint)
  // Only the outer half of a rim has depth: that is what shows from the side.
  const side = creased(edge.slice(0, 6))
  sculpt.band(
    side.map(({ at: front }) => point(front.clone().setZ(front.z + rim), head)),
    side,
    paint,
  )
  const inner = middle - width + rim
  sculpt.band([at(0, 0.009 + rim), at(inner, 0.006 + rim)], [at(0, 0.009), at(inner, 0.006)], paint)

  const arm = [
    at(middle + width - rim, 0.007).at,
    skull.at(62, EYE_LEVEL + 0.009, 0.007),
    skull.at(96, EYE_LEVEL + 0.008, 0.005),
  ]
  addTube(
    sculpt,
    arm.map((place) => ({ at: place, width: rim * 0.7, up: vector(0, 1, 0), skin: head })),
    3,
    paint,
  )
}
