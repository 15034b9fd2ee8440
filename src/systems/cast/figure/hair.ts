import type { Vector3 } from 'three/webgpu'
import { lerp, smoothstep } from '../../base/math.js'
import { scramble } from '../../base/random.js'
import type { Appearance } from '../appearance.js'
import { CAST_HEIGHT } from '../skeleton.js'
import { BEARINGS, HAIRSTYLES, type Hairstyle, type Lock } from './hairstyles.js'
import { HAT_CLEARANCE, hatLine } from './hat.js'
import { creased, point, type Point, type Sculpt } from './sculpt.js'
import { addTube, lookUp, vector } from './shapes.js'
import { boundTo, mixSkin, type Skin } from './skin.js'
import { BROW, heightOf, latitudeOf, type Skull } from './skull.js'

/** Shares of the way from the crown, or from under a hat, to the edge. */
const ROWS = { bare: [0.2, 0.42, 0.64, 0.84, 0.96], hatted: [0, 0.3, 0.65, 0.94] } as const
/** Metres: half the width and the depth of a lock's cross-section at each knot, as shares of its full width. */
const LOCK_DEPTH = 0.42

const styleOf = ({ hair }: Appearance): Hairstyle | undefined => (hair === 'bald' ? undefined : HAIRSTYLES[hair])

/** The height above which the skull is hidden, at each bearing. */
export function coverOf(look: Appearance): (bearing: number) => number {
  const edge = styleOf(look)?.edge.map((y, i) => [BEARINGS[i], y])
  return (bearing) => Math.min(edge ? lookUp(edge, bearing)[0] : 2, look.hat === 'none' ? 2 : hatLine(bearing))
}

export const hidesEars = (look: Appearance): boolean => styleOf(look)?.hangs === true

/** Hair below the nape lies on the back, and stays there when the head turns. */
const hairSkin = (y: number): Skin => mixSkin(boundTo('head'), boundTo('chest'), 0.85 * smoothstep(1.52, 1.36, y))

function placeOn(skull: Skull, style: Hairstyle, bearing: number, y: number, lift: number): Vector3 {
  if (!style.hangs || y >= BROW) return skull.at(bearing, y, lift)
  const at = skull.at(bearing, BROW, lift).setY(y)
  at.x *= 1 + 0.05 * smoothstep(BROW, 1.54, y) - 0.2 * smoothstep(1.54, 1.34, y)
  at.z += 0.018 * smoothstep(1.55, 1.42, y) * smoothstep(180, 90, bearing)
  return at
}

/** The right half of the mass of hair. Under a hat it starts inside the band, so it has nothing to pierce the hat with. */
function addMass(sculpt: Sculpt, skull: Skull, style: Hairstyle, hatted: boolean): void {
  const { edge, volume, relief, curly, hangs } = style
  const start = (bearing: number): number => (hatted ? hatLine(bearing) + 0.004 : CAST_HEIGHT)
  const ends = BEARINGS.map((bearing, i) =>
    Math.min(edge[i] - (hangs && i > 4 && i % 2 ? 0.01 : 0), start(bearing) - 0.002),
  )
  const shares = ROWS[hatted ? 'hatted' : 'bare']
  const rows = shares.map((share, row) =>
    BEARINGS.map((bearing, i): Point => {
      const y = heightOf(lerp(latitudeOf(start(bearing)), latitudeOf(ends[i]), share))
      const raised = curly ? (scramble(row * 31 + i) % 100) / 50 - 1 : i % 2 ? 1 : -1
      const full = lerp(volume[1], volume[0], smoothstep(1.62, 1.73, y)) + relief * raised * (curly ? 1 : share)
      const room = hatted ? HAT_CLEARANCE + 0.5 * Math.max(hatLine(bearing) - y - 0.012, 0) : Infinity
      const lift = Math.min(full * (row === shares.length - 1 ? 0.68 : 1), room)
      // A band of light round the crown, as on glossy hair, and darker toward the ends.
      const gloss = lerp(0.8, 1.12, smoothstep(1.52, 1.72, y)) * (1 + 0.13 * raised) * (hatted && row === 0 ? 0.55 : 1)
      return point(placeOn(skull, style, bearing, y, lift), hairSkin(y), gloss)
    }),
  )
  const rim = BEARINGS.map((bearing, i) =>
    point(
      hangs && ends[i] < BROW ? placeOn(skull, style, bearing, ends[i], 0) : skull.at(bearing, ends[i], -0.003),
      hairSkin(ends[i]),
      0.7,
    ),
  )
  const crown = hatted ? [] : [[point(skull.at(0, CAST_HEIGHT, volume[0]).setX(0), boundTo('head'))]]
  sculpt.loft([...crown, ...rows, rim], 'hair')
  if (!hangs) return
  const lining = BEARINGS.map((bearing, i) =>
    point(skull.at(bearing, Math.max(ends[i], 1.53), -0.012), boundTo('head'), 0.4),
  )
  sculpt.band(creased(rim).slice(3), lining.slice(3), 'hair')
}

