import { inputOf } from '../input/inputOf.js'
import { ORDER } from '../world/phases.js'
import type { WorldHandle } from '../world/world.js'
import { Actions } from './actions.js'
import type { ActionMap } from './define.js'
import { Keymap } from './keymap.js'

/** Next after the input's own ticks, and last before them at the end of the frame. */
const AFTER_INPUT = { order: ORDER.input / 2, name: 'actions' }
const BEFORE_CLEARING = { order: ORDER.clearInput / 2, name: 'actions' }

/** Seconds. A stall is not a hold. */
const LONGEST_FRAME = 0.1

/** The world's one `Actions` for a definition. They last as long as the world, and so do their bindings. */
export function actionsOf<D extends ActionMap>(world: WorldHandle, definition: D): Actions<D> {
  return (world.extras.get(definition) as Actions<D> | undefined) ?? create(world, definition)
}

function create<D extends ActionMap>(world: WorldHandle, definition: D): Actions<D> {
  const { scheduler, clock } = world
  const input = inputOf(world)
  if (!world.extras.has(Keymap)) world.extras.set(Keymap, [])
  const actions = new Actions(input, definition, world.extras.get(Keymap) as Keymap[])
  const { readings, rebinder } = actions
  const beginFrame = (): void => readings.beginFrame(Math.min(clock.elapsed, LONGEST_FRAME))
  // A replay writes to the frame from inside its steps, so then the frame is complete only after them.
  scheduler.add('input', () => input.replaying || beginFrame(), AFTER_INPUT)
  scheduler.add('conduct', () => rebinder.capture?.poll(), AFTER_INPUT)
  scheduler.add('simulate', () => readings.beginStep(), AFTER_INPUT)
  scheduler.add('update', beginFrame, AFTER_INPUT)
  scheduler.add('end', () => readings.endFrame(), BEFORE_CLEARING)
  if (input.stepping) readings.beginStep()
  world.extras.set(definition, actions)
  return actions
}
