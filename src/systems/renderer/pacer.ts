import type { WebGPURenderer } from 'three/webgpu'
import { handlesOf } from './describe.js'

/**
 * Tells whether the last frame has finished on the GPU. A software adapter takes frames far faster than it draws
 * them, and the backlog would freeze the page.
 */
export class FramePacer {
  #waiting = false
  #fence: WebGLSync | null = null
  #idleSince = performance.now()

  constructor(private readonly renderer: WebGPURenderer) {}

  get busy(): boolean {
    const { gl } = handlesOf(this.renderer)
    if (gl && this.#fence && gl.getSyncParameter(this.#fence, gl.SYNC_STATUS) !== gl.UNSIGNALED) {
      this.dispose()
      this.rest()
    }
    return this.#waiting
  }

  /** Milliseconds since the last frame was seen to have finished, or since `rest`. */
  get idleTime(): number {
    return performance.now() - this.#idleSince
  }

  rest(): void {
    this.#idleSince = performance.now()
  }

  /** Marks the end of a frame's work. */
  submitted(): void {
    const { device, gl } = handlesOf(this.renderer)
    this.dispose()
    this.#waiting = true
    const done = (): void => {
      this.#waiting = false
      this.rest()
    }
    if (device) void device.queue.onSubmittedWorkDone().then(done, done)
    else if (gl) {
      this.#fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
      gl.flush()
      if (!this.#fence) done()
    }
  }

  dispose(): void {
    const { gl } = handlesOf(this.renderer)
    // A fence from before a loss of the context is no longer one.
    if (this.#fence && gl?.isSync(this.#fence)) gl.deleteSync(this.#fence)
    this.#fence = null
    this.#waiting = false
  }
}
