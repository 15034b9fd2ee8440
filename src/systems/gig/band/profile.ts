import { Box3, Matrix4, Vector3 } from 'three/webgpu'
import type { Instrument } from './instrument.js'
import { scatter } from './scatter.js'

/** Points along an instrument's length, and rounds in which an axis is found. */
const FINENESS = 160
const ROUNDS = 40

/** The user's instrument, laid along its own axes however the file has it: X is its length, and Z its thinnest way. */
export class Profile {
  /** From the instrument's `object` to where `points` are now. */
  readonly matrix = new Matrix4()
  readonly box = new Box3()
  readonly #points: Vector3[]

  constructor({ meshes, box, object }: Instrument) {
    object.updateWorldMatrix(true, true)
    const corners = meshes.flatMap((mesh) => {
      const { index, attributes } = mesh.geometry
      const matrix = object.matrixWorld.clone().invert().multiply(mesh.matrixWorld)
      const count = 3 * Math.floor((index ?? attributes.position).count / 3)
      return Array.from({ length: count }, (_, i) =>
        mesh.getVertexPosition(index?.getX(i) ?? i, new Vector3()).applyMatrix4(matrix),
      )
    })
    const points = (this.#points = scatter(corners, box.getSize(new Vector3()).length() / FINENESS))
    this.move(new Matrix4().makeTranslation(this.#middle().negate()))
    const x = widestWay(points, new Vector3())
    const y = widestWay(points, x)
    this.move(new Matrix4().makeBasis(x, y, x.clone().cross(y)).transpose())
  }

  get length(): number {
    return this.box.max.x - this.box.min.x
  }

  move(matrix: Matrix4): void {
    this.matrix.premultiply(matrix)
    for (const point of this.#points) point.applyMatrix4(matrix)
    this.box.setFromPoints(this.#points)
  }

  /** The bounds of what lies between two shares of its length. */
  slice(from: number, to: number): Box3 {
    const [least, most] = [from, to].map((share) => this.box.min.x + share * this.length)
    return new Box3().setFromPoints(this.#points.filter(({ x }) => x >= least && x <= most))
  }

  /** Turns it end for end if need be, so that the stouter end is toward +X for a `sign` of 1, and −X for −1. */
  stoutEnd(sign: 1 | -1): void {
    const girth = (from: number, to: number): number => this.slice(from, to).getSize(new Vector3()).setX(0).length()
    if (sign * (girth(0.7, 1) - girth(0, 0.3)) < 0) this.move(new Matrix4().makeRotationZ(Math.PI))
  }

  #middle(): Vector3 {
    return this.#points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(this.#points.length)
  }
}

/** The direction, square to another, in which centred points spread most. */
function widestWay(points: readonly Vector3[], square: Vector3): Vector3 {
  const spread = [0, 1, 2].map((axis) =>
    points.reduce((sum, point) => sum.addScaledVector(point, point.getComponent(axis)), new Vector3()),
  )
  // Off every axis and diagonal, so that it is square to no likely answer.
  const way = new Vector3(0.71, 0.57, 0.41)
  for (let round = 0; round < ROUNDS; round++) {
    const next = new Vector3(...spread.map((row) => row.dot(way)))
    if (next.addScaledVector(square, -next.dot(square)).lengthSq() > 0) way.copy(next)
    way.addScaledVector(square, -way.dot(square)).normalize()
  }
  return way
}
