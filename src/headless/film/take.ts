import { createElement, Fragment, useLayoutEffect, type ReactElement } from 'react'
import { createStream } from '../../systems/base/random.js'
import { describeRenderer } from '../../systems/renderer/describe.js'
import { MAX_DELTA } from '../../systems/world/clock.js'
import { ORDER } from '../../systems/world/phases.js'
import type { WorldHandle } from '../../systems/world/world.js'
import type { ManualRootOptions } from '../../testing/manualRoot.js'
import { openScreen, type Screen } from '../screen.js'
import type { Shoot } from './messages.js'
import { isSuspended, letReactWork } from './waiting.js'

/** Milliseconds that a scene may take to load and compile, on a busy machine with no GPU. */
const TIMEOUT = 600_000

/** Its effect runs before those that make features. */
function Repeatable({ world }: { world: WorldHandle }): null {
  useLayoutEffect(() => void Object.assign(world.stage!, { repeatable: true }), [world])
  return null
}

/** Gives `Math.random` a stream of its own, for scenes that scatter things with it. */
export function seedMathRandom(seed: string, moment: string): void {
  Math.random = createStream(seed, `Math.random ${moment}`).next
}

/** One run through a scene. A frame comes out the same whichever frames before it were drawn, and however long loads took. */
export class Take {
  #frame = -1
  #time = 0

  private constructor(
    private readonly screen: Screen,
    private readonly shoot: Shoot,
    private readonly loading: () => boolean,
  ) {}

  /** @param loading Whether anything that the world does not know of is on its way. */
  static async open(scene: ReactElement, shoot: Shoot, loading: () => boolean): Promise<Take> {
    const options: ManualRootOptions = { ...shoot, calm: false, timeout: TIMEOUT }
    const screen = await openScreen(shoot.width, shoot.height, options)
    const { root, renderer } = screen
    const { world } = root
    const take = new Take(screen, shoot, loading)
    // On a software adapter MSAA makes a frame of grass ten times slower.
    options.antialias ??= describeRenderer(renderer).software ? 'fxaa' : 'msaa'
    await root.configure(renderer, shoot.width, shoot.height)
    world.scheduler.add('input', () => (root.state.clock.elapsedTime = take.#time), { order: ORDER.input })
    await root.render(createElement(Fragment, null, createElement(Repeatable, { world }), scene))
    // The first frame sees everything loaded, and puts the camera where streaming should follow it.
    await take.#settle()
    return take
  }

  get adapter(): string {
    return describeRenderer(this.screen.renderer).adapter
  }

  /** Runs up to a frame without drawing, and gives that frame's RGBA bytes. Frame 0 is at time 0. */
  async draw(frame: number, onPass: (frame: number) => void): Promise<Uint8Array> {
    const { canvas, watch } = this.screen
    while (this.#frame < frame) {
      const wanted = ++this.#frame === frame
      const seconds = this.#frame > 0 ? 1 / this.shoot.fps : 0
      const parts = Math.max(Math.ceil(seconds / MAX_DELTA), 1)
      for (let part = 1; part <= parts; part++) await this.#advance(seconds / parts, wanted && part === parts)
      if (!wanted) onPass(this.#frame)
    }
    const pixels = await canvas.read()
    await watch.finish()
    return pixels
  }

  get #complete(): boolean {
    const { root, canvas } = this.screen
    return root.stage.settled && !this.loading() && !isSuspended(canvas)
  }

  /** What a frame begins to load or compile is waited for with the clock stopped, and is in that frame. */
  async #advance(seconds: number, draw: boolean): Promise<void> {
    const { root } = this.screen
    this.#time += seconds
    await root.until(async () => {
      this.#run(seconds, draw)
      seconds = 0
      const complete = this.#complete
      await letReactWork()
      if (complete && this.#complete) return true
      await this.#settle()
      return false
    }, 'each frame begins another load')
  }

  #run(seconds: number, draw: boolean): void {
    const { root, renderer } = this.screen
    // Drawing takes random numbers too, so each frame starts afresh.
    seedMathRandom(this.shoot.seed, `at ${this.#time}`)
    renderer.updateFrame(seconds)
    root.frame(seconds, draw)
    // Drawing does this, and the next frame's ticks may read the result.
    if (!draw) root.state.scene.updateMatrixWorld()
    seedMathRandom(this.shoot.seed, `after ${this.#time}`)
  }

  /** It leaves out the host's frame callbacks, since how many turns this takes depends on the machine. */
  async #settle(): Promise<void> {
    const { root } = this.screen
    await root.until(async () => {
      root.stage.draw = false
      root.world.scheduler.frame(0)
      const complete = this.#complete
      await letReactWork()
      return complete && this.#complete
    }, 'something is still loading')
  }
}
