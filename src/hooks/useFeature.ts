import { useEffect, useLayoutEffect, useRef, type RefObject } from 'react'
import type { Group } from 'three/webgpu'
import type { Feature } from '../systems/stage/feature.js'
import type { Stage } from '../systems/stage/stage.js'
import { useLatest } from './useLatest.js'
import { useRaise } from './useRaise.js'

export interface MountedFeature<F> {
  /** Give it to the `<group>` that the feature draws in. */
  anchor: RefObject<Group | null>
  feature: RefObject<F | null>
}

/** Keeps a feature alive while a component is mounted. Each render hands it the options; a new `key` rebuilds it. */
export function useFeature<O, F extends Feature & { set(options: O): void }>(
  stage: Stage,
  System: new (stage: Stage, options: O) => F,
  options: O,
  key = '',
): MountedFeature<F> {
  const anchor = useRef<Group>(null)
  const feature = useRef<F>(null)
  const builtFor = useRef(key)
  const latest = useLatest(options)
  const raise = useRaise()

  useLayoutEffect(() => {
    if (builtFor.current === key && !feature.current?.disposed) feature.current?.set(options)
  })

  useEffect(() => {
    // The stage is being replaced, and this will run again for the new one.
    if (stage.disposed) return
    const made = new System(stage, latest.current)
    made.onFault = raise
    anchor.current?.add(made.object)
    feature.current = made
    builtFor.current = key
    return () => {
      feature.current = null
      made.dispose()
    }
  }, [stage, System, key, latest, raise])

  return { anchor, feature }
}
