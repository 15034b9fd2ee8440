import { createContext } from 'react'
import type { Animator } from '../systems/animator/animator.js'
import type { Stage } from '../systems/stage/stage.js'
import type { WorldHandle } from '../systems/world/world.js'

export const WorldContext = /* @__PURE__ */ createContext<WorldHandle | null>(null)

export const StageContext = /* @__PURE__ */ createContext<Stage | null>(null)
export const AnimatorContext = /* @__PURE__ */ createContext<Animator | null>(null)
