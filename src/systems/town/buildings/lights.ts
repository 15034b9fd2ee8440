import { DataTexture, RedFormat } from 'three/webgpu'
import { PLACE_ROW } from '../../../shaders/town/buildingCodes.js'
import { lerp, wrap } from '../../base/math.js'
import { isOpen } from '../../plan/hours.js'
import type { LaidPlace } from '../../plan/layout.js'

/** The share of windows with a lamp on, every two hours from midnight. */
const LIT = [0.24, 0.08, 0.06, 0.26, 0.3, 0.2, 0.2, 0.2, 0.35, 0.52, 0.58, 0.46] as const

export function litShareAt(hour: number): number {
  const at = wrap(hour, 24) / 2
  return lerp(LIT[Math.floor(at) % LIT.length], LIT[Math.ceil(at) % LIT.length], at % 1)
}

/** Tells the shader which places are open. Texel 0 is for what belongs to none. */
export class OpenPlaces {
  readonly texture: DataTexture
  readonly #data: Uint8Array
  #minute = NaN

  constructor(private readonly places: readonly LaidPlace[]) {
    const rows = Math.ceil((places.length + 1) / PLACE_ROW)
    this.#data = new Uint8Array(rows * PLACE_ROW)
    this.texture = Object.assign(new DataTexture(this.#data, PLACE_ROW, rows, RedFormat), { needsUpdate: true })
  }

  update(hour: number, day: number): void {
    const minute = Math.floor((day * 24 + hour) * 60)
    if (minute === this.#minute) return
    this.#minute = minute
    for (let i = 0; i < this.places.length; i++) {
      const value = isOpen(this.places[i].hours, hour, day) ? 255 : 0
      if (this.#data[i + 1] === value) continue
      this.#data[i + 1] = value
      this.texture.needsUpdate = true
    }
  }
}
