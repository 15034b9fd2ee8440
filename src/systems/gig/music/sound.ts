import type { WorldHandle } from '../../world/world.js'
import { onGestures } from './gesture.js'
import type { Hearing } from './hearing.js'
import type { Media } from './media.js'
import { mayTap, Tap } from './tap.js'

/** Seconds over which a change is spread, so that it makes no click. */
const GLIDE = 0.04
/** A smaller change than this is not sent. */
const AUDIBLE = 0.002

/** An audio parameter that is written only when it changes. */
class Knob {
  #value = NaN

  constructor(
    private readonly param: AudioParam,
    private readonly context: AudioContext,
  ) {}

  turn(value: number): void {
    if (value === this.#value || (value !== 0 && Math.abs(value - this.#value) < AUDIBLE)) return
    if (Number.isNaN(this.#value)) this.param.value = value
    else this.param.setTargetAtTime(value, this.context.currentTime, GLIDE)
    this.#value = value
  }
}

/** Plays an element from the stage: through a low-pass, a pan and a gain. Where it cannot, the sound stays plain. */
export class Sound {
  #asked = false
  #tap: Tap | null = null
  #knobs: Record<'cutoff' | 'x' | 'z' | 'gain', Knob> | null = null
  #disconnect: (() => void) | null = null
  #refused = false
  readonly #listening = new AbortController()

  constructor(
    private readonly world: WorldHandle,
    private readonly media: Media,
  ) {}

  update(hearing: Hearing, volume: number, spatial: boolean): void {
    const { element, owned, started } = this.media
    if (spatial && started && !this.#asked) void this.#ask()
    // A suspended context would silence the element.
    if (!this.#knobs && !this.#refused && this.#tap?.context.state === 'running') this.#connect(this.#tap)
    const gain = hearing.gain * volume
    const knobs = this.#knobs
    if (owned) element.volume = knobs ? 1 : gain
    if (!knobs) return
    knobs.cutoff.turn(Math.min(hearing.cutoff, this.#tap!.context.sampleRate / 2))
    knobs.x.turn(hearing.direction.x)
    knobs.z.turn(hearing.direction.z)
    knobs.gain.turn(gain)
  }

  hush(): void {
    this.#knobs?.gain.turn(0)
  }

  dispose(): void {
    this.#listening.abort()
    this.#disconnect?.()
    this.#tap?.release(!this.media.owned)
  }

  async #ask(): Promise<void> {
    this.#asked = true
    const { signal } = this.#listening
    if (typeof AudioContext === 'undefined' || !(await mayTap(this.media.element)) || signal.aborted) return
    const { context } = (this.#tap = Tap.of(this.world, this.media.element))
    const resume = (): void => void (context.state !== 'running' && context.resume().catch(() => {}))
    context.addEventListener('statechange', this.world.invalidate, { signal })
    onGestures(resume, signal)
    resume()
    this.world.invalidate()
  }

  #connect(tap: Tap): void {
    const { context } = tap
    const filter = new BiquadFilterNode(context, { type: 'lowpass', Q: -3 })
    // The listener stays where it starts, and the stage moves round it: small numbers, however far out the camera is.
    const panner = new PannerNode(context, { rolloffFactor: 0 })
    const level = new GainNode(context)
    const unlead = tap.lead(filter)
    this.#refused = !unlead
    if (!unlead) return
    filter.connect(panner).connect(level).connect(context.destination)
    this.#disconnect = () => {
      unlead()
      level.disconnect()
    }
    const knob = (param: AudioParam): Knob => new Knob(param, context)
    this.#knobs = {
      cutoff: knob(filter.frequency),
      x: knob(panner.positionX),
      z: knob(panner.positionZ),
      gain: knob(level.gain),
    }
  }
}
