/** What has been asked of a device since it started. */
export interface DeviceCounts {
  /** Render and compute pipelines made. */
  pipelines: number
  /** Buffers and textures made, leaving out those that only read results back. */
  allocations: number
  /** Buffers and textures made and not yet destroyed. */
  buffers: number
  textures: number
  /** Bytes in those buffers. */
  bufferBytes: number
}

type Method = (...args: never[]) => unknown

function after<T extends object>(target: T, name: keyof T, observe: (result: never) => void): void {
  const original = (target[name] as Method).bind(target)
  const watched: Method = (...args) => {
    const result = original(...args)
    observe(result as never)
    return result
  }
  Object.defineProperty(target, name, { value: watched, configurable: true })
}

/** Counts a device's resources at the source, and gathers every error that it raises. */
export class DeviceWatch {
  readonly counts: DeviceCounts = { pipelines: 0, allocations: 0, buffers: 0, textures: 0, bufferBytes: 0 }
  readonly #errors: string[] = []

  constructor(private readonly device: GPUDevice) {
    const { counts } = this
    for (const name of ['createRenderPipeline', 'createComputePipeline'] as const)
      after(device, name, () => counts.pipelines++)
    for (const name of ['createRenderPipelineAsync', 'createComputePipelineAsync'] as const) {
      after(device, name, (made: Promise<unknown>) => {
        counts.pipelines++
        made.catch((error: Error) => this.record(error.message))
      })
    }
    after(device, 'createBuffer', (buffer: GPUBuffer) => {
      if (!(buffer.usage & GPUBufferUsage.MAP_READ)) this.#track(buffer, 'buffers', buffer.size)
    })
    after(device, 'createTexture', (texture: GPUTexture) => this.#track(texture, 'textures', 0))
    // three catches pipeline errors in scopes of its own, and only logs them.
    after(
      device,
      'popErrorScope',
      (popped: Promise<GPUError | null>) => void popped.then((error) => error && this.record(error.message)),
    )
  }

  record(message: string): void {
    this.#errors.push(message)
  }

  /** Waits for the GPU to finish, and throws if it has raised any error. */
  async finish(): Promise<void> {
    await this.device.queue.onSubmittedWorkDone()
    const errors = [...new Set(this.#errors.splice(0))]
    if (errors.length > 0) throw new Error(`WebGPU raised an error:\n${errors.slice(0, 3).join('\n')}`)
  }

  #track(resource: GPUBuffer | GPUTexture, kind: 'buffers' | 'textures', bytes: number): void {
    const { counts } = this
    counts.allocations++
    counts[kind]++
    counts.bufferBytes += bytes
    let alive = true
    after(resource, 'destroy', () => {
      if (!alive) return
      alive = false
      counts[kind]--
      counts.bufferBytes -= bytes
    })
  }
}
