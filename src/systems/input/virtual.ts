import { Check } from '../base/check.js'
import { buttonNumber, keyCode } from './fields.js'
import { setWithinCircle, SOURCE, type Hub } from './hub.js'
import type { Pad } from './pad.js'
import { leans } from './padFold.js'
import { setVector } from './view.js'

const check = new Check('input.virtual')

/** A device that code plays: touch controls, a bot or a test. It is ORed with the real ones, and counts as touch. */
export class VirtualDevice {
  /** @internal What the touch controls on screen call each control, for prompts. */
  readonly labels = new Map<string, string>()
  readonly #hub: Hub
  readonly #pad: Pad

  /** @internal */
  constructor(hub: Hub, pad: Pad) {
    this.#hub = hub
    this.#pad = pad
  }

  key(code: string, down: boolean): void {
    this.#hub.set(keyCode(check, 'code', code), SOURCE.virtual, down)
    this.#changed(down)
  }

  mouse(button: number, down: boolean): void {
    this.#hub.set(buttonNumber(check, 'button', button), SOURCE.virtual, down)
    this.#changed(down)
  }

  /** Holds the move stick, which gives `moveKeys` too. Forward is y = −1. There is no dead zone. */
  move(x: number, y: number): void {
    setWithinCircle(this.#hub.virtualSticks.move, check.number('x', x), check.number('y', y))
    this.#fold(false)
    this.#changed(x !== 0 || y !== 0)
  }

  /** Holds the look stick. */
  stickLook(x: number, y: number): void {
    setWithinCircle(this.#hub.virtualSticks.look, check.number('x', x), check.number('y', y))
    this.#changed(x !== 0 || y !== 0)
  }

  /** Adds pixels of travel to `look`. */
  look(dx: number, dy: number): void {
    this.#hub.look(check.number('dx', dx), check.number('dy', dy))
    this.#changed(true)
  }

  /** Lets go of everything. */
  release(): void {
    const hub = this.#hub
    hub.release(SOURCE.virtual | SOURCE.virtualStick)
    setVector(hub.virtualSticks.move, 0, 0)
    setVector(hub.virtualSticks.look, 0, 0)
    this.#changed(false)
  }

  /** @internal Follows new bindings. */
  refold(): void {
    this.#hub.release(SOURCE.virtualStick, true)
    this.#fold(true)
  }

  #fold(silent: boolean): void {
    const { folds, bindings } = this.#pad
    const { x, y } = this.#hub.virtualSticks.move
    for (const fold of folds) this.#hub.set(fold.control, SOURCE.virtualStick, leans(fold, x, y, bindings), silent)
  }

  #changed(used: boolean): void {
    this.#hub.changed(used ? 'touch' : undefined)
  }
}
