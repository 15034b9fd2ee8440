import type { Quality } from '../../stores/status.js'
import { Check, UNIT } from '../base/check.js'
import type { Seed } from '../world/world.js'
import { QUALITIES } from './quality.js'

/** What a URL asks for. A setting that it does not name is absent. */
export interface UrlOptions {
  backend?: 'webgl2'
  seed?: Seed
  quality?: Quality
  antialias?: 'traa'
  threat?: number
}

/** Reads `?webgl`, `?traa`, `?seed=`, `?quality=` and `?threat=`, ready to spread on `<WorldCanvas>`. Nothing else reads the URL. */
export function readUrlOptions(search: string = globalThis.location?.search ?? ''): UrlOptions {
  const query = new URLSearchParams(search)
  const [seed, quality, threat] = [query.get('seed'), query.get('quality'), query.get('threat')]
  const isOn = (name: string): boolean => ![null, '0', 'false'].includes(query.get(name))
  const check = new Check('The URL')
  const options: UrlOptions = {}
  if (isOn('webgl')) options.backend = 'webgl2'
  if (isOn('traa')) options.antialias = 'traa'
  if (threat) options.threat = check.number('?threat', Number.isNaN(Number(threat)) ? threat : Number(threat), UNIT)
  if (seed) options.seed = String(Number(seed)) === seed && Number.isFinite(Number(seed)) ? Number(seed) : seed
  if (quality) options.quality = check.oneOf('?quality', quality, QUALITIES)
  return options
}
