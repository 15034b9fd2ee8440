import { tmpdir } from 'node:os'
import { BacklotError, messageOf } from '../systems/base/errors.js'
import { chooseDriver, DRIVER_ADVICE } from './drivers.js'

type Dawn = typeof import('webgpu')

const OWNER = 'renderScene'

async function loadDawn(): Promise<Dawn> {
  try {
    return await import('webgpu')
  } catch (cause) {
    throw new BacklotError(
      OWNER,
      `the webgpu package would not load (${messageOf(cause)}). Run: npm install --save-dev webgpu`,
      { cause },
    )
  }
}

async function findGpu(dawn: Dawn): Promise<GPU> {
  const named = process.env.VK_DRIVER_FILES ?? process.env.VK_ICD_FILENAMES
  if (process.platform === 'linux') {
    process.env.XDG_RUNTIME_DIR ??= tmpdir()
    const driver = named ? null : chooseDriver()
    if (driver) process.env.VK_DRIVER_FILES = driver
  }
  const gpu = dawn.create([])
  if (await gpu.requestAdapter().catch(() => null)) return gpu
  throw new BacklotError(OWNER, `there is no WebGPU adapter${named ? ` in ${named}` : ''}. ${DRIVER_ADVICE}`)
}

/** Gives Node what three expects of a browser: `navigator.gpu`, WebGPU's constants and animation frames. */
export async function installWebGpu(): Promise<void> {
  const scope = globalThis as Record<string, unknown>
  scope.self ??= globalThis
  // Frames are stepped by hand, so three's own loop is never called back. Its compiler falls back on a timer.
  scope.requestAnimationFrame ??= () => 0
  scope.cancelAnimationFrame ??= () => {}
  scope.ProgressEvent ??= class extends Event {
    constructor(type: string, progress: object) {
      super(type)
      Object.assign(this, progress)
    }
  }
  scope.navigator ??= { userAgent: '' }
  if (navigator.gpu) return

  const dawn = await loadDawn()
  const gpu = await findGpu(dawn)
  if (navigator.gpu) return
  Object.assign(globalThis, dawn.globals)
  Object.defineProperty(navigator, 'gpu', { value: gpu, configurable: true })
}
