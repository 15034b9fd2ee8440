import type { ReactElement, ReactNode } from 'react'
import { WorldContext } from '../hooks/contexts.js'
import type { WorldHandle } from '../systems/world/world.js'

export interface WorldProviderProps {
  /** From `createWorld`. A `<World>` or `<WorldCanvas>` below drives it. */
  world: WorldHandle
  children?: ReactNode
}

/** Lets DOM components use the same hooks as the scene. It goes above the canvas. */
export function WorldProvider({ world, children }: WorldProviderProps): ReactElement {
  return <WorldContext value={world}>{children}</WorldContext>
}
