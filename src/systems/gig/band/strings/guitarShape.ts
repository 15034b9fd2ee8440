import {
  BoxGeometry,
  CatmullRomCurve3,
  Color,
  CylinderGeometry,
  ExtrudeGeometry,
  Shape,
  Vector2,
  Vector3,
  type BufferGeometry,
  type ColorRepresentation,
  type Matrix4,
} from 'three/webgpu'
import { lerp } from '../../../base/math.js'
import { createStream } from '../../../base/random.js'
import { appearanceOf } from '../../../cast/appearance.js'
import type { Finish, PropBuilder } from '../../../props/propBuilder.js'
import type { Seed } from '../../../world/world.js'
import { CHROME, RUBBER } from '../drums/hardware.js'
import { DESIGNS, PAINTS, type Design, type Outline } from './designs.js'
import { SIZE, type Fretboard, type StringRole } from './fretboard.js'

const MM = 0.001
/** Metres along Z from the strings: the fingerboard's face, the body's face and back, and the head's face. */
const LEVEL = { board: -0.004, face: -0.013, back: -0.055, head: -0.012 } as const
/** Metres: half the neck's width at the nut and at its far end, and its thickness. */
const NECK = { nut: 0.022, end: 0.029, thick: 0.018 } as const
/** How many paints are passed over, as too like the top that the instrument is seen against. */
const TOO_ALIKE = 2
const FRETS = 20
const DOTTED = [3, 5, 7, 9, 12, 15, 17]
/** How many strings, their radius in metres, and the size of the tuners. Strings are stout, to show from the floor. */
const STRUNG = { guitar: { count: 6, radius: 0.0007, tuner: 1 }, bass: { count: 4, radius: 0.0013, tuner: 1.6 } }
const MAPLE: Finish = { color: '#dfb877', roughness: 0.45 }
const ROSEWOOD: Finish = { color: '#43281d', roughness: 0.6 }
const PEARL: Finish = { color: '#f4ecd8', roughness: 0.4 }

type Add = (shape: BufferGeometry, finish: Finish) => void

const pairsOf = (outline: Outline): Vector2[] =>
  Array.from({ length: outline.length / 2 }, (_, i) => new Vector2(outline[2 * i] * MM, outline[2 * i + 1] * MM))

/** A colour as a point in sRGB, where distances are nearer to what the eye makes of them. */
const shadeOf = (color: ColorRepresentation): Vector3 =>
  new Vector3().setFromColor(new Color(color).convertLinearToSRGB())

/** A rounded outline with thickness, between two levels. */
function slab(outline: Outline, from: number, to: number, bevel = 0): BufferGeometry {
  const knots = pairsOf(outline).map(({ x, y }) => new Vector3(x, y, 0))
  const points = new CatmullRomCurve3(knots, true).getPoints(3 * knots.length).slice(1)
  return new ExtrudeGeometry(new Shape(points.map(({ x, y }) => new Vector2(x, y))), {
    depth: to - from - 2 * bevel,
    bevelEnabled: bevel > 0,
    bevelSegments: 2,
    bevelSize: bevel,
    bevelThickness: bevel,
    bevelOffset: -bevel,
  }).translate(0, 0, from + bevel)
}

const block = (x: number, y: number, long: number, wide: number, from: number, to: number): BufferGeometry =>
  new BoxGeometry(long, wide, to - from).translate(x, y, (from + to) / 2)

const stud = (x: number, y: number, radius: number, from: number, to: number): BufferGeometry =>
  new CylinderGeometry(radius, radius, to - from, 8).rotateX(Math.PI / 2).translate(x, y, (from + to) / 2)

/** The generated guitar or bass that a seed stands for. */
export class GuitarShape {
  readonly fretboard: Fretboard
  readonly #design: Design
  readonly #paint: readonly [string, string]

