import type { Animator } from '../animator/animator.js'
import { checkRequest, type LayerName } from '../animator/requests.js'
import type { Check } from '../base/check.js'
import { checkPoint } from '../base/objectRef.js'
import type { AnimatorOptions } from './options.js'

const CALLBACKS = ['onLoad', 'onFinish', 'onFootstep', 'onCue', 'onError'] as const

/** What each animator was last told by props. It outlives a rebuild, which must not play an attack again. */
const prompted = /* @__PURE__ */ new WeakMap<Animator, AnimatorOptions>()

/** Passes options on to an animator as they change. What they leave out stays with whoever calls the animator. */
export class Prompter {
  constructor(
    private readonly animator: Animator,
    private readonly check: Check,
  ) {}

  validate(options: AnimatorOptions): void {
    const { check } = this
    const { play = 'stand', upper = 'stand', fade, motionIds, speed = 0, rate = 1, lookAt = null } = options
    for (const name of [play, upper]) checkRequest(check, name ?? 'stand', { fade, motionIds })
    if (speed !== 'auto') check.number('speed', speed, { min: 0 })
    else if (options.rootMotion === 'extract')
      check.refuse('speed', speed, 'With rootMotion="extract" the clips move the figure, so give a number.')
    check.number('rate', rate, { min: 0 })
    checkPoint(check, 'lookAt', lookAt)
    for (const name of CALLBACKS) check.callback(name, options[name])
    this.animator.setCues(options.cues ?? {})
  }

  follow(options: AnimatorOptions): void {
    const { animator } = this
    const last = prompted.get(animator) ?? {}
    const { fade, motionIds, speed, rate, lookAt, airborne } = options
    prompted.set(animator, options)
    if (speed !== last.speed) animator.speed = speed === 'auto' ? 0 : (speed ?? null)
    if (airborne !== last.airborne) animator.airborne = airborne ?? false
    if (rate !== last.rate) animator.rate = rate ?? 1
    if (lookAt !== last.lookAt) animator.lookAt(lookAt ?? null)
    const play = (name: string | undefined, was: string | undefined, layer: LayerName): void => {
      if (name === was) return
      if (was && layer === 'body') animator.withdraw(was, fade)
      if (name) animator.play(name, { fade, motionIds, layer: layer === 'body' ? undefined : layer })
      else animator.stop(layer, fade)
    }
    play(options.play, last.play, 'body')
    play(options.upper, last.upper, 'upper')
  }

  /** Calls the latest options' callbacks, and returns the function that stops. */
  listen(latest: () => AnimatorOptions): () => void {
    const { animator } = this
    const stops = [
      animator.on('finish', (event) => latest().onFinish?.(event)),
      animator.on('footstep', (event) => latest().onFootstep?.(event)),
      animator.on('cue', (event) => latest().onCue?.(event)),
    ]
    return () => stops.forEach((stop) => stop())
  }
}
