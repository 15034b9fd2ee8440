import { WAVE_UNIT, type Ribbon } from '../../shaders/megacity/layout.js'
import { lerp, smoothstep, wrap } from '../base/math.js'
import { draw, mix } from '../base/random.js'

/** Metres across a district of height and one of colour, and from the origin to the edge of the first downtown. */
const SCALE = { height: 1250, color: 1000, downtown: 1700 } as const

function noise(key: number, x: number, z: number): number {
  const column = Math.floor(x)
  const row = Math.floor(z)
  const u = smoothstep(0, 1, x - column)
  const near = lerp(draw(key, column, row), draw(key, column + 1, row), u)
  const far = lerp(draw(key, column, row + 1), draw(key, column + 1, row + 1), u)
  return lerp(near, far, smoothstep(0, 1, z - row))
}

/** How built up a place is: 0 in the low quarters, and 1 downtown. */
export function statureAt(key: number, x: number, z: number): number {
  const downtown = 1 - smoothstep(0.5, 1.2, Math.sqrt(x * x + z * z) / SCALE.downtown)
  return Math.max(smoothstep(0.25, 0.8, noise(mix(key, 1), x / SCALE.height, z / SCALE.height)), downtown)
}

/** Which of the palette's lights a place favours, from 0 to 1. */
export function accentAt(key: number, x: number, z: number): number {
  return smoothstep(0.15, 0.85, noise(mix(key, 2), x / SCALE.color + 0.5, z / SCALE.color + 0.5))
}

/** Metres across a ribbon's axis from its middle. `ribbonOffset` in the shaders is the same function. */
export function ribbonOffset({ along, spacing, shift, slope, waves }: Ribbon, x: number, z: number): number {
  const run = along === 'x' ? x : z
  let offset = (along === 'x' ? z : x) + run * slope + shift
  for (let i = 0; i < waves.length; i++) offset += waves[i][0] * Math.sin(run * waves[i][1] * WAVE_UNIT)
  return wrap(offset + spacing / 2, spacing) - spacing / 2
}
