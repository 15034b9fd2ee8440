import { writeFile } from 'node:fs/promises'
import { encode } from 'fast-png'
import type { ReactNode } from 'react'
import type { Camera, Scene, WebGPURenderer } from 'three/webgpu'
import { Check } from '../systems/base/check.js'
import { describeRenderer } from '../systems/renderer/describe.js'
import type { WorldHandle } from '../systems/world/world.js'
import type { ManualRootOptions } from '../testing/manualRoot.js'
import { resolveStep, type StepOptions } from '../testing/step.js'
import type { DeviceCounts } from './deviceWatch.js'
import { openScreen } from './screen.js'

export type RenderSceneOptions = ManualRootOptions

export interface SceneStepOptions extends StepOptions {
  /** Which of the frames to draw. The others only advance the world, which is far quicker. Default `'last'`. */
  draw?: 'last' | 'all' | 'none'
}

export interface SceneStats extends DeviceCounts {
  /** The adapter's name. */
  adapter: string
  /** Draw calls and triangles in the last frame that was drawn, indirect draws read back from the GPU. */
  draws: number
  triangles: number
  /** GPU memory in buffers and textures, as three counts it. */
  bytes: number
}

/** How long the last frame that was drawn took, in milliseconds. */
export interface FrameTiming {
  /** On the main thread. */
  mainTime: number
  /** Until the GPU had finished it. */
  frameTime: number
}

/** A scene on real WebGPU. Each method rejects if the GPU has raised an error, or one has reached the top of the tree. */
export interface HeadlessScene {
  readonly world: WorldHandle
  readonly renderer: WebGPURenderer
  readonly scene: Scene
  readonly camera: Camera
  readonly width: number
  readonly height: number
  /** Advances some frames, by default one of 1/60 s. */
  step(frames?: number, options?: SceneStepOptions): Promise<FrameTiming>
  /** The last picture as RGBA bytes, from the top row down. */
  pixels(): Promise<Uint8Array>
  /** The last picture as a PNG, also written to a file if one is named. */
  png(path?: string): Promise<Uint8Array>
  stats(): Promise<SceneStats>
  /** Renders another element in the same world, waits for it to load, and draws it. No time passes. */
  rerender(element: ReactNode): Promise<void>
  unmount(): Promise<void>
}

const check = new Check('renderScene')
const SIDE = { min: 1, max: 8192, integer: true }

/** Mounts an element in a `<World>` on real WebGPU in Node. It resolves once the world is ready and has been drawn. */
export async function renderScene(element: ReactNode, options: RenderSceneOptions = {}): Promise<HeadlessScene> {
  const width = check.number('width', options.width ?? 640, SIDE)
  const height = check.number('height', options.height ?? 360, SIDE)
  const { canvas, root, renderer, watch, release } = await openScreen(width, height, options)
  const timing = { mainTime: 0, frameTime: 0 }

  async function drawFrame(seconds: number): Promise<void> {
    const start = performance.now()
    renderer.updateFrame(seconds)
    root.frame(seconds, true)
    timing.mainTime = performance.now() - start
    await watch.finish()
    timing.frameTime = performance.now() - start
  }

  async function rerender(next: ReactNode): Promise<void> {
    await root.render(next)
    await root.settle()
    await drawFrame(0)
    await root.flush()
  }

  async function pixels(): Promise<Uint8Array> {
    const picture = await canvas.read()
    await watch.finish()
    return picture
  }

  let unmounting: Promise<void> | undefined

  try {
    await root.configure(renderer, width, height)
    await rerender(element)
  } catch (error) {
    await release().catch(() => {})
    throw error
  }

  return {
    world: root.world,
    scene: root.state.scene,
    get camera() {
      return root.state.camera
    },
    renderer,
    width,
    height,
    pixels,
    rerender,
    unmount: () => (unmounting ??= release()),
    async step(frames, { draw = 'last', ...pace } = {}) {
      const { count, delta } = resolveStep(frames, pace)
      check.oneOf('draw', draw, ['last', 'all', 'none'])
      for (let frame = 1; frame <= count; frame++) {
        if (draw === 'all' || (draw === 'last' && frame === count)) await drawFrame(delta)
        else root.frame(delta, false)
      }
      await root.flush()
      return { ...timing }
    },
    async png(path) {
      const file = encode({ width, height, data: await pixels() })
      if (path) await writeFile(path, file)
      return file
    },
    async stats() {
      const { adapter } = describeRenderer(renderer)
      return { ...watch.counts, ...(await root.stage.lastFrame()), adapter, bytes: renderer.info.memory.total }
    },
  }
}
