import { Obstacles } from '../ground/obstacles.js'
import type { Scope } from '../world/scope.js'

const all = /* @__PURE__ */ new WeakMap<Scope, Obstacles>()

/** Where people stand close together. A crowd walks round these, while a player and a camera go through. */
export function throngsOf(scope: Scope): Obstacles {
  if (!all.has(scope)) all.set(scope, new Obstacles())
  return all.get(scope)!
}
