import { useMemo } from 'react'
import { actionsOf } from '../systems/actions/actionsOf.js'
import type { ActionMap, ActionName } from '../systems/actions/define.js'
import { createHandle, type ActionHandle, type ButtonHandle } from '../systems/actions/handle.js'
import { useActionSelection } from './useActionSelection.js'
import { useTick } from './useTick.js'
import { useWorldFor } from './useWorld.js'

export interface ActionHandlers {
  onPress?(): void
  onRelease?(): void
  /** Let go before the action's `holdTime`. */
  onTap?(): void
  /** Held for the action's `holdTime`. */
  onLongPress?(): void
  /** `'simulate'` is exact in a replay, and silent while the clock is paused. Default `'update'`. */
  phase?: 'update' | 'simulate'
}

/** One action, to read in a tick. It never renders again. */
export function useAction<D extends ActionMap, Name extends ActionName<D>>(
  definition: D,
  name: Name,
): ActionHandle<D[Name]['type']>
/** A selection from one action, such as `down` or `label`. It renders again when that changes. */
export function useAction<D extends ActionMap, Name extends ActionName<D>, T>(
  definition: D,
  name: Name,
  selector: (action: ActionHandle<D[Name]['type']>) => T,
): T
/** Calls handlers as a button is used. It never renders again. */
export function useAction<D extends ActionMap>(
  definition: D,
  name: ActionName<D, 'button'>,
  handlers: ActionHandlers,
): ButtonHandle
export function useAction(
  definition: ActionMap,
  name: string,
  use?: ActionHandlers | ((action: ActionHandle) => unknown),
): unknown {
  const world = useWorldFor('useAction')
  const actions = actionsOf(world, definition)
  const handle = useMemo(() => createHandle(actions, name), [actions, name])
  const [selector, handlers] = typeof use === 'function' ? [use] : [undefined, use]
  const call = (): void => {
    const hit = actions.hit(name)
    // Where one press ends and the next begins in the same frame, the release came first.
    const pressedLast = actions.down(name)
    if (hit && !pressedLast) handlers?.onPress?.()
    if (actions.released(name)) handlers?.onRelease?.()
    if (actions.tapped(name)) handlers?.onTap?.()
    if (hit && pressedLast) handlers?.onPress?.()
    if (actions.longPressed(name)) handlers?.onLongPress?.()
  }
  useTick(handlers?.phase ?? 'update', call, { enabled: handlers !== undefined, name: `useAction ${name}` })
  const selection = useActionSelection(world, actions, selector ? () => selector(handle) : null)
  return selector ? selection : handle
}
