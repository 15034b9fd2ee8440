import { Box3, Matrix4, Vector3, type InstancedMesh, type Mesh, type Object3D } from 'three/webgpu'
import type { Obstacle } from '../ground/obstacle.js'

type Corner = readonly [x: number, z: number]

function convexHull(points: Corner[]): Corner[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])
  const half = (run: Corner[]): Corner[] => {
    const kept: Corner[] = []
    for (const [x, z] of run) {
      const turnsLeft = ([ax, az]: Corner, [bx, bz]: Corner): boolean =>
        (bx - ax) * (z - az) - (bz - az) * (x - ax) > 1e-9
      while (kept.length > 1 && !turnsLeft(kept.at(-2)!, kept.at(-1)!)) kept.pop()
      kept.push([x, z])
    }
    return kept.slice(0, -1)
  }
  return [...half(sorted), ...half(sorted.toReversed())]
}

/** The box round the meshes under an object, in its own space. */
export function boundsOfChildren(object: Object3D, box: Box3): Box3 {
  const toLocal = new Matrix4().copy(object.matrixWorld).invert()
  object.updateWorldMatrix(false, true)
  box.makeEmpty()
  object.traverse((child) => {
    const { geometry, isMesh } = child as Mesh
    if (!isMesh) return
    const measured = 'isInstancedMesh' in child ? (child as InstancedMesh) : geometry
    if (!measured.boundingBox || measured !== geometry) measured.computeBoundingBox()
    box.union(measured.boundingBox!.clone().applyMatrix4(child.matrixWorld.clone().premultiply(toLocal)))
  })
  return box
}

/** The upright obstacle round a box, or round the cylinder in it, wherever a matrix takes that. */
export function obstacleAround(box: Box3, matrix: Matrix4, round: boolean): Obstacle {
  const { min, max } = box
  const corners = Array.from({ length: 8 }, (_, i) =>
    new Vector3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z).applyMatrix4(matrix),
  )
  const heights = corners.map(({ y }) => y)
  const span = { bottom: Math.min(...heights), top: Math.max(...heights) }
  if (!round) return { ...span, outline: convexHull(corners.map(({ x, z }) => [x, z])) }
  const ends = [0, 2].map((i) => corners[i].clone().lerp(corners[i + 5], 0.5))
  const radius = Math.max(corners[0].distanceTo(corners[1]), corners[0].distanceTo(corners[4])) / 2
  return { ...span, radius, outline: ends.map(({ x, z }) => [x, z]) }
}
