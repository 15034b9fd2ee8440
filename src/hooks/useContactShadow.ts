import { useEffect } from 'react'
import { Check, POSITIVE, UNIT } from '../systems/base/check.js'
import type { ShadowCaster } from '../systems/world/scope.js'
import { isShown, locate, type ObjectRef } from '../systems/base/objectRef.js'
import { useLatest } from './useLatest.js'
import { useWorldFor } from './useWorld.js'

export interface ContactShadowOptions {
  /** Metres. Default 0.7. Live. */
  radius?: number
  /** How dark its middle is, from 0 to 1. Default 0.8. Live. */
  opacity?: number
}

const check = new Check('<ContactShadow>')

/** Lays a soft disc of shade on the ground under an object. It fades as the object rises. */
export function useContactShadow(target: ObjectRef, { radius = 0.7, opacity = 0.8 }: ContactShadowOptions = {}): void {
  const { scope, invalidate } = useWorldFor('useContactShadow')
  const latest = useLatest(target)
  check.number('radius', radius, POSITIVE)
  check.number('opacity', opacity, UNIT)
  useEffect(() => {
    const caster: ShadowCaster = {
      radius,
      opacity,
      locate: (position) => isShown(latest.current) && locate(latest.current, position),
    }
    scope.casters.add(caster)
    invalidate()
    return () => {
      scope.casters.delete(caster)
      invalidate()
    }
  }, [scope, invalidate, radius, opacity, latest])
}
