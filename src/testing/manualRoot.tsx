import {
  advance,
  createRoot,
  extend,
  type CameraProps,
  type ReconcilerRoot,
  type RootState,
  type RootStore,
} from '@react-three/fiber'
import { Component, StrictMode, useEffect, type ReactNode } from 'react'
import * as THREE from 'three/webgpu'
import { World, type WorldProps } from '../components/World.js'
import { useStage } from '../hooks/useStage.js'
import type { Stage } from '../systems/stage/stage.js'
import { createWorld, type WorldHandle } from '../systems/world/world.js'

export interface CameraOptions {
  /** Metres. Default `[0, 1.6, 6]`. */
  position?: readonly [number, number, number]
  /** The point looked at. Default `[0, 1.06, 0]`, which is `<WorldCanvas>`'s view. */
  target?: readonly [number, number, number]
  /** Vertical, in degrees. Default 50. */
  fov?: number
}

export interface ManualRootOptions extends Omit<WorldProps, 'children'> {
  /** Pixels. Default 640. */
  width?: number
  /** Pixels. Default 360. */
  height?: number
  camera?: CameraOptions | THREE.PerspectiveCamera | THREE.OrthographicCamera
  /** Mounts under `<StrictMode>`. Default false. */
  strict?: boolean
  /** Keeps streaming to its time budgets, as in an app. By default each frame streams all it needs, so frames repeat. */
  budgeted?: boolean
  /** Milliseconds to wait for the scene to load. Default 120000. */
  timeout?: number
}

class Boundary extends Component<{ onError: (error: unknown) => void; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false }

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true }
  }

  override componentDidCatch(error: unknown): void {
    this.props.onError(error)
  }

  override render(): ReactNode {
    return this.state.failed ? null : this.props.children
  }
}

/** Comes last, so its effect tells that all before it have been committed. */
function Committed({ onCommit }: { onCommit: (stage: Stage) => void }): null {
  const stage = useStage('renderScene')
  useEffect(() => onCommit(stage))
  return null
}

function makeCamera(options: ManualRootOptions['camera'], aspect: number): THREE.Camera {
  if (options && 'isCamera' in options) return options
  const { position = [0, 1.6, 6], target = [0, 1.06, 0], fov = 50 } = options ?? {}
  const camera = new THREE.PerspectiveCamera(fov, aspect, 0.1, 3000)
  camera.position.set(...position)
  camera.lookAt(...target)
  return camera
}

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 0))

/** A fiber root with a `<World>` in it, whose frames are stepped by hand. Errors that reach its top are rethrown. */
export class ManualRoot {
  readonly world: WorldHandle
  readonly #root: ReconcilerRoot<HTMLCanvasElement>
  readonly #errors: unknown[] = []
  #store: RootStore | null = null
  #stage: Stage | null = null
  #committed = false

  constructor(
    canvas: object,
    private readonly options: ManualRootOptions,
  ) {
    extend(THREE as never)
    this.world = options.world ?? createWorld({ seed: options.seed })
    this.#root = createRoot(canvas as HTMLCanvasElement)
  }

  get state(): RootState {
    return this.#store!.getState()
  }

  get stage(): Stage {
    return this.#stage!
  }

  async configure(renderer: { render(...args: never[]): unknown }, width: number, height: number): Promise<void> {
    const camera = makeCamera(this.options.camera, width / height) as CameraProps
    await this.#root.configure({
      gl: renderer as never,
      camera,
      frameloop: 'never',
      dpr: 1,
      size: { width, height, top: 0, left: 0 },
    })
  }

  /** Renders an element, and waits until React has committed it. */
  async render(element: ReactNode): Promise<void> {
    const { strict, budgeted = false } = this.options
    const onCommit = (stage: Stage): void => {
      stage.budgeted = budgeted
      this.#stage = stage
      this.#committed = true
    }
    const tree = (
      <Boundary onError={(error) => this.#errors.push(error)}>
        <World {...this.options} world={this.world}>
          {element}
          <Committed onCommit={onCommit} />
        </World>
      </Boundary>
    )
    this.#committed = false
    this.#store = this.#root.render(strict ? <StrictMode>{tree}</StrictMode> : tree)
    await this.until(() => this.#committed, 'something is still suspended')
  }

  frame(seconds: number, draw: boolean): void {
    const { state, stage } = this
    stage.draw = draw
    // fiber takes a timestamp and subtracts the last one. Starting from 0 keeps the difference exact.
    state.clock.elapsedTime = 0
    advance(seconds, true, state)
  }

  /** Runs frames in which no time passes until nothing is loading, streaming or compiling. */
  async settle(): Promise<void> {
    await this.until(() => {
      this.frame(0, false)
      return this.stage.settled
    }, 'something is still loading')
  }

  /** Lets React finish what frames have asked of it, and throws what reached the top. */
  async flush(): Promise<void> {
    await nextTask()
    await nextTask()
    if (this.#errors.length > 0) throw this.#errors.shift()
  }

  async unmount(): Promise<void> {
    const stage = this.#stage
    this.#root.unmount()
    await this.flush()
    await this.until(() => !this.world.stage && !stage?.warmup.compiling, 'it is still unmounting')
  }

  /** Does something between turns of the event loop until it gives true. */
  async until(done: () => boolean | Promise<boolean>, holdup: string): Promise<void> {
    const timeout = this.options.timeout ?? 120_000
    for (const start = performance.now(); ;) {
      const finished = await done()
      await this.flush()
      if (finished) return
      if (performance.now() - start > timeout) throw new Error(`The scene did not settle in ${timeout} ms: ${holdup}.`)
    }
  }
}
