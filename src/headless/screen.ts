import type { WebGPURenderer } from 'three/webgpu'
import { createRenderer } from '../systems/renderer/createRenderer.js'
import { handlesOf } from '../systems/renderer/describe.js'
import { ManualRoot, type ManualRootOptions } from '../testing/manualRoot.js'
import { HeadlessCanvas } from './canvas.js'
import { DeviceWatch } from './deviceWatch.js'
import { installWebGpu } from './environment.js'
import { listenToThree } from './threeErrors.js'

/** A renderer on a canvas in memory, with a fiber root that has yet to be configured. */
export interface Screen {
  readonly canvas: HeadlessCanvas
  readonly root: ManualRoot
  readonly renderer: WebGPURenderer
  readonly watch: DeviceWatch
  release(): Promise<void>
}

export async function openScreen(width: number, height: number, options: ManualRootOptions): Promise<Screen> {
  const canvas = new HeadlessCanvas(width, height)
  await installWebGpu()
  const root = new ManualRoot(canvas, options)
  const renderer = await createRenderer({ canvas, backend: 'webgpu', antialias: false })
  const watch = new DeviceWatch(handlesOf(renderer).device!)
  renderer.onError = (error) => watch.record(typeof error === 'string' ? error : (error as { message: string }).message)
  renderer.frameAutoUpdate = false
  const stopListening = listenToThree((message) => watch.record(message))

  async function release(): Promise<void> {
    try {
      await root.unmount()
      await watch.finish()
    } finally {
      stopListening()
      await renderer.dispose()
    }
  }
  return { canvas, root, renderer, watch, release }
}
