import { Color, Euler, Matrix4, Quaternion, Vector3, type BufferGeometry } from 'three/webgpu'
import { TAU } from '../../base/math.js'
import type { Triple } from '../../props/propBuilder.js'
import { Vertices } from './vertices.js'

export interface Paint {
  /** A CSS colour, and what it is multiplied by. */
  color: string
  tone?: number
  /** Default 0.75. */
  roughness?: number
  metal?: number
  /** The multiple of its own colour that it gives off. */
  glow?: number
}

/** The outline of something turned on a lathe, from the bottom up: metres from its axis, and above its foot. */
export type Profile = readonly (readonly [radius: number, y: number])[]

/** Shades a vertex's colour in place, and returns the glow that it gains. */
export type Bake = (point: Vector3, normal: Vector3, color: Color) => number

/** Metres between the vertices of a large face, so that baked light can vary across it. */
const CELL = 0.4
/** The cosine between two edges of a profile above which they are shaded as one curve. */
const SMOOTH = 0.6
const UP = /* @__PURE__ */ new Vector3(0, 1, 0)

const cellsAlong = (side: Triple): number => Math.ceil(Math.sqrt(side[0] ** 2 + side[1] ** 2 + side[2] ** 2) / CELL)

/** Builds a room's geometry for the props' material. Unlike `PropBuilder` it bakes light, and is fast enough to run while walking. */
export class Mesher {
  bake: Bake | null = null
  readonly #vertices = new Vertices()
  readonly #colors = new Map<string, Color>()
  readonly #point = new Vector3()
  readonly #normal = new Vector3()
  readonly #color = new Color()
  #space = new Matrix4()
  /** The light on a small thing, while that is drawn. */
  #even: { tint: Color; glow: number } | null = null
  #paint: Paint | null = null
  readonly #coat = new Color()

  /** Draws in a space that is moved, and turned by a heading or by radians about X, Y and Z. */
  at(position: Triple, turn: number | Triple, draw: () => void): void {
    const [x, y, z] = typeof turn === 'number' ? [0, turn, 0] : turn
    this.#within(new Matrix4().makeRotationFromEuler(new Euler(x, y, z, 'YXZ')).setPosition(...position), draw)
  }

  /** Draws something so small that light is baked once for all of it, which saves most of a shop's time. */
  small(foot: Triple, draw: () => void): void {
    const point = this.#point.set(...foot).applyMatrix4(this.#space)
    const tint = new Color(1, 1, 1)
    this.#even = {
      tint,
      glow: this.bake?.(point, this.#normal.set(0, 0, -1).transformDirection(this.#space), tint) ?? 0,
    }
    this.#within(new Matrix4().makeTranslation(...foot), draw)
    this.#even = null
  }

  /** A parallelogram from a corner. It faces along `u` × `v`. */
  face([x, y, z]: Triple, u: Triple, v: Triple, paint: Paint): void {
    const columns = cellsAlong(u)
    const rows = cellsAlong(v)
    if (columns * rows === 0) return
    const [nx, ny, nz] = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
    const first = this.#count
    for (let row = 0; row <= rows; row++)
      for (let column = 0; column <= columns; column++) {
        const a = column / columns
        const b = row / rows
        this.#point.set(x + u[0] * a + v[0] * b, y + u[1] * a + v[1] * b, z + u[2] * a + v[2] * b)
        this.#vertex(nx, ny, nz, paint)
      }
    this.#stitch(first, columns, rows)
  }

  /** An upright rectangle that faces −Z, by the middle of its foot. */
  panel(width: number, height: number, [x, y, z]: Triple, paint: Paint): void {
    this.face([x + width / 2, y, z], [-width, 0, 0], [0, height, 0], paint)
  }

  /** A level rectangle that faces up, by its middle. */
  mat(width: number, depth: number, [x, y, z]: Triple, paint: Paint): void {
    this.face([x - width / 2, y, z + depth / 2], [width, 0, 0], [0, 0, -depth], paint)
  }

