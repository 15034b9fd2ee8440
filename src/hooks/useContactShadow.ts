import { useEffect } from 'react'
import { Check, POSITIVE, UNIT } from '../systems/base/check.js'
import type { ShadowCaster } from '../systems/world/scope.js'
import { locate, type ObjectRef } from './objectRef.js'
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
  const { casters } = useWorldFor('useContactShadow').scope
  const latest = useLatest(target)
  check.number('radius', radius, POSITIVE)
  check.number('opacity', opacity, UNIT)
  useEffect(() => {
    const caster: ShadowCaster = { radius, opacity, locate: (position) => locate(latest.current, position) }
    casters.add(caster)
    return () => void casters.delete(caster)
  }, [casters, radius, opacity, latest])
}
