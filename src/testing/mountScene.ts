import type { ReactNode } from 'react'
import type { Camera, Scene } from 'three/webgpu'
import { createNullRenderer } from '../systems/renderer/nullRenderer.js'
import type { WorldHandle } from '../systems/world/world.js'
import { hearKeys } from './keys.js'
import { ManualRoot, type ManualRootOptions } from './manualRoot.js'
import { resolveStep, type StepOptions } from './step.js'

export type MountSceneOptions = ManualRootOptions

/** A scene that runs and is not drawn. Each method rejects if an error has reached the top of the tree. */
export interface MountedScene {
  readonly world: WorldHandle
  readonly scene: Scene
  readonly camera: Camera
  /** Advances some frames, by default one of 1/60 s. */
  step(frames?: number, options?: StepOptions): Promise<void>
  /** Renders another element in the same world, and waits for it to load. No time passes. */
  rerender(element: ReactNode): Promise<void>
  unmount(): Promise<void>
}

/** Mounts scene components in a real fiber root and a `<World>`, with no GPU. It resolves once the world is ready. */
export async function mountScene(element: ReactNode, options: MountSceneOptions = {}): Promise<MountedScene> {
  const { width = 640, height = 360 } = options
  const canvas = Object.assign(new EventTarget(), { width, height, style: {}, ownerDocument: new EventTarget() })
  const root = new ManualRoot(canvas, options)
  const rerender = async (next: ReactNode): Promise<void> => {
    await root.render(next)
    await root.settle()
  }
  try {
    // drei's controls listen on the renderer's element.
    await root.configure(Object.assign(createNullRenderer(), { domElement: canvas }), width, height)
    await rerender(element)
    // The stage undoes it.
    hearKeys(root.world)
  } catch (error) {
    await root.unmount().catch(() => {})
    throw error
  }

  return {
    world: root.world,
    scene: root.state.scene,
    get camera() {
      return root.state.camera
    },
    rerender,
    unmount: () => root.unmount(),
    async step(frames, timing) {
      const { count, delta } = resolveStep(frames, timing)
      for (let frame = 0; frame < count; frame++) root.frame(delta, false)
      await root.flush()
    },
  }
}
