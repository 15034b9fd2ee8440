import { useEffect } from 'react'
import type { Object3D } from 'three/webgpu'
import { Check } from '../systems/base/check.js'
import type { Body } from '../systems/world/scope.js'
import { useLatest } from './useLatest.js'
import { useWorldFor } from './useWorld.js'

export interface TramplerOptions {
  /** Metres within which grass lies over, up to 8. Default 0.9. Live. */
  radius?: number
  /** Default true. Live. */
  enabled?: boolean
}

const check = new Check('<Trampler>')

/** Makes an object press the grass under it, for as long as it is near the ground. */
export function useTrampler(
  target: Object3D | { readonly current: Object3D | null } | null,
  { radius = 0.9, enabled = true }: TramplerOptions = {},
): void {
  const { bodies } = useWorldFor('useTrampler').scope
  const latest = useLatest({ target, radius: check.number('radius', radius, { above: 0, max: 8 }) })
  useEffect(() => {
    if (!enabled) return
    const body: Body = {
      get radius() {
        return latest.current.radius
      },
      locate(position) {
        const { target } = latest.current
        const object = target && 'current' in target ? target.current : target
        return Boolean(object?.getWorldPosition(position))
      },
    }
    bodies.add(body)
    return () => void bodies.delete(body)
  }, [bodies, enabled, latest])
}
