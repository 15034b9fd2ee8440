import { expect, test } from 'vitest'
import { ITINERARY } from '../../demo/itinerary.js'
import { DEFAULTS } from '../../demo/settings/settings.js'
import Showcase from '../../demo/Showcase.js'
import { Clearance } from '../../src/systems/ground/clearance.js'
import { distanceToRoom } from '../../src/systems/world/room.js'
import { watched } from '../support/camera.js'
import { SOAK } from '../support/soak.js'

const settings = { ...DEFAULTS, crowd: SOAK ? DEFAULTS.crowd : 0.04 }

function whereIs({ world, frames, film }) {
  const scope = world.stage.shown
  const { position } = frames.at(-1)
  const rooms = [...scope.rooms.values()]
  const { x, y, z } = position
  const indoors = rooms.some((room) => distanceToRoom(room, position) === 0)
  const byDoor = rooms.some((room) => distanceToRoom(room, position) < 4)
  const inTown = scope.town?.nodes.some((node) => Math.hypot(node[0] - x, node[1] - z) < 40)
  const place = film.destination
    ? 'warp'
    : film.location === 'city'
      ? 'city'
      : indoors
        ? 'pub'
        : inTown
          ? 'town'
          : 'meadow'
  return { place, buried: !byDoor && new Clearance(scope).floorAt(x, z, 0.1, y) > y }
}

test.each(SOAK ? [7, 1, 2, 3, 'backlot', 2024] : [7])(
  'the film of seed %j tells its story, and goes on',
  async (seed) => {
    const seen = await watched(<Showcase settings={settings} />, { seed })
    const story = []
    let buried = 0
    while (seen.film.index < ITINERARY.beats.length + (SOAK ? 12 : 1)) {
      await seen.run(0.2, 10)
      const where = whereIs(seen)
      const { hour, rain } = seen.world.climate
      const scene = `${where.place} ${hour < 4.7 || hour > 19.3 ? 'night' : hour < 7 ? 'dawn' : 'day'}${rain > 0.05 && where.place === 'town' ? ' rain' : ''}`
      if (!story.includes(scene)) story.push(scene)
      buried += Number(where.buried)
    }
    expect(story.slice(0, 9)).toEqual([
      'meadow dawn',
      'town dawn',
      'town day',
      'town day rain',
      'town night rain',
      'town night',
      'pub night',
      'warp night',
      'city night',
    ])
    expect(buried).toBe(0)
    expect(seen.events.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(['beat', 'shotHit', 'dodge', 'unitArrive', 'unitCrash']),
    )
  },
)

test.runIf(SOAK)('the visitor can drop in at every beat, on their feet and near the camera', async () => {
  const seen = await watched(<Showcase settings={settings} />)
  for (let beat = 0; beat < ITINERARY.beats.length; beat++) {
    while (seen.film.destination) await seen.run(1, 10)
    const { position } = (await seen.run(ITINERARY.beats[beat].duration - 1.5, 10)).at(-1)
    const { place } = whereIs(seen)
    await seen.rerender(<Showcase settings={settings} playing />)
    await seen.run(2, 10)
    const [player] = seen.world.stage.shown.players
    expect([beat, player.grounded, whereIs(seen)]).toEqual([beat, true, { place, buried: false }])
    expect(Math.hypot(player.position.x - position.x, player.position.z - position.z)).toBeLessThan(
      place === 'pub' ? 5 : 45,
    )
    await seen.rerender(<Showcase settings={settings} />)
    seen.film.skip()
    await seen.run(0.1, 10)
  }
})