  constructor(
    private readonly role: StringRole,
    seed: Seed,
  ) {
    const random = createStream(seed, role)
    const { body, button } = (this.#design = random.pick(DESIGNS[role]))
    const corners = pairsOf(body)
    const top = shadeOf(appearanceOf(seed).palette.top)
    const contrast = ([paint]: readonly string[]): number => shadeOf(paint).distanceTo(top)
    this.#paint = random.pick(PAINTS[role].toSorted((a, b) => contrast(a) - contrast(b)).slice(TOO_ALIKE))
    this.fretboard = {
      tail: Math.max(...corners.filter(({ x, y }) => x < 0 && y === 0).map(({ x }) => x)),
      pick: role === 'guitar' ? 0.09 : 0.13,
      joint: Math.max(...corners.filter(({ y }) => y <= 0).map(({ x }) => x)),
      nut: SIZE[role].nut,
      neck: (NECK.nut + NECK.end) / 2,
      side: Math.max(...corners.map(({ y }) => y)),
      back: -LEVEL.back,
      button: [button[0] * MM, button[1] * MM, (LEVEL.face + LEVEL.back) / 2],
    }
  }

  addTo(builder: PropBuilder, place: Matrix4): void {
    const add: Add = (shape, finish) => void builder.add(shape.applyMatrix4(place), finish)
    this.#addBody(add)
    this.#addNeck(add)
    this.#addStrings(add)
  }

  #addBody(add: Add): void {
    const { body, guard, pickups, coil, knobs } = this.#design
    const { face, back } = LEVEL
    add(slab(body, back, face, 0.008), { color: this.#paint[0], roughness: 0.3 })
    add(slab(guard, face, face + 0.002), { color: this.#paint[1], roughness: 0.4 })
    for (const x of pickups) {
      add(block(x * MM, 0, coil * MM, 0.074, face, -0.004), RUBBER)
      add(block(x * MM, 0, 0.4 * coil * MM, 0.06, face, -0.003), CHROME)
    }
    add(block(-0.012, 0, 0.04, 0.076, face, -0.002), CHROME)
    for (const { x, y } of pairsOf(knobs)) add(stud(x, y, 0.011, face, 0.002), { color: '#c79a3c', metal: 0.5 })
  }

  #addNeck(add: Add): void {
    const { nut } = this.fretboard
    const { head, paired } = this.#design
    const fret = (n: number): number => nut * 2 ** (-n / 12)
    const end = fret(FRETS + 0.5)
    const half = (x: number): number => lerp(NECK.end, NECK.nut, (x - end) / (nut - end))
    const under = LEVEL.board - 0.005
    const round = new CylinderGeometry(NECK.nut, NECK.end, nut - end, 6, 1, false, Math.PI / 2, Math.PI)
    round.rotateZ(-Math.PI / 2).scale(1, 1, NECK.thick / NECK.end)
    add(round.translate((nut + end) / 2, 0, under), MAPLE)
    const board = [-1, 1].flatMap((y) => (y < 0 ? [end, nut] : [nut, end]).map((x) => new Vector2(x, y * half(x))))
    const options = { depth: LEVEL.board - under, bevelEnabled: false }
    add(new ExtrudeGeometry(new Shape(board), options).translate(0, 0, under), ROSEWOOD)
    for (let n = 1; n <= FRETS; n++) add(block(fret(n), 0, 0.0022, 2 * half(fret(n)), under, -0.0028), CHROME)
    for (const n of DOTTED) add(stud(fret(n - 0.5), 0, 0.0045, under, LEVEL.board + 0.0006), PEARL)
    add(block(nut, 0, 0.006, 2 * NECK.nut, under, 0), PEARL)
    add(slab(head, LEVEL.head - 0.014, LEVEL.head).translate(nut - 0.004, 0, 0), paired ? ROSEWOOD : MAPLE)
  }

  #addStrings(add: Add): void {
    const { count, radius, tuner } = STRUNG[this.role]
    const { nut } = this.fretboard
    const { paired, head } = this.#design
    const long = Math.max(...pairsOf(head).map(({ x }) => x))
    const wire = (from: Vector3, to: Vector3): void => {
      const shape = new CylinderGeometry(radius, radius, from.distanceTo(to), 3, 1, true).rotateX(Math.PI / 2)
      const middle = from.clone().lerp(to, 0.5)
      add(shape.lookAt(to.clone().sub(from)).translate(middle.x, middle.y, middle.z), { color: '#e8e4da', metal: 0.4 })
    }
    for (let i = 0; i < count; i++) {
      const across = 1 - (2 * i) / (count - 1)
      const side = paired && across < 0 ? -1 : 1
      const along = paired ? (1 - Math.abs(across)) * 1.1 : (1 - across) / 2
      const post = new Vector3(nut + long * lerp(0.25, 0.8, along), 0, -0.004)
      post.y = paired ? side * 0.016 : lerp(0.028, -0.008, along)
      const over = new Vector3(nut, across * (NECK.nut - 0.004), 0)
      wire(new Vector3(-0.02, across * 0.027, 0), over)
      wire(over, post)
      add(stud(post.x, post.y, 0.004 * tuner, LEVEL.head, 0), CHROME)
      const level = LEVEL.head - 0.008
      add(block(post.x, post.y + side * 0.016, 0.004, 0.032, level - 0.002, level + 0.002), CHROME)
      add(stud(post.x, post.y + side * (0.026 + 0.007 * tuner), 0.008 * tuner, level - 0.002, level + 0.002), CHROME)
    }
  }
}
