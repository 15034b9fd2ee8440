import { DEGREE } from '../../../systems/base/math.js'

/** Where a pose becomes a fault. Lengths are shares of the figure's size. */
export const LIMITS = {
  /** The body's reach from its middle, and its least spread along any axis, over those of the bind pose. */
  exploded: 2.2,
  shrunk: 0.3,
  flattened: 0.2,
  /** What a part may be scaled by along one axis, a prop too, and what is left of a part that has collapsed. */
  swollen: 4,
  swollenProp: 25,
  crushed: 0.02,
  /** What most of the body's parts may be scaled by together. */
  grown: 2,
  /** The gap that opens at a joint, what an edge across a seam may grow by, and how far a prop goes unremarked. */
  gap: 0.15,
  tear: 0.45,
  thrown: 1.5,
  /** How far a joint may be from the skin that it moves, and the share of joints that may be farther. */
  misfit: 0.08,
  misfits: 0.2,
  /** How far a joint may be turned from its bind pose with no clip playing. The same share may be turned farther. */
  wrung: 120 * DEGREE,
  /** How far a knee or an elbow may bend against its hinge. */
  knee: 25 * DEGREE,
  elbow: 25 * DEGREE,
  /** How far from upright a body may be all through a clip that is done standing. */
  lying: 60 * DEGREE,
  /** In a thirtieth of a second: the trunk's turn and its move, and any other part's move about the trunk. */
  flip: 65 * DEGREE,
  leap: 0.25,
  fling: 0.4,
  /** A part's move that is told as a warning. */
  twitch: 0.3,
  /** A move is sudden if it is this many times those round it. */
  sudden: 4,
}

export const inDegrees = (radians: number): string => `${Math.round(radians / DEGREE)}°`
export const inPercent = (share: number): string => `${Math.round(share * 100)}%`
export const inTimes = (ratio: number): string => `${Number(ratio.toPrecision(2))} times`
