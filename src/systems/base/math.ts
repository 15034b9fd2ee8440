export const TAU = Math.PI * 2
/** In radians. */
export const DEGREE = Math.PI / 180
/** The fractions of its multiples are spread evenly, however few are taken. */
export const GOLDEN = 0.6180339887498949

/** The remainder that is never negative. */
export function wrap(value: number, period: number): number {
  return value - Math.floor(value / period) * period
}

/** The radians about Y of a level direction. At 0 it is −Z. */
export const headingOf = (x: number, z: number): number => Math.atan2(-x, -z)

/** The shorter turn from one heading to another, from −π up to π. */
export const shortestTurn = (from: number, to: number): number => wrap(to - from + Math.PI, TAU) - Math.PI

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max)
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share
}

export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1)
  return share * share * (3 - 2 * share)
}

/**
 * Interpolates a square cell as two triangles that share the diagonal from (0, 0) to (1, 1).
 * The terrain's mesh, the ground's queries and the grass's roots all split cells this way, so they agree exactly.
 */
export function splitCell(h00: number, h10: number, h01: number, h11: number, u: number, v: number): number {
  return u >= v ? h00 + (h10 - h00) * u + (h11 - h10) * v : h00 + (h01 - h00) * v + (h11 - h01) * u
}
