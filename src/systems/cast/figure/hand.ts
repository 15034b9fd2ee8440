import { lerp } from '../../base/math.js'
import type { Appearance } from '../appearance.js'
import { restPositions } from '../skeleton.js'
import { byArm } from './arm.js'
import { closed, point, type Point, type Sculpt } from './sculpt.js'
import { addTube, vector } from './shapes.js'
import { boundTo, mixSkin, type Skin } from './skin.js'

/** Metres from the wrist. */
const PALM = 0.035
const KNUCKLES = [0.088, 0.095, 0.096, 0.092, 0.082]
const FINGERS = [
  { bone: 'Index', bend: 0.132, tip: 0.168, splay: -0.003 },
  { bone: 'Middle', bend: 0.135, tip: 0.176, splay: -0.0005 },
  { bone: 'Middle', bend: 0.133, tip: 0.17, splay: 0.0015 },
  { bone: 'Middle', bend: 0.124, tip: 0.152, splay: 0.004 },
] as const

/** The right hand, grown from a ring at the wrist. */
export function addHand(sculpt: Sculpt, { frame, weight }: Appearance, wrist: Point[]): void {
  const joints = restPositions()
  const hand = boundTo('rightHand')
  const size = lerp(0.88, 1.04, frame) + 0.06 * weight
  const finger = 0.0215 * size
  const at = (along: number, out: number, back: number, skin: Skin, shade = 1): Point =>
    point(byArm(joints.rightHand!, along, out, back - 0.003), skin, shade)

  // Five points across the back of the hand from the thumb's side, and five back across the palm.
  const section = (along: (i: number) => number, depth: number, spread: number, skin: (i: number) => Skin): Point[] =>
    [0, 1, 2, 3, 4, 4, 3, 2, 1, 0].map((i, place) => {
      const out = depth * size * (i % 4 ? 1 : 0.65) * (place < 5 ? 1 : -1)
      return at(along(i), out, (i - 2) * finger * spread, skin(i))
    })
  const palm = section(
    () => PALM,
    0.02,
    0.88,
    () => hand,
  )
  const knuckles = section(
    (i) => KNUCKLES[i],
    0.0135,
    1,
    (i) => mixSkin(hand, boundTo(i < 1 ? 'rightIndexProximal' : 'rightMiddleProximal'), 0.35),
  )
  sculpt.loft([wrist, closed(palm), closed(knuckles)], 'skin')

  FINGERS.forEach(({ bone, bend, tip, splay }, i) => {
    const [near, far] = [boundTo(`right${bone}Proximal`), boundTo(`right${bone}Intermediate`)]
    const middle = (i - 1.5) * finger
    const ring = (along: number, half: number, fan: number, skin: Skin): Point[] =>
      closed(
        [
          [1, -1],
          [1, 1],
          [-1, 1],
          [-1, -1],
        ].map(([out, back]) => at(along, out * half, middle + splay * fan + back * half, skin)),
      )
    const root = closed([knuckles[i], knuckles[i + 1], knuckles[8 - i], knuckles[9 - i]])
    const end = at(tip, 0, middle + splay * 1.7, far)
    end.tint = 'blush'
    sculpt.loft(
      [root, ring(bend, finger * 0.48, 1, mixSkin(near, far, 0.5)), ring(tip - 0.005, finger * 0.41, 1.6, far), [end]],
      'skin',
    )
  })

  const [base, knuckle] = [joints.rightThumbMetacarpal!, joints.rightThumbProximal!]
  const [root, thumb] = [boundTo('rightThumbMetacarpal'), boundTo('rightThumbProximal')]
  const up = vector(1, 1, 0)
  const beyond = (metres: number) => byArm(knuckle, metres * 0.85, -metres * 0.15, -metres * 0.45)
  addTube(
    sculpt,
    [
      { at: byArm(base, -0.008, 0.004, 0.018), width: 0.018 * size, depth: 0.014 * size, up, skin: hand },
      { at: knuckle, width: 0.0145 * size, up, skin: mixSkin(root, thumb, 0.5) },
      { at: beyond(0.04), width: 0.011 * size, up, skin: thumb },
      { at: beyond(0.048), width: 0, up, skin: thumb },
    ],
    5,
    'skin',
  )
}
