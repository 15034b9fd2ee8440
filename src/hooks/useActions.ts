import type { Actions } from '../systems/actions/actions.js'
import { actionsOf } from '../systems/actions/actionsOf.js'
import type { ActionMap } from '../systems/actions/define.js'
import { useActionSelection } from './useActionSelection.js'
import { useWorldFor } from './useWorld.js'

/** The world's actions for a definition, to read in a tick or to rebind. It never renders again. */
export function useActions<D extends ActionMap>(definition: D): Actions<D>
/** A selection from them, such as labels or conflicts. It renders again when that changes. */
export function useActions<D extends ActionMap, T>(definition: D, selector: (actions: Actions<D>) => T): T
export function useActions(definition: ActionMap, selector?: (actions: Actions) => unknown): unknown {
  const world = useWorldFor('useActions')
  const actions = actionsOf(world, definition)
  const selection = useActionSelection(world, actions, selector ? () => selector(actions) : null)
  return selector ? selection : actions
}
