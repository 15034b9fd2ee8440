import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js'
import {
  BoxGeometry,
  CircleGeometry,
  RingGeometry,
  SphereGeometry,
  type BufferGeometry,
  type Matrix4,
} from 'three/webgpu'
import type { Finish, PropBuilder, Triple } from '../../props/propBuilder.js'
import { GEAR } from './finishes.js'

/** An amp's covering, and the cloth over its speakers. */
export const LIVERIES = [
  { hide: GEAR.black, grille: { color: '#6d6152', roughness: 1 } },
  { hide: { color: '#c9621e' }, grille: { color: '#cdb98e', roughness: 1 } },
  { hide: { color: '#b99a5b' }, grille: { color: '#4a2c22', roughness: 1 } },
  { hide: GEAR.black, grille: { color: '#9a9ca0', roughness: 0.8 } },
] as const satisfies { hide: Finish; grille: Finish }[]

export type Livery = (typeof LIVERIES)[number]

/** Metres between layers that lie on each other, enough for a depth buffer from across a field. */
const LAYER = 0.008

/** Builds loudspeakers and amps. Each stands on the origin of `place`, and faces its −Z. */
export class Cabinets {
  constructor(
    private readonly builder: PropBuilder,
    private readonly place: Matrix4,
  ) {}

  /** A head on one or two cabinets behind grille cloth. */
  guitarAmp([width, height, depth]: Triple, { hide, grille }: Livery): void {
    const cabinets = height > 1.3 ? 2 : 1
    const each = (height - 0.26) / cabinets
    for (let i = 0; i < cabinets; i++) {
      const y = each * (i + 0.5)
      this.#case([width, each - 0.006, depth], y, hide)
      this.#panel(width - 0.08, each - 0.09, [0, y, -depth / 2], 1, GEAR.ivory)
      this.#panel(width - 0.1, each - 0.11, [0, y, -depth / 2], 2, grille)
      this.#panel(width * 0.28, 0.04, [0, y + each * 0.28, -depth / 2], 3, GEAR.ivory)
    }
    this.#head(width - 0.04, height - 0.13, depth - 0.08, hide, GEAR.brass)
  }

  /** A head on a cabinet of bare cones. */
  bassAmp([width, height, depth]: Triple): void {
    const body = height - 0.26
    const rows = Math.max(Math.round(body / (width / 2)), 1)
    this.#case([width, body, depth], body / 2, GEAR.black)
    for (let row = 0; row < rows; row++)
      for (const side of [-1, 1])
        this.#driver(Math.min(width / 2, body / rows) * 0.43, [
          side * width * 0.23,
          (body * (row + 0.5)) / rows,
          -depth / 2,
        ])
    this.#head(width - 0.08, height - 0.13, depth - 0.08, GEAR.black, GEAR.alloy)
  }

  /** A woofer under a horn. */
  speaker([width, height, depth]: Triple, bottom = 0): void {
    this.#case([width, height, depth], bottom + height / 2, GEAR.black)
    this.#driver(width * 0.41, [0, bottom + width / 2, -depth / 2])
    const horn: Triple = [0, bottom + (height + width) / 2 - 0.01, -depth / 2]
    this.#panel(width * 0.66, (height - width) * 0.6, horn, 1, GEAR.rim)
    this.#panel(width * 0.5, (height - width) * 0.36, horn, 2, GEAR.cone)
  }

  /** Cones side by side: a subwoofer, a monitor, or one box of a line array. */
  bin([width, height, depth]: Triple, bottom = 0): void {
    this.#case([width, height, depth], bottom + height / 2, GEAR.black)
    const cones = Math.max(Math.min(Math.floor(width / height), 3), 1)
    for (let i = 0; i < cones; i++)
      this.#driver(Math.min(height, width) * 0.42, [width * ((i + 0.5) / cones - 0.5), bottom + height / 2, -depth / 2])
  }

  #add(shape: BufferGeometry, finish: Finish): void {
    this.builder.add(shape.applyMatrix4(this.place), finish)
  }

  #case(size: Triple, y: number, finish: Finish): void {
    this.#add(new RoundedBoxGeometry(...size, 1, 0.022).translate(0, y, 0), finish)
  }

  #panel(width: number, height: number, [x, y, z]: Triple, layer: number, finish: Finish): void {
    this.#add(new BoxGeometry(width, height, LAYER).translate(x, y, z - LAYER * (layer - 0.5)), finish)
  }

  #driver(radius: number, [x, y, z]: Triple): void {
    const facing = (shape: BufferGeometry): BufferGeometry => shape.rotateY(Math.PI).translate(x, y, z - LAYER)
    this.#add(facing(new RingGeometry(radius * 0.86, radius, 16)), GEAR.rim)
    this.#add(facing(new CircleGeometry(radius * 0.86, 16)), GEAR.cone)
    this.#add(facing(new SphereGeometry(radius * 0.27, 8, 4, 0, Math.PI).scale(1, 1, 0.5)), GEAR.rim)
  }

  #head(width: number, y: number, depth: number, hide: Finish, plate: Finish): void {
    const front = -depth / 2
    this.#case([width, 0.25, depth], y, hide)
    this.#panel(width - 0.08, 0.07, [0, y + 0.055, front], 1, GEAR.cloth)
    this.#panel(width - 0.08, 0.08, [0, y - 0.045, front], 1, plate)
    for (let knob = 0; knob < 6; knob++)
      this.#panel(0.028, 0.028, [(knob / 7 - 0.42) * (width - 0.1), y - 0.045, front], 3, GEAR.cone)
    this.#panel(0.02, 0.02, [width / 2 - 0.08, y - 0.045, front], 2, GEAR.pilot)
  }
}
