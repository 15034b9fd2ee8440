import { texture3D } from 'three/tsl'
import { Data3DTexture, DataUtils, HalfFloatType, LinearFilter, type Texture3DNode } from 'three/webgpu'
import type { GradeUniforms } from '../../shaders/grade/uniforms.js'
import { BacklotError, messageOf, show } from '../base/errors.js'
import { fetchOrThrow, LatestLoad } from '../base/loading.js'
import { parseCube, type CubeLut } from './cube.js'
import type { GradeOptions } from './options.js'

const OWNER = '<ScreenGrade>'

function textureOf({ size, data }: Pick<CubeLut, 'size' | 'data'>): Data3DTexture {
  const texels = Uint16Array.from({ length: size ** 3 * 4 }, (_, i) =>
    DataUtils.toHalfFloat(i % 4 === 3 ? 1 : data[i - (i >> 2)]),
  )
  const settings = {
    name: 'Backlot LUT',
    type: HalfFloatType,
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  }
  return Object.assign(new Data3DTexture(texels, size, size, size), settings)
}

async function load(url: string, signal: AbortSignal): Promise<CubeLut> {
  const name = `${OWNER}: lut ${show(url).slice(0, 200)}`
  const read = async (): Promise<string> => (await fetchOrThrow(url, signal)).text()
  const text = await read().catch((cause: unknown) => {
    throw new BacklotError(name, `it would not load: ${messageOf(cause)}. Check that it is there.`, { cause })
  })
  return parseCube(text, name)
}

/** The grade's one lookup table. Changing it swaps a texture, and compiles nothing. */
export class LutSlot {
  readonly node: Texture3DNode = texture3D(textureOf({ size: 2, data: new Float32Array(24) }))
  /** Whether it holds a table. While a new one loads, or if that fails, it holds the last. */
  filled = false
  #named: unknown = null
  readonly #load = new LatestLoad()

  constructor(
    private readonly uniforms: GradeUniforms,
    private readonly onError: (error: Error) => void,
  ) {}

  get loading(): boolean {
    return this.#load.loading
  }

  set(lut: GradeOptions['lut'] = null): void {
    const named = lut instanceof URL ? lut.href : lut
    if (named === this.#named) return
    if (named !== null && typeof named !== 'string' && named?.data?.length !== named?.size ** 3 * 3) {
      throw new BacklotError(OWNER, `lut is ${show(lut)}. Give the URL of a .cube file, or what parseCube returns.`)
    }
    this.#named = named
    this.#load.cancel()
    if (typeof named === 'string')
      void this.#load.start(
        (signal) => load(named, signal),
        (lut) => this.#fill(lut),
        this.onError,
      )
    else if (named) this.#fill(named)
    else this.filled = false
  }

  dispose(): void {
    this.#load.cancel()
    this.node.value.dispose()
  }

  #fill(lut: CubeLut): void {
    this.node.value.dispose()
    this.node.value = textureOf(lut)
    this.filled = true
    // The domain's ends fall on the middles of the outermost texels.
    const scale = lut.domainMax.map((max, channel) => (lut.size - 1) / lut.size / (max - lut.domainMin[channel]))
    this.uniforms.lutScale.value.fromArray(scale)
    this.uniforms.lutOffset.value.fromArray(
      scale.map((factor, channel) => 0.5 / lut.size - lut.domainMin[channel] * factor),
    )
  }
}
