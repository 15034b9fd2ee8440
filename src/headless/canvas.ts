const ROW_ALIGNMENT = 256

/** As much of a canvas as three and fiber use, over a texture that can be read back. */
export class HeadlessCanvas extends EventTarget {
  readonly style = {}
  /** Camera controls listen here. */
  readonly ownerDocument = new EventTarget()
  #configuration: GPUCanvasConfiguration | null = null
  #texture: GPUTexture | null = null

  readonly #context = {
    configure: (configuration: GPUCanvasConfiguration): void => void (this.#configuration = configuration),
    unconfigure: (): void => this.#texture?.destroy(),
    getCurrentTexture: (): GPUTexture => this.#currentTexture(),
  }

  constructor(
    public width: number,
    public height: number,
  ) {
    super()
  }

  get clientWidth(): number {
    return this.width
  }

  get clientHeight(): number {
    return this.height
  }

  setAttribute(): void {}

  getContext(): object {
    return this.#context
  }

  /** The picture as RGBA bytes from the top row down, with alpha not multiplied in. */
  async read(): Promise<Uint8Array> {
    const { width, height } = this
    const pixels = new Uint8Array(width * height * 4)
    if (!this.#configuration) return pixels
    const { device, format } = this.#configuration
    const bytesPerRow = Math.ceil((width * 4) / ROW_ALIGNMENT) * ROW_ALIGNMENT
    const buffer = device.createBuffer({
      size: bytesPerRow * height,
      usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
    })
    const encoder = device.createCommandEncoder()
    encoder.copyTextureToBuffer({ texture: this.#currentTexture() }, { buffer, bytesPerRow }, [width, height])
    device.queue.submit([encoder.finish()])
    await buffer.mapAsync(GPUMapMode.READ)

    const rows = new Uint8Array(buffer.getMappedRange())
    const order = format.startsWith('bgra') ? [2, 1, 0] : [0, 1, 2]
    for (let i = 0; i < width * height; i++) {
      const from = Math.floor(i / width) * bytesPerRow + (i % width) * 4
      const alpha = (pixels[i * 4 + 3] = rows[from + 3])
      for (let channel = 0; channel < 3; channel++)
        pixels[i * 4 + channel] = Math.min(Math.round((rows[from + order[channel]] * 255) / (alpha || 255)), 255)
    }
    buffer.destroy()
    return pixels
  }

  #currentTexture(): GPUTexture {
    if (this.#texture?.width === this.width && this.#texture.height === this.height) return this.#texture
    const { device, format, usage = GPUTextureUsage.RENDER_ATTACHMENT } = this.#configuration!
    this.#texture?.destroy()
    return (this.#texture = device.createTexture({
      size: [this.width, this.height],
      format,
      usage: usage | GPUTextureUsage.COPY_SRC,
    }))
  }
}
