import { InstancedInterleavedBuffer, InterleavedBufferAttribute, type InstancedBufferGeometry } from 'three/webgpu'

/** Per-instance vectors that the CPU writes anew for each frame. Only the part in use is uploaded. */
export class InstanceList {
  readonly data: Float32Array
  readonly #buffer: InstancedInterleavedBuffer
  readonly #range = { start: 0, count: 0 }

  /** @param names One `vec4` attribute for each. */
  constructor(
    private readonly geometry: InstancedBufferGeometry,
    names: readonly string[],
    capacity: number,
  ) {
    this.data = new Float32Array(capacity * names.length * 4)
    this.#buffer = new InstancedInterleavedBuffer(this.data, names.length * 4)
    names.forEach((name, i) => geometry.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, 4, i * 4)))
    geometry.instanceCount = 0
  }

  /** Draws the first `count` instances. */
  commit(count: number): void {
    this.geometry.instanceCount = count
    if (count === 0) return
    this.#range.count = count * this.#buffer.stride
    this.#buffer.updateRanges[0] = this.#range
    this.#buffer.needsUpdate = true
  }
}