function addLock(sculpt: Sculpt, skull: Skull, { width, way }: Lock, sweep: number): void {
  const knots = way.map(([bearing, y, lift], i) => {
    const at = skull.at(bearing * sweep, y, lift)
    const girth = i === 0 || i === way.length - 1 ? 0 : width * (i === way.length - 2 ? 0.8 : 1)
    return {
      at,
      width: girth,
      depth: girth * LOCK_DEPTH,
      up: skull.outward(at),
      skin: boundTo('head'),
      shade: i ? 1.25 : 0.9,
    }
  })
  addTube(sculpt, knots, 4, 'hair', 0.45)
}

/** Hair gathered into a ball at a place on the head. */
function addBall(sculpt: Sculpt, skull: Skull, bearing: number, y: number, radius: number, sides: number): void {
  const knots = [
    [0, 0.6, 0.55],
    [0.6, 1, 0.95],
    [1.25, 0.88, 1.15],
    [1.62, 0.45, 1.15],
    [1.72, 0, 1],
  ].map(([out, girth, shade]) => ({
    at: skull.at(bearing, y, 0.008 + out * radius),
    width: girth * radius,
    up: vector(0, 0.3, -1),
    skin: boundTo('head'),
    shade,
  }))
  addTube(sculpt, knots, sides, (column) => ['hair', column % 2 ? 1 : 0.92])
}

function addPonytail(sculpt: Sculpt, hatted: boolean): void {
  const way = hatted
    ? [
        [1.595, 0.11, 0.02],
        [1.575, 0.15, 0.026],
        [1.52, 0.168, 0.036],
        [1.46, 0.165, 0.026],
        [1.4, 0.165, 0],
      ]
    : [
        [1.675, 0.11, 0.02],
        [1.69, 0.15, 0.021],
        [1.668, 0.19, 0.038],
        [1.6, 0.202, 0.043],
        [1.52, 0.182, 0.028],
        [1.445, 0.185, 0],
      ]
  const knots = way.map(([y, z, width], i) => ({
    at: vector(0, y, z),
    width,
    up: vector(1, 0, 0),
    skin: boundTo('head'),
    shade: i ? 1.1 - 0.05 * i : 0.7,
  }))
  addTube(sculpt, knots, 6, 'hair')
}

/** The right half of the hair that is the same on both sides. */
export function addHairHalf(sculpt: Sculpt, skull: Skull, look: Appearance): void {
  const style = styleOf(look)
  const hatted = look.hat !== 'none'
  if (style) addMass(sculpt, skull, style, hatted)
  if (style?.tied === 'bunches' && !hatted) addBall(sculpt, skull, 105, 1.718, 0.043, 7)
}

/** Locks, and hair tied at the back. */
export function addLooseHair(sculpt: Sculpt, skull: Skull, look: Appearance): void {
  const style = styleOf(look)
  const hatted = look.hat !== 'none'
  if (style?.tied === 'ponytail') addPonytail(sculpt, hatted)
  if (!style || hatted) return
  if (style.tied === 'bun') addBall(sculpt, skull, 180, 1.733, 0.05, 8)
  for (const lock of style.locks ?? []) addLock(sculpt, skull, lock, look.sweep)
}
