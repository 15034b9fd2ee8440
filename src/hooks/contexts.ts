import { createContext } from 'react'
import type { Animator } from '../systems/animator/animator.js'
import type { Stage } from '../systems/stage/stage.js'
import type { WorldHandle } from '../systems/world/world.js'

export const WorldContext = /* @__PURE__ */ createContext<WorldHandle | null>(null)

export const StageContext = /* @__PURE__ */ createContext<Stage | null>(null)
export const AnimatorContext = /* @__PURE__ */ createContext<Animator | null>(null)
/** Whether there is a `<Film>` above. */
export const FilmContext = /* @__PURE__ */ createContext(false)

/** What the children of an `<Interior>` know of it. */
export interface InteriorLink {
  /** Its room's key in `scope.rooms`, or `null` while it has no single room. It follows the town, so ask in a tick. */
  roomId(): string | null
  /** Whether its children are in the room's frame. See `useWorldSpace`. */
  readonly framed: boolean
}

export const InteriorContext = /* @__PURE__ */ createContext<InteriorLink | null>(null)
