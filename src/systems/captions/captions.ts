import { isCalm } from '../../stores/settings.js'
import { ORDER } from '../world/phases.js'
import type { WorldHandle } from '../world/world.js'
import { resolveCaptions, type CaptionsOptions } from './options.js'
import { Radio } from './radio.js'
import { CaptionScreen } from './screen.js'

/**
 * Radio talk over a world's canvas, in step with its events. With no page it does nothing. `<Captions>` is a thin
 * wrapper over it.
 */
export class CaptionsOverlay {
  readonly #radio: Radio
  readonly #undo: (() => void)[] = []

  constructor(
    private readonly world: WorldHandle,
    options: CaptionsOptions = {},
  ) {
    const radio = (this.#radio = new Radio(resolveCaptions(options)))
    if (!globalThis.document?.body) return
    const screen = new CaptionScreen(document)
    const show = (): void => {
      // Until there is a canvas it waits in the body: a live region must be on the page before it is written to.
      const host = world.stage?.renderer?.domElement.parentElement ?? document.body
      if (screen.root.parentElement !== host) host.append(screen.root)
      screen.show(radio, isCalm(world.settings.getState()))
      if (radio.busy && world.clock.running) world.invalidate()
    }
    this.#undo.push(
      world.events.subscribe('*', (event, random) => {
        radio.hear(event, random)
        if (event.kind === 'cut') show()
        if (radio.busy) world.invalidate()
      }),
      world.scheduler.add('simulate', () => radio.step(), { order: ORDER.publish, name: 'captions' }),
      world.scheduler.add('end', show, { name: 'captions' }),
      world.whileCurrent(() => (show(), () => screen.root.remove())),
    )
  }

  set(options: CaptionsOptions): void {
    this.#radio.settings = resolveCaptions(options)
    this.world.invalidate()
  }

  dispose(): void {
    for (const undo of this.#undo.splice(0)) undo()
  }
}
