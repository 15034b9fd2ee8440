import { CylinderGeometry, Quaternion, Vector3 } from 'three/webgpu'
import type { PropBuilder, Triple } from '../../props/propBuilder.js'
import { GEAR } from './finishes.js'

const UP = /* @__PURE__ */ new Vector3(0, 1, 0)
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
] as const

/** A box truss between two points, `side` metres thick: four tubes, laced on each face. */
export function addTruss(builder: PropBuilder, from: Triple, to: Triple, side: number): void {
  const along = new Vector3(...to).sub(new Vector3(...from))
  const length = along.length()
  const turn = new Quaternion().setFromUnitVectors(UP, along.normalize())
  const bays = Math.max(Math.round(length / side / 1.1), 1)
  const point = (corner: number, bay: number): Vector3 => {
    const [x, z] = CORNERS[corner % 4]
    return new Vector3((x * side) / 2, (length * bay) / bays, (z * side) / 2)
      .applyQuaternion(turn)
      .add(new Vector3(...from))
  }
  const tube = (a: Vector3, b: Vector3, radius: number, sides: number): void => {
    const shape = new CylinderGeometry(radius, radius, a.distanceTo(b), sides, 1, true)
    shape.applyQuaternion(new Quaternion().setFromUnitVectors(UP, b.clone().sub(a).normalize()))
    builder.add(shape.translate(...a.lerp(b, 0.5).toArray()), GEAR.alloy)
  }
  for (let corner = 0; corner < 4; corner++) {
    tube(point(corner, 0), point(corner, bays), side * 0.085, 6)
    for (let bay = 0; bay < bays; bay++)
      tube(point(corner + (bay % 2), bay), point(corner + 1 - (bay % 2), bay + 1), side * 0.042, 3)
  }
}