  /** A triangle that hangs from an edge along X, and shows from both sides. */
  flag(from: Triple, to: Triple, drop: number, paint: Paint): void {
    const tip: Triple = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - drop, from[2]]
    for (const side of [-1, 1]) {
      const first = this.#count
      for (const corner of side < 0 ? [from, to, tip] : [to, from, tip]) {
        this.#point.set(...corner)
        this.#vertex(0, 0, side, paint)
      }
      this.#vertices.triangle(first, first + 1, first + 2)
    }
  }

  /** A box, by the middle of its underside. */
  box([width, height, depth]: Triple, [x, y, z]: Triple, paint: Paint): void {
    const [left, right, front, back] = [x - width / 2, x + width / 2, z - depth / 2, z + depth / 2]
    const up: Triple = [0, height, 0]
    this.face([right, y, front], [-width, 0, 0], up, paint)
    this.face([left, y, back], [width, 0, 0], up, paint)
    this.face([left, y, front], [0, 0, depth], up, paint)
    this.face([right, y, back], [0, 0, -depth], up, paint)
    this.face([left, y + height, back], [width, 0, 0], [0, 0, -depth], paint)
    this.face([left, y, front], [width, 0, 0], [0, 0, depth], paint)
  }

  /** Something round, by the middle of its foot. A list of paints has one for each edge of the profile. */
  lathe(profile: Profile, [x, y, z]: Triple, paint: Paint | readonly Paint[], sides = 8): void {
    const slopes = profile.slice(1).map(([radius, height], i) => {
      const [out, up] = [height - profile[i][1], profile[i][0] - radius]
      return [out / Math.hypot(out, up), up / Math.hypot(out, up)]
    })
    slopes.forEach(([out, up], edge) => {
      const first = this.#count
      const coat = 'color' in paint ? paint : paint[Math.min(edge, paint.length - 1)]
      for (let end = 0; end < 2; end++) {
        const [radius, height] = profile[edge + end]
        const [otherOut, otherUp] = slopes[edge + 2 * end - 1] ?? [0, 0]
        const share = out * otherOut + up * otherUp > SMOOTH ? 1 : 0
        const outward = out + share * otherOut
        for (let side = 0; side <= sides; side++) {
          const sin = Math.sin((side * TAU) / sides)
          const cos = Math.cos((side * TAU) / sides)
          this.#point.set(x + radius * sin, y + height, z + radius * cos)
          this.#vertex(outward * sin, up + share * otherUp, outward * cos, coat)
        }
      }
      this.#stitch(first, sides, 1)
    })
  }

  /** A cylinder with a lid, by the middle of its foot. */
  drum(radius: number, height: number, foot: Triple, paint: Paint | readonly Paint[], sides = 8): void {
    // prettier-ignore
    this.lathe([[radius, 0], [radius, height], [0, height]], foot, paint, sides)
  }

  /** An ellipsoid, by its middle. */
  ball(radii: number | Triple, [x, y, z]: Triple, paint: Paint, sides = 6): void {
    const [a, b, c] = typeof radii === 'number' ? [radii, radii, radii] : radii
    const [first, rows] = [this.#count, Math.ceil(sides * 0.6)]
    for (let row = 0; row <= rows; row++)
      for (let side = 0, ring = Math.sin((row * Math.PI) / rows); side <= sides; side++) {
        const up = -Math.cos((row * Math.PI) / rows)
        const across = ring * Math.sin((side * TAU) / sides)
        const along = ring * Math.cos((side * TAU) / sides)
        this.#point.set(x + a * across, y + b * up, z + c * along)
        this.#vertex(across / a, up / b, along / c, paint)
      }
    this.#stitch(first, sides, rows)
  }

  /** A tube with open ends. */
  rod(from: Triple, to: Triple, radius: number, paint: Paint, sides = 5): void {
    const along = new Vector3(...to).sub(new Vector3(...from))
    const length = along.length()
    const turn = new Quaternion().setFromUnitVectors(UP, along.normalize())
    const space = new Matrix4().makeRotationFromQuaternion(turn).setPosition(...from)
    // prettier-ignore
    this.#within(space, () => this.lathe([[radius, 0], [radius, length]], [0, 0, 0], paint, sides))
  }

  build(): BufferGeometry {
    return this.#vertices.build()
  }

  get #count(): number {
    return this.#vertices.count
  }

  #within(space: Matrix4, draw: () => void): void {
    const outer = this.#space
    this.#space = space.premultiply(outer)
    draw()
    this.#space = outer
  }

  /** Adds the vertex at `#point`. */
  #vertex(nx: number, ny: number, nz: number, paint: Paint): void {
    const point = this.#point.applyMatrix4(this.#space)
    const normal = this.#normal.set(nx, ny, nz).transformDirection(this.#space)
    if (paint !== this.#paint) {
      if (!this.#colors.has(paint.color)) this.#colors.set(paint.color, new Color(paint.color))
      this.#coat.copy(this.#colors.get(paint.color)!).multiplyScalar(paint.tone ?? 1)
      this.#paint = paint
    }
    const color = this.#color.copy(this.#coat)
    if (this.#even && paint.glow === undefined) color.multiply(this.#even.tint)
    const glow = paint.glow ?? this.#even?.glow ?? this.bake?.(point, normal, color) ?? 0
    this.#vertices.add(point, normal, color, paint.roughness ?? 0.75, paint.metal ?? 0, glow)
  }

  #stitch(first: number, columns: number, rows: number): void {
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++) {
        const low = first + row * (columns + 1) + column
        const high = low + columns + 1
        this.#vertices.triangle(low, low + 1, high + 1)
        this.#vertices.triangle(low, high + 1, high)
      }
  }
}
