import type { InputState } from '../../stores/input.js'
import type { Input } from '../input/input.js'
import type { Surface } from '../input/surface.js'
import { Face } from './face.js'
import { resolveTouchOptions, type TouchOptions, type TouchSettings } from './options.js'
import { Thumbs } from './thumbs.js'

function labelsOf({ buttons, stick, sprintKey }: TouchSettings): (readonly [string, string])[] {
  const labels = buttons.map(({ key, mouse, label }) => [key ?? `Mouse${mouse}`, label] as const)
  if (!stick) return labels
  const ends = ['Up', 'Left', 'Down', 'Right'].map((end) => [`LeftStick${end}`, 'Stick'] as const)
  return [...ends, ...(sprintKey ? [[sprintKey, 'Stick past its rim'] as const] : []), ...labels]
}

/** A stick and buttons laid over the element of an `Input`, which they feed. */
export class TouchOverlay {
  readonly #settings: TouchSettings
  readonly #unsubscribe: () => void
  readonly #labels: (readonly [string, string])[]
  #surface: Surface | undefined
  #face: Face | null = null
  #thumbs: Thumbs | null = null
  /** Whether touch is the device, or on a phone is taken to be until another is used. */
  #touching = false
  #shown = false

  constructor(
    private readonly input: Input,
    options: TouchOptions = {},
  ) {
    this.#settings = resolveTouchOptions(options)
    const off = this.#settings.show === 'never'
    this.#unsubscribe = off ? () => {} : input.subscribe((state, previous) => this.#follow(state, previous))
    this.#labels = off ? [] : labelsOf(this.#settings)
    for (const [control, label] of this.#labels) input.engine.virtual.labels.set(control, label)
    this.sync()
  }

  /** @internal Moves to the input's element, which in a world comes and goes with the canvas. */
  sync(): void {
    const surface = this.input.engine.page?.surface
    if (surface === this.#surface || this.#settings.show === 'never') return
    this.#leave()
    this.#surface = surface
    if (!surface) return
    const { element, window } = surface
    this.#face = new Face(element.querySelector('canvas') ?? element, this.#settings)
    this.#thumbs = new Thumbs(this.input, surface, this.#face, this.#settings)
    this.#touching = window.matchMedia?.('(pointer: coarse)').matches ?? false
    this.#follow(this.input.getState())
  }

  dispose(): void {
    this.#leave()
    for (const [control] of this.#labels) this.input.engine.virtual.labels.delete(control)
    this.#unsubscribe()
  }

  #follow({ device, modal, keys }: InputState, previous?: InputState): void {
    const typed = previous !== undefined && keys.length > previous.keys.length
    const untouched = device === 'keyboard' && previous?.device !== 'touch' && !typed
    if (!untouched) this.#touching = device === 'touch'
    if (modal) this.#thumbs?.release()
    const shown = !modal && (this.#touching || this.#settings.show === 'always')
    if (shown !== this.#shown) this.#face?.show((this.#shown = shown))
  }

  #leave(): void {
    this.#thumbs?.dispose()
    this.#face?.dispose()
    this.#thumbs = this.#face = null
    this.#shown = false
  }
}
