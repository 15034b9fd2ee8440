import type { Quality } from '../../stores/status.js'
import { Check } from '../base/check.js'
import type { Seed } from '../world/world.js'
import { QUALITIES } from './quality.js'

/** What a URL asks for. A setting that it does not name is absent. */
export interface UrlOptions {
  backend?: 'webgl2'
  seed?: Seed
  quality?: Quality
}

/** Reads `?webgl`, `?seed=` and `?quality=`, ready to spread on `<WorldCanvas>`. Nothing else reads the URL. */
export function readUrlOptions(search: string = globalThis.location?.search ?? ''): UrlOptions {
  const query = new URLSearchParams(search)
  const [webgl, seed, quality] = [query.get('webgl'), query.get('seed'), query.get('quality')]
  const options: UrlOptions = {}
  if (webgl !== null && webgl !== '0' && webgl !== 'false') options.backend = 'webgl2'
  if (seed) options.seed = String(Number(seed)) === seed && Number.isFinite(Number(seed)) ? Number(seed) : seed
  if (quality) options.quality = new Check('The URL').oneOf('?quality', quality, QUALITIES)
  return options
}
