import type { WebGPURenderer } from 'three/webgpu'
import { handlesOf } from './describe.js'

/** Bytes up to which writing a whole buffer costs less than a second write. */
const SMALL = 2048

interface UniformBinding {
  readonly buffer: Float32Array
  readonly updateRanges: readonly unknown[]
  clearUpdateRanges(): void
}

/** three writes each run of uniforms that has changed by itself. This has a small buffer with several written at once. */
export function joinUniformWrites(renderer: WebGPURenderer): void {
  if (!handlesOf(renderer).device) return
  const backend = renderer.backend as unknown as { updateBinding(binding: UniformBinding): void }
  const write = backend.updateBinding.bind(backend)
  backend.updateBinding = (binding) => {
    // With no ranges it writes all.
    if (binding.updateRanges.length > 1 && binding.buffer.byteLength <= SMALL) binding.clearUpdateRanges()
    write(binding)
  }
}
