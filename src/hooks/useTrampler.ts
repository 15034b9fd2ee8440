import { useEffect } from 'react'
import { Check } from '../systems/base/check.js'
import type { Body } from '../systems/world/scope.js'
import { locate, type ObjectRef } from '../systems/base/objectRef.js'
import { useLatest } from './useLatest.js'
import { useWorldFor } from './useWorld.js'

export interface TramplerOptions {
  /** World metres within which grass lies over, up to 8, whatever the object's scale. Default 0.9. Live. */
  radius?: number
  /** Default true. Live. */
  enabled?: boolean
}

const check = new Check('<Trampler>')

/** Makes an object press the grass under it, for as long as it is near the ground. */
export function useTrampler(target: ObjectRef, { radius = 0.9, enabled = true }: TramplerOptions = {}): void {
  const { bodies } = useWorldFor('useTrampler').scope
  const latest = useLatest({ target, radius: check.number('radius', radius, { above: 0, max: 8 }) })
  useEffect(() => {
    if (!enabled) return
    const body: Body = {
      get radius() {
        return latest.current.radius
      },
      locate: (position) => locate(latest.current.target, position),
    }
    bodies.add(body)
    return () => void bodies.delete(body)
  }, [bodies, enabled, latest])
}
