import type { Poses } from '../../figures/poses.js'
import { DOING, STAGE } from './people.js'
import type { Site } from './site.js'

/** People dissolve in a painted doorway. In that of a room which is shown they stay whole, since the room takes them on. */
export function keepWhole({ people, doors, world }: Site, poses: Poses): void {
  const { rooms } = world.scope
  if (rooms.size === 0) return
  const { stage, subject, doing, fade, count } = people
  for (let i = 0; i < count; i++) {
    const led = stage[i] === STAGE.led && doing[i] === DOING.entering
    if (!led && stage[i] !== STAGE.enter && stage[i] !== STAGE.exit) continue
    if (rooms.get(doors.places[subject[i]].id)?.shown) poses.presence[i] = led ? 1 : fade[i]
  }
}
