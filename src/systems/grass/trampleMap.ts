import {
  TRAMPLE_HOLD,
  TRAMPLE_RATE,
  TRAMPLE_RECOVERED,
  TRAMPLE_TEXEL_SIZE,
  TRAMPLE_TEXELS,
} from '../../shaders/grass/layout.js'
import { smoothstep, TAU } from '../base/math.js'

const MASK = TRAMPLE_TEXELS - 1
const HALF = TRAMPLE_TEXELS / 2
const HELD = TRAMPLE_HOLD * TRAMPLE_RATE
const RECOVERED = TRAMPLE_RECOVERED * TRAMPLE_RATE

/** In radii. Grass is flat within the first, and untouched beyond the second. */
const FLAT = 0.92
const UNTOUCHED = 1.3

/** Grass pressed harder than this keeps the way it lies, so that it does not flip as a body rolls over it. */
const COMMITTED = 0.85 * 255

/**
 * Where grass has been pressed round the focus, as a wrapping grid of stamps. A stamp records when it was made and
 * the shader works out the recovery, so a trail costs nothing once laid. A stamp only ever gives way to a stronger
 * one, so no number of bodies can erase a trail.
 */
export class TrampleMap {
  /** Four bytes a texel: direction, strength, and the time's low and high byte. */
  readonly data = new Uint8Array(TRAMPLE_TEXELS ** 2 * 4)
  /** Whether `data` has changed since this was last cleared. */
  changed = false
  /** The texel in the middle, counted from the world's origin. */
  centerX = 0
  centerZ = 0
  readonly #stamps = new Uint32Array(this.data.buffer)
  /** What is left of a stamp at each age. */
  readonly #remaining = Float32Array.from({ length: RECOVERED }, (_, age) => 1 - smoothstep(HELD, RECOVERED, age))
  #now = 0
  #lastStamp = -Infinity

  /** The time as stamps record it. */
  get now(): number {
    return this.#now & 0xffff
  }

  /** Whether any grass is down. */
  get active(): boolean {
    return this.#now - this.#lastStamp < RECOVERED
  }

  /** Moves the map to the focus, and its clock to a time in seconds. */
  advance(x: number, z: number, time: number): void {
    const before = this.#now
    const wasActive = this.active
    this.#now = Math.floor(time * TRAMPLE_RATE)
    const centerX = Math.round(x / TRAMPLE_TEXEL_SIZE)
    const centerZ = Math.round(z / TRAMPLE_TEXEL_SIZE)
    if (wasActive && !this.active) this.#stamps.fill(0)
    if (this.active) {
      this.#clearEntering(this.centerX, centerX, 1, TRAMPLE_TEXELS)
      this.#clearEntering(this.centerZ, centerZ, TRAMPLE_TEXELS, 1)
      // A row a tick is cleared of old stamps, so that none outlives the 16 bits of its time.
      for (let row = before; row < this.#now; row++) this.#sweep(row & MASK)
    }
    this.centerX = centerX
    this.centerZ = centerZ
  }

  /** Presses the grass along the way that a body went. */
  press(fromX: number, fromZ: number, toX: number, toZ: number, radius: number, strength: number): void {
    const reach = radius * UNTOUCHED
    const firstX = Math.max(Math.ceil((Math.min(fromX, toX) - reach) / TRAMPLE_TEXEL_SIZE), this.centerX - HALF)
    const lastX = Math.min(Math.floor((Math.max(fromX, toX) + reach) / TRAMPLE_TEXEL_SIZE), this.centerX + HALF - 1)
    const firstZ = Math.max(Math.ceil((Math.min(fromZ, toZ) - reach) / TRAMPLE_TEXEL_SIZE), this.centerZ - HALF)
    const lastZ = Math.min(Math.floor((Math.max(fromZ, toZ) + reach) / TRAMPLE_TEXEL_SIZE), this.centerZ + HALF - 1)
    if (firstX > lastX || firstZ > lastZ) return
    const wayX = toX - fromX
    const wayZ = toZ - fromZ
    const perLength = 1 / Math.max(wayX * wayX + wayZ * wayZ, 1e-9)
    const falloff = 1 / (reach - radius * FLAT)
    const stamps = this.#stamps
    const now = this.now

    for (let z = firstZ; z <= lastZ; z++) {
      for (let x = firstX; x <= lastX; x++) {
        let outX = x * TRAMPLE_TEXEL_SIZE - fromX
        let outZ = z * TRAMPLE_TEXEL_SIZE - fromZ
        const along = Math.min(Math.max((outX * wayX + outZ * wayZ) * perLength, 0), 1)
        outX -= wayX * along
        outZ -= wayZ * along
        const squared = outX * outX + outZ * outZ
        if (squared >= reach * reach) continue
        const pressed = (Math.min((reach - Math.sqrt(squared)) * falloff, 1) * strength * 255) | 0
        const index = (z & MASK) * TRAMPLE_TEXELS + (x & MASK)
        const left = this.#left(stamps[index], now)
        if (pressed < left) continue
        const direction = left > COMMITTED ? stamps[index] : Math.round((Math.atan2(outZ, outX) / TAU) * 256)
        stamps[index] = (direction & 255) | (pressed << 8) | (now << 16)
      }
    }
    this.#lastStamp = this.#now
    this.changed = true
  }

  /** How flat the grass is at the texel nearest a point, from 0 to 1. */
  flatness(x: number, z: number): number {
    const index =
      (Math.round(z / TRAMPLE_TEXEL_SIZE) & MASK) * TRAMPLE_TEXELS + (Math.round(x / TRAMPLE_TEXEL_SIZE) & MASK)
    return this.#left(this.#stamps[index], this.now) / 255
  }

  #left(stamp: number, now: number): number {
    const age = (now - (stamp >>> 16)) & 0xffff
    return age < RECOVERED ? ((stamp >>> 8) & 255) * this.#remaining[age] : 0
  }

  #sweep(row: number): void {
    for (let i = row * TRAMPLE_TEXELS; i < (row + 1) * TRAMPLE_TEXELS; i++)
      if (this.#left(this.#stamps[i], this.now) === 0) this.#stamps[i] = 0
  }

  /** Clears the columns or rows that a move brings in at one side, which still hold what left at the other. */
  #clearEntering(from: number, to: number, lineStride: number, texelStride: number): void {
    const first = Math.min(from, to) + HALF
    for (let line = first; line < first + Math.min(Math.abs(to - from), TRAMPLE_TEXELS); line++) {
      for (let i = 0; i < TRAMPLE_TEXELS; i++) this.#stamps[(line & MASK) * lineStride + i * texelStride] = 0
      this.changed = true
    }
  }
}
