import { inputOf } from '../systems/input/inputOf.js'
import type { WorldHandle } from '../systems/world/world.js'

/** Lets a world with no real canvas hear the page's key events, if there is a page. Returns the undo. */
export function hearKeys(world: WorldHandle): () => void {
  const { engine } = inputOf(world)
  if (typeof document === 'undefined' || engine.attached) return () => {}
  engine.attach(document.createElement('canvas'))
  return () => engine.attach(null)
}
