import { useContext, useEffect, useLayoutEffect, useRef, useState } from 'react'
import { AnimatorSystem, type AnimatorTarget } from '../systems/actor/animatorSystem.js'
import type { AnimatorOptions } from '../systems/actor/options.js'
import { Animator } from '../systems/animator/animator.js'
import { BacklotError } from '../systems/base/errors.js'
import { AnimatorContext } from './contexts.js'
import { useLatest } from './useLatest.js'
import { useRaise } from './useRaise.js'
import { useStage } from './useStage.js'

export type { AnimatorTarget }

const OWNER = 'useAnimator'

/** With no argument, the animator of the `<Actor>` round it. With a model of your own, one that plays clips on that. */
export function useAnimator(model?: AnimatorTarget, options: AnimatorOptions = {}): Animator {
  const stage = useStage(OWNER)
  const enclosing = useContext(AnimatorContext)
  const [animator] = useState(() => new Animator(OWNER))
  const system = useRef<AnimatorSystem>(null)
  const latest = useLatest({ model, options })
  const raise = useRaise()
  const own = model !== undefined

  useLayoutEffect(() => {
    if (own && !system.current?.disposed) system.current?.set({ ...options, model })
  })

  useEffect(() => {
    if (!own || stage.disposed) return
    const { model, options } = latest.current
    const made = (system.current = new AnimatorSystem(stage, { ...options, animator, model: model ?? null }))
    made.onFault = raise
    return () => {
      system.current = null
      made.dispose()
    }
  }, [stage, own, animator, latest, raise])

  if (own) return animator
  if (enclosing) return enclosing
  throw new BacklotError(OWNER, 'there is no <Actor> round it. Call it in a child of one, or give it a model.')
}
