import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three/webgpu'
import { clamp, lerp, TAU } from '../base/math.js'
import type { RandomStream } from '../base/random.js'

const SIZE = 256

/** For each channel, the cells across the texture in its first octave, and the weight of each octave. */
const CHANNELS = [
  { cells: 8, weights: [1, 0.5, 0.3, 0.2] },
  { cells: 16, weights: [1, 0.6, 0.4] },
  { cells: 8, weights: [1, 0.35, 0.22] },
  { cells: 4, weights: [1, 0.55, 0.3, 0.17, 0.1] },
]

/** The standard deviation that every channel is scaled to, about a mean of 0.5, so that thresholds suit any seed. */
const DEVIATION = 0.17

const ease = (t: number): number => t * t * t * (t * (t * 6 - 15) + 10)

/** Adds one octave of gradient noise that repeats after `cells`. */
function addOctave(field: Float32Array, cells: number, weight: number, random: RandomStream): void {
  const angles = Float32Array.from({ length: cells * cells }, () => random.next() * TAU)
  const [slopeX, slopeY] = [angles.map(Math.cos), angles.map(Math.sin)]
  const [shiftX, shiftY] = [random.range(0, cells), random.range(0, cells)]
  const corner = (column: number, row: number, u: number, v: number): number => {
    const i = (row % cells) * cells + (column % cells)
    return slopeX[i] * u + slopeY[i] * v
  }
  for (let i = 0; i < field.length; i++) {
    const x = ((i % SIZE) * cells) / SIZE + shiftX
    const y = (Math.floor(i / SIZE) * cells) / SIZE + shiftY
    const column = Math.floor(x)
    const row = Math.floor(y)
    const u = x - column
    const v = y - row
    const near = lerp(corner(column, row, u, v), corner(column + 1, row, u - 1, v), ease(u))
    const far = lerp(corner(column, row + 1, u, v - 1), corner(column + 1, row + 1, u - 1, v - 1), ease(u))
    field[i] += lerp(near, far, ease(v)) * weight
  }
}

/**
 * Four channels of repeating noise. One lookup in it is far cheaper than computing noise in a shader.
 * With no stream it is left blank, for a stage that draws nothing.
 */
export function createNoiseTexture(random: RandomStream | null): DataTexture {
  const data = new Uint8Array(SIZE * SIZE * 4)
  CHANNELS.forEach(({ cells, weights }, channel) => {
    if (!random) return
    const field = new Float32Array(SIZE * SIZE)
    weights.forEach((weight, octave) => addOctave(field, cells << octave, weight, random))
    const gain = DEVIATION / Math.sqrt(field.reduce((sum, value) => sum + value * value, 0) / field.length)
    field.forEach((value, i) => (data[i * 4 + channel] = Math.round(clamp(0.5 + value * gain, 0, 1) * 255)))
  })
  const texture = new DataTexture(data, SIZE, SIZE)
  texture.name = 'Backlot noise'
  texture.wrapS = texture.wrapT = RepeatWrapping
  texture.magFilter = LinearFilter
  texture.minFilter = LinearMipmapLinearFilter
  texture.generateMipmaps = true
  texture.needsUpdate = true
  return texture
}
