import { inputOf } from '../input/inputOf.js'
import type { WorldHandle } from '../world/world.js'
import type { TouchOptions } from './options.js'
import { TouchOverlay } from './overlay.js'

interface Wish {
  options: TouchOptions
  fallback: boolean
  overlay: TouchOverlay | null
}

/** The user's own controls all show. Without any, the first fallback does. */
function grant(world: WorldHandle, wishes: readonly Wish[]): void {
  const own = wishes.some((wish) => !wish.fallback)
  const granted = own ? wishes.filter((wish) => !wish.fallback) : wishes.slice(0, 1)
  for (const wish of wishes.filter((other) => !granted.includes(other))) {
    wish.overlay?.dispose()
    wish.overlay = null
  }
  for (const wish of granted) wish.overlay ??= new TouchOverlay(inputOf(world), wish.options)
}

/** Lays touch controls over a world's canvas. Returns the function that takes them away. */
export function showTouchControls(world: WorldHandle, options: TouchOptions, fallback: boolean): () => void {
  if (!world.extras.has(TouchOverlay)) world.extras.set(TouchOverlay, [])
  const wishes = world.extras.get(TouchOverlay) as Wish[]
  const wish: Wish = { options, fallback, overlay: null }
  wishes.push(wish)
  grant(world, wishes)
  const stop = world.scheduler.add('input', () => wish.overlay?.sync(), { name: 'touch' })
  return () => {
    stop()
    wishes.splice(wishes.indexOf(wish), 1)
    wish.overlay?.dispose()
    grant(world, wishes)
  }
}
