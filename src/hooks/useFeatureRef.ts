import { useEffect, type Ref, type RefObject } from 'react'
import type { Stage } from '../systems/stage/stage.js'

/** Hands a feature itself to a ref. It is made in a passive effect, so `useImperativeHandle` would run too early. */
export function useFeatureRef<Handle>(
  ref: Ref<Handle> | undefined,
  feature: RefObject<Handle | null>,
  stage: Stage,
): void {
  useEffect(() => assign(ref, feature.current), [ref, feature, stage])
}

function assign<Handle>(ref: Ref<Handle> | undefined, handle: Handle | null): () => void {
  const set = typeof ref === 'function' ? ref : (value: Handle | null) => void (ref && (ref.current = value))
  const undo = set(handle)
  return typeof undo === 'function' ? undo : () => void set(null)
}
