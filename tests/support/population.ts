import { createWorld } from 'backlot/systems'
import { Population } from '../../src/systems/crowd/sim/population.js'
import { Poses } from '../../src/systems/figures/poses.js'

export const box = (minX, minZ, maxX, maxZ) => [
  [minX, minZ],
  [maxX, minZ],
  [maxX, maxZ],
  [minX, maxZ],
]

export const ALWAYS = [{ open: 0, close: 24 }]

/**
 * A layout of square blocks, one to a chunk, from chunk (0, 0) on. Each is a building with a pavement round it,
 * joined to the next by crossings. Its north side has a shop, and its south side a bench and a lamp.
 */
export function gridTown(columns, rows = columns, { hours = () => ALWAYS, benches = true, offset = 0 } = {}) {
  const layout = { bounds: [0, 0, 1, 1], nodes: [], streets: [], areas: [], trees: [] }
  Object.assign(layout, { buildings: [], places: [], benches: [], lamps: [], corners: [], walks: [] })
  const walk = (from, to, crossing) => layout.walks.push({ from, to, halfWidth: 1.5, crossing, bustle: 1 }) - 1
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) {
      const [x, z, first] = [offset + 64 * column, offset + 64 * row, layout.corners.length]
      layout.corners.push(...box(x + 5, z + 5, x + 57, z + 57))
      const [north, , south] = [0, 1, 2, 3].map((side) => walk(first + side, first + ((side + 1) % 4), false))
      if (column > 0) walk(first - 3, first, true)
      if (row > 0) walk(first - 4 * columns + 3, first, true)
      layout.buildings.push({ outline: box(x + 6.6, z + 6.6, x + 55.4, z + 54.6) })
      layout.lamps.push([x + 20, z + 57.6])
      const open = hours(column, row)
      const place = { id: `shop ${column} ${row}`, kind: 'shop', door: [x + 31, z + 6.6], facing: 0, frontage: 12 }
      if (open) layout.places.push({ ...place, hours: open, walk: north })
      if (benches) layout.benches.push({ at: [x + 31, z + 55.1], facing: Math.PI, walk: south })
    }
  return layout
}

/** A population in a world of its own, stepped by the world's frames round a focus that a test may move. */
export function crowdOf(options, { focus = [0, 0], seed = 1, hour = 13, weather } = {}) {
  const world = createWorld({ seed })
  world.climate.setDay(hour, Infinity)
  world.weather.getState().set({ transition: 0, ...(weather && { state: weather }) })
  const population = new Population(world, options)
  const poses = new Poses(population.capacity)
  const crowd = {
    world,
    population,
    poses,
    focus,
    /** Calls `each` after every frame, with the poses written. */
    run(seconds, each, hertz = 60) {
      for (let frame = 0; frame < Math.round(seconds * hertz); frame++) {
        world.scheduler.frame(1 / hertz)
        if (!each) continue
        population.write(poses, world.clock.alpha)
        each(frame)
      }
      return crowd
    },
    everyone: () =>
      Array.from({ length: population.capacity }, (_, slot) => population.idOf(slot))
        .filter(Boolean)
        .map((id) => population.person(id)),
  }
  world.scheduler.add('simulate', () => population.step(...crowd.focus))
  population.begin(...focus)
  return crowd
}

export const distance = ({ position }, [x, z]) => Math.hypot(position[0] - x, position[2] - z)
