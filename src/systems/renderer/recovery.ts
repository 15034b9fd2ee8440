import { Color, Vector2, WebGPURenderer } from 'three/webgpu'
import { BacklotError, messageOf } from '../base/errors.js'
import { handlesOf } from './describe.js'

/** Losses that are recovered from within the span below. One more, and the GPU is taken to be unusable. */
const MAX_LOSSES = 3
const LOSS_SPAN = 120_000
/** Milliseconds before each try at a new device. A driver takes a moment to come back. */
const RETRY_DELAYS = [100, 1000, 3000] as const
/** Milliseconds to wait for the browser to give a WebGL context back. */
const RESTORE_TIMEOUT = 10_000

const OWNER = '<World>'

const wait = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds))

/** Calls back once if a renderer's device or context is lost. Returns the function that stops watching. */
export function watchForLoss(renderer: WebGPURenderer, onLoss: (reason: string) => void): () => void {
  const { onDeviceLost } = renderer
  let watching = true
  const lost = (reason: string): void => {
    if (!watching) return
    watching = false
    // What three's own handler does, less its report: the renderer ignores every call from here on.
    Object.assign(renderer, { _isDeviceLost: true })
    onLoss(reason || 'no reason given')
  }
  renderer.onDeviceLost = ({ message }) => lost(message)
  void handlesOf(renderer).device?.lost.then(({ message }) => lost(message))
  return () => {
    watching = false
    renderer.onDeviceLost = onDeviceLost
  }
}

function contextRestored(canvas: EventTarget): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('the browser did not restore the context')), RESTORE_TIMEOUT)
    canvas.addEventListener('webglcontextrestored', () => (clearTimeout(timer), resolve()), { once: true })
  })
}

async function startLike(lost: WebGPURenderer): Promise<WebGPURenderer> {
  const { parameters } = lost.backend as unknown as { parameters: object }
  const forceWebGL = !handlesOf(lost).device
  const renderer = new WebGPURenderer({ ...parameters, canvas: lost.domElement, device: undefined, forceWebGL })
  await renderer.init()
  const { toneMapping, toneMappingExposure, outputColorSpace, frameAutoUpdate, onError } = lost
  Object.assign(renderer, { toneMapping, toneMappingExposure, outputColorSpace, frameAutoUpdate, onError })
  Object.assign(renderer.shadowMap, lost.shadowMap)
  renderer.setClearColor(lost.getClearColor(new Color() as never), lost.getClearAlpha())
  const { x, y } = lost.getSize(new Vector2())
  renderer.setDrawingBufferSize(x, y, lost.getPixelRatio())
  return renderer
}

/** Replaces lost renderers on one canvas, a bounded number of times. */
export class Recovery {
  #losses: number[] = []

  /** A started renderer on the same canvas, with the lost one's settings. It rejects when it gives up. */
  async replace(lost: WebGPURenderer): Promise<WebGPURenderer> {
    const now = performance.now()
    this.#losses = [...this.#losses.filter((time) => now - time < LOSS_SPAN), now]
    let failure: unknown = `it has been lost ${this.#losses.length} times in ${LOSS_SPAN / 1000} s`
    if (this.#losses.length <= MAX_LOSSES) {
      const restored = handlesOf(lost).gl ? contextRestored(lost.domElement) : null
      await wait(0).then(() => lost.dispose())
      for (const delay of RETRY_DELAYS) {
        try {
          await Promise.all([wait(delay), restored])
          return await startLike(lost)
        } catch (error) {
          failure = error
        }
      }
    }
    throw new BacklotError(
      OWNER,
      `the GPU did not come back: ${messageOf(failure)}. Reload the page, or try a lower quality.`,
      { cause: failure },
    )
  }
}
