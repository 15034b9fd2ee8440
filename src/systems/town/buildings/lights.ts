import { DataTexture, RGFormat } from 'three/webgpu'
import { PLACE_ROW } from '../../../shaders/town/buildingCodes.js'
import { lerp, wrap } from '../../base/math.js'
import { isOpen } from '../../plan/hours.js'
import type { LaidPlace } from '../../plan/layout.js'
import type { Room } from '../../world/room.js'

/** The share of windows with a lamp on, every two hours from midnight. */
const LIT = [0.24, 0.08, 0.06, 0.26, 0.3, 0.2, 0.2, 0.2, 0.35, 0.52, 0.58, 0.46] as const

export function litShareAt(hour: number): number {
  const at = wrap(hour, 24) / 2
  return lerp(LIT[Math.floor(at) % LIT.length], LIT[Math.ceil(at) % LIT.length], at % 1)
}

/** Tells the shader which places are open, and whose doorways are holes. Texel 0 is for what belongs to none. */
export class OpenPlaces {
  readonly texture: DataTexture
  readonly #data: Uint8Array
  #minute = NaN
  readonly #holes: number[] = []

  constructor(private readonly places: readonly LaidPlace[]) {
    const rows = Math.ceil((places.length + 1) / PLACE_ROW)
    this.#data = new Uint8Array(rows * PLACE_ROW * 2)
    this.texture = Object.assign(new DataTexture(this.#data, PLACE_ROW, rows, RGFormat), { needsUpdate: true })
  }

  update(hour: number, day: number): void {
    const minute = Math.floor((day * 24 + hour) * 60)
    if (minute === this.#minute) return
    this.#minute = minute
    for (let i = 0; i < this.places.length; i++) this.#write(i, 0, isOpen(this.places[i].hours, hour, day))
  }

  /** Makes a hole of the doorway of each room that is shown, and of no other. */
  pierce(opened: readonly { index: number }[], rooms: ReadonlyMap<string, Room>): void {
    const holes = this.#holes
    for (let i = 0; i < opened.length; i++) if (!holes.includes(opened[i].index)) holes.push(opened[i].index)
    for (let i = holes.length - 1; i >= 0; i--) {
      const room = rooms.get(this.places[holes[i]].id)
      this.#write(holes[i], 1, room?.shown ?? false)
      if (!room) holes.splice(i, 1)
    }
  }

  #write(place: number, channel: number, on: boolean): void {
    const at = (place + 1) * 2 + channel
    if (this.#data[at] > 0 === on) return
    this.#data[at] = on ? 255 : 0
    this.texture.needsUpdate = true
  }
}
