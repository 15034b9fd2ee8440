import type { Matrix4 } from 'three/webgpu'

export function writeMatrix({ elements }: Matrix4, to: Float32Array, at: number): void {
  for (let row = 0; row < 3; row++)
    for (let column = 0; column < 4; column++) to[at + row * 4 + column] = elements[column * 4 + row]
}

export function readMatrix(from: Float32Array, at: number, to: Matrix4): Matrix4 {
  const { elements } = to.identity()
  for (let row = 0; row < 3; row++)
    for (let column = 0; column < 4; column++) elements[column * 4 + row] = from[at + row * 4 + column]
  return to
}
