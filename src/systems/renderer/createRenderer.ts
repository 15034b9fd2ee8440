import { ACESFilmicToneMapping, WebGPURenderer } from 'three/webgpu'
import type { Backend } from '../../stores/status.js'
import { Check } from '../base/check.js'
import { BacklotError, messageOf } from '../base/errors.js'
import { joinUniformWrites } from './uniformWrites.js'

export interface RendererOptions {
  /** The canvas to draw on. fiber passes its own. */
  canvas?: EventTarget
  /** `'auto'` takes WebGPU where there is an adapter, else WebGL2. The other two insist. Default `'auto'`. */
  backend?: Backend | 'auto'
  /** Whether the page shows through where nothing is drawn. Default true. */
  alpha?: boolean
  /** MSAA for what you draw yourself with `render={false}`. The world's own follows its quality. Default true. */
  antialias?: boolean
  /** Default `'high-performance'`. */
  powerPreference?: 'default' | 'high-performance' | 'low-power'
}

const EXPOSURE = 1.05
const OWNER = 'createRenderer'

async function findAdapter(powerPreference?: GPUPowerPreference): Promise<GPUAdapter | null> {
  const options = { powerPreference, featureLevel: 'compatibility' }
  return (await globalThis.navigator?.gpu?.requestAdapter(options).catch(() => null)) ?? null
}

/** Makes and starts a renderer with ACES tone mapping. It is the factory for a Canvas: `<Canvas gl={createRenderer}>`. */
export async function createRenderer(options: RendererOptions = {}): Promise<WebGPURenderer> {
  const { canvas, alpha = true, antialias = true, powerPreference: preference = 'high-performance' } = options
  const backend = new Check(OWNER).oneOf('backend', options.backend ?? 'auto', ['auto', 'webgpu', 'webgl2'])
  const powerPreference = preference === 'default' ? undefined : preference

  const adapter = backend === 'webgl2' ? null : await findAdapter(powerPreference)
  if (!adapter && backend === 'webgpu') {
    throw new BacklotError(
      OWNER,
      'backend is "webgpu", but there is no WebGPU adapter here. Use "auto" to fall back to WebGL2.',
    )
  }

  const renderer = new WebGPURenderer({
    canvas: canvas as HTMLCanvasElement | undefined,
    alpha,
    antialias,
    powerPreference,
    forceWebGL: !adapter,
  })
  renderer.toneMapping = ACESFilmicToneMapping
  renderer.toneMappingExposure = EXPOSURE
  try {
    joinUniformWrites(await renderer.init())
    return renderer
  } catch (cause) {
    const problem = `neither WebGPU nor WebGL2 would start (${messageOf(cause)}). Turn on hardware acceleration, or use a current browser.`
    throw new BacklotError(OWNER, problem, { cause })
  }
}
