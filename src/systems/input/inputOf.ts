import { addOwnTick } from '../world/ownTick.js'
import { ORDER } from '../world/phases.js'
import type { WorldHandle } from '../world/world.js'
import { Input } from './input.js'

/**
 * A world's input, without putting it to use. The first call makes it and gives the world its `input`: that way an app
 * in which nothing can reach input ships none of it.
 */
export function inputOf({ whole: world }: WorldHandle): Input {
  if (world.idleInput) return world.idleInput
  const { scheduler, clock } = world
  const host = { stepping: () => scheduler.stepping, running: () => clock.running, wake: world.invalidate }
  const input = (world.idleInput = new Input(null, { host }))
  const { engine } = input
  engine.attach(world.stage?.inputElement ?? null)
  addOwnTick(scheduler, 'input', ORDER.input, () => engine.poll(false, clock.elapsed))
  addOwnTick(scheduler, 'simulate', ORDER.input, () => engine.beginStep())
  addOwnTick(scheduler, 'end', ORDER.clearInput, () => engine.endFrame())
  // It is not enumerable: developer tools walk an object's fields, which is no use of input.
  Object.defineProperty(world, 'input', { get: () => (engine.use(), input) })
  return input
}
