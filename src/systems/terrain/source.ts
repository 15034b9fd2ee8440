import { Check, POSITIVE } from '../base/check.js'
import { report } from '../base/errors.js'
import { Guard, type Sampler } from '../base/guard.js'
import { LatestLoad } from '../base/loading.js'
import { lerp } from '../base/math.js'
import { ImageMap } from './imageMap.js'
import { loadMapFor, type ImageSource } from './loadImageMap.js'
import type { TerrainOptions } from './options.js'

export const terrainCheck: Check = new Check('<Terrain>')

function resolve(options: TerrainOptions): Required<Pick<TerrainOptions, 'size' | 'range' | 'channel' | 'relief'>> {
  terrainCheck.atMostOne({ heightAt: options.heightAt, heightmap: options.heightmap })
  terrainCheck.callback('heightAt', options.heightAt)
  const [black, white] = terrainCheck.numbers('range', options.range ?? [0, 40], ['black', 'white'])
  return {
    range: [black, white],
    size: terrainCheck.number('size', options.size ?? 512, POSITIVE),
    channel: terrainCheck.oneOf('channel', options.channel ?? 'r', ['r', 'g', 'b', 'a']),
    relief: terrainCheck.number('relief', options.relief ?? 1, { min: 0 }),
  }
}

/** The heights that a terrain's options name. */
export class TerrainSource {
  #options: TerrainOptions = {}
  #shape = resolve({})
  #key = ''
  #named: unknown
  #map: ImageMap | null = null
  #readMap: Sampler | null = null
  readonly #load = new LatestLoad()
  readonly #guard = new Guard(terrainCheck.owner, (error) => report(this.#options.onError, error))

  /** @param onChange Told when the heights have become different. */
  constructor(
    private readonly hills: Sampler,
    private readonly onChange: () => void,
  ) {}

  get loading(): boolean {
    return this.#load.loading
  }

  readonly height: Sampler = (x, z) => {
    const { heightAt } = this.#options
    const { range, relief } = this.#shape
    if (heightAt) return this.#guard.height(heightAt, x, z)
    return this.#readMap ? lerp(range[0], range[1], this.#readMap(x, z)) : this.hills(x, z) * relief
  }

  set(options: TerrainOptions): void {
    this.#shape = resolve(options)
    this.#options = options
    const { heightmap } = options
    const named = heightmap instanceof URL ? heightmap.href : heightmap
    const key = JSON.stringify([this.#shape, Boolean(options.heightAt)])
    if (named === this.#named && key === this.#key) return
    this.#key = key

    if (named !== this.#named) {
      this.#named = named
      this.#load.cancel()
      if (heightmap === undefined || heightmap instanceof ImageMap) this.#map = heightmap ?? null
      else this.#fetch(heightmap)
    }
    this.#reshape()
  }

  dispose(): void {
    this.#load.cancel()
  }

  #fetch(source: ImageSource): void {
    const use = (map: ImageMap): void => {
      this.#map = map
      this.#reshape()
    }
    const load = (signal: AbortSignal): Promise<ImageMap> => loadMapFor(terrainCheck.owner, 'heightmap', source, signal)
    void this.#load.start(load, use, (error) => report(this.#options.onError, error))
  }

  #reshape(): void {
    this.#readMap = this.#map?.sampler({ size: this.#shape.size, channel: this.#shape.channel, smooth: true }) ?? null
    this.onChange()
  }
}
