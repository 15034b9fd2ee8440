import type { Appearance } from '../appearance.js'
import { styleOf } from './hair.js'
import type { Sculpt } from './sculpt.js'
import { addBall, addTube, vector } from './shapes.js'
import { boundTo } from './skin.js'
import type { Skull } from './skull.js'

// prettier-ignore
/** Metres: a height, the way back and a radius. Under a hat it is tied low. */
const PONYTAIL = {
  high: [[1.675, 0.11, 0.026], [1.694, 0.146, 0.022], [1.69, 0.18, 0.038], [1.645, 0.203, 0.047], [1.575, 0.196, 0.043], [1.51, 0.178, 0.027], [1.445, 0.186, 0]],
  low: [[1.585, 0.1, 0.026], [1.572, 0.136, 0.022], [1.535, 0.157, 0.036], [1.48, 0.16, 0.033], [1.405, 0.168, 0]],
}

/** A bun, two of them, or a ponytail. A hat leaves room for the last alone. */
export function addTiedHair(sculpt: Sculpt, skull: Skull, look: Appearance): void {
  const tied = styleOf(look)?.tied
  const hatted = look.hat !== 'none'
  const skin = boundTo('head')
  const ball = (bearing: number, y: number, radius: number, sides: number): void => {
    const at = skull.at(bearing, y, 0.008 + radius * 0.62)
    addBall(sculpt, { at, up: skull.outward(at), width: radius, depth: radius * 0.88, skin }, sides, 'hair')
  }
  if (tied === 'bun' && !hatted) ball(180, 1.733, 0.054, 10)
  if (tied === 'bunches' && !hatted) for (const side of [-1, 1]) ball(105 * side, 1.718, 0.045, 8)
  if (tied !== 'ponytail') return
  const knots = PONYTAIL[hatted ? 'low' : 'high'].map(([y, z, width], i) => ({
    at: vector(0, y, z),
    width,
    up: vector(1, 0, 0),
    skin,
    shade: i < 2 ? 0.6 : 1.25 - 0.08 * i,
  }))
  addTube(sculpt, knots, 7, 'hair')
}
