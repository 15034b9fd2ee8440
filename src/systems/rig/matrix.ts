import { Quaternion, Vector3, type Matrix4 } from 'three/webgpu'

export const scaleOf = (matrix: Matrix4): number => Math.cbrt(Math.abs(matrix.determinant()))

export const originOf = (matrix: Matrix4): Vector3 => new Vector3().setFromMatrixPosition(matrix)

export function rotationOf(matrix: Matrix4): Quaternion {
  const rotation = new Quaternion()
  matrix.decompose(new Vector3(), rotation, new Vector3())
  return rotation.normalize()
}
