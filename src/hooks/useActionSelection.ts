import { useEffect, useReducer } from 'react'
import { shallow } from 'zustand/shallow'
import type { Actions } from '../systems/actions/actions.js'
import type { WorldHandle } from '../systems/world/world.js'
import { useLatest } from './useLatest.js'

/** A vector is reused from frame to frame, so a change to it shows only against a copy. */
const snapshot = (value: unknown): unknown =>
  value?.constructor === Object && !Object.isFrozen(value) ? { ...value } : value

/** Keeps input in use, and renders again when what `select` gives has changed, one level deep. */
export function useActionSelection(world: WorldHandle, actions: Actions, select: (() => unknown) | null): unknown {
  const [, render] = useReducer((count: number) => count + 1, 0)
  const selection = snapshot(select?.())
  const latest = useLatest({ select, selection })
  const selecting = select !== null
  useEffect(() => {
    if (!selecting) return actions.input.retain()
    const compare = (): void => {
      try {
        if (shallow(latest.current.select?.(), latest.current.selection)) return
      } catch {
        // It throws again in the render, where a boundary can catch it.
      }
      render()
    }
    const stops = [
      world.scheduler.add('end', compare, { name: 'useAction' }),
      actions.subscribe(compare),
      actions.input.subscribe(compare),
    ]
    compare()
    return () => stops.forEach((stop) => stop())
  }, [world, actions, selecting, latest])
  return selection
}
