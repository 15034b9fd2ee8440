import { Break, float, If, int, Loop, mix, smoothstep, vec3, vec4 } from 'three/tsl'
import { turned, turnOf, type Figure } from './figure.js'
import { MODEL, VERTEX } from './layout.js'
import { componentOf, floatAt, type Float, type Int, type Table, type Vec3, type Vec4 } from './source.js'

/** The share of `umbrella` over which the arm rises. The umbrella opens over the rest. */
export const RAISED_AT = 0.45

/** Three rows. */
export type Matrix = readonly Vec4[]

export interface Vertex {
  readonly address: Int
  readonly position: Vec4
  readonly normal: Vec4
  readonly color: Vec4
  readonly bones: Vec4
}

export const modelOf = (table: Table, figure: Figure, part: number): Vec4 =>
  table(figure.motion.w.toInt().add(int(part)))

export const holdOf = ({ state }: Figure): Float => smoothstep(0, RAISED_AT, state.w).toVar()

export function transformed(rows: Matrix, vector: Vec3, w: 0 | 1): Vec3 {
  const full = vec4(vector, w).toVar()
  return vec3(rows[0].dot(full), rows[1].dot(full), rows[2].dot(full))
}

/** One bone with all the weight, in the form of `VERTEX.bones`. */
export const onlyBone = (bone: Float): Vec4 => vec4(bone.add(0.5), 0, 0, 0).toVar()

/** The weighted sum of some bones' matrices, between frames and between clips. Weights of 0 cost nothing. */
export function blendBones(table: Table, { motion }: Figure, skeleton: Vec4, bones: Vec4): Matrix {
  const rows = [0, 1, 2].map(() => vec4(0).toVar())
  const stride = skeleton.y.toInt().toVar()
  const add = (frame: Float, share: Float): void => {
    const start = skeleton.x.toInt().add(frame.toInt().mul(stride)).toVar()
    const between = frame.fract().toVar()
    Loop(4, ({ i }) => {
      const entry = componentOf(bones, i).toVar()
      const weight = entry.fract().mul(2).mul(share).toVar()
      If(weight.equal(0), () => void Break())
      const first = start.add(entry.toInt().mul(int(3))).toVar()
      rows.forEach((row, r) => {
        const at = first.add(int(r))
        row.addAssign(mix(table(at), table(at.add(stride)), between).mul(weight))
      })
    })
  }
  add(motion.x, motion.z.oneMinus())
  If(motion.z.greaterThan(0), () => add(motion.y, motion.z))
  return rows
}

/** The address of the vertex at a corner of a tier's shared topology, or −1 where this model has no more. */
export function cornerOf(table: Table, figure: Figure, tier: Int, corner: Float): Int {
  const start = componentOf(modelOf(table, figure, MODEL.tiers), tier)
  return floatAt(table, start.toInt(), corner.toInt().toVar()).toInt().toVar()
}

export function readVertex(table: Table, address: Int): Vertex {
  const at = (part: number): Vec4 => table(address.add(int(part)))
  const [position, normal, color, bones] = [VERTEX.position, VERTEX.normal, VERTEX.color, VERTEX.bones].map(at)
  return { address, position, normal, color, bones }
}

/** A vertex in its figure's pose, in the model's space. */
export function skin(table: Table, figure: Figure, vertex: Vertex): { position: Vec3; normal: Vec3 } {
  const [position, normal] = [vertex.position.xyz.toVar(), vertex.normal.xyz.toVar()]
  const skeleton = modelOf(table, figure, MODEL.motion)
  const headTurn = figure.state.z.mul(vertex.normal.w).toVar()
  If(headTurn.notEqual(0), () => {
    const pivot = modelOf(table, figure, MODEL.head).xyz
    const turn = turnOf(headTurn)
    position.assign(turned(position.sub(pivot), turn).add(pivot))
    normal.assign(turned(normal, turn))
  })

  const matrix = blendBones(table, figure, skeleton, vertex.bones)
  position.assign(transformed(matrix, position, 1))
  normal.assign(transformed(matrix, normal, 0))

  const held = float(holdOf(figure).mul(vertex.color.w)).toVar()
  If(held.greaterThan(0), () => {
    const chest = blendBones(table, figure, skeleton, onlyBone(skeleton.z))
    const at = (part: number): Vec3 => table(vertex.address.add(int(part))).xyz
    position.assign(mix(position, transformed(chest, at(VERTEX.heldPosition), 1), held))
    normal.assign(mix(normal, transformed(chest, at(VERTEX.heldNormal), 0), held))
  })
  return { position, normal }
}
