import { toned, type Workshop } from './decor.js'
import type { Paint } from './mesher.js'
import { drawPanels, drawPlaster } from './shell.js'
import { parts, type Wall } from './walls.js'

const RENDERS = ['#e8d3b0', '#e0b886', '#d9a588', '#ebe0cf'] as const
const TILES: Paint = { color: '#b57454', roughness: 0.85 }
const STONE: Paint = { color: '#978b78', roughness: 0.9 }
/** Metres: how far the walls go below the floor and above the ceiling, and the eaves reach out. */
export const FOOTING = 1.5
const [PARAPET, EAVES] = [0.45, 0.35]
/** Radians, and metres up the slope from one course of tiles to the next. */
const ROOF = { pitch: 0.55, course: 0.34 } as const

/** The outside of a room that stands by itself: its walls, its shopfront and a tiled roof. */
export function drawExterior({ mesh, shape, decor, random }: Workshop, walls: readonly Wall[]): void {
  const { minX, maxX, minZ: thick, maxZ, height } = shape
  const render: Paint = { color: random.pick(RENDERS), roughness: 0.95 }
  const top = height + PARAPET
  walls.forEach((wall, i) =>
    mesh.at([wall.x, 0, wall.z], wall.heading + Math.PI, () => {
      const length = wall.length + 2 * thick
      const openings = wall.openings.map((opening) => ({ ...opening, minX: -opening.maxX, maxX: -opening.minX }))
      const fascia = Math.max(...openings.map(({ head }) => head), 0)
      drawPlaster(mesh, { ...wall, length, openings }, [0, fascia], -thick, decor.joinery)
      mesh.panel(length, top - fascia, [0, fascia, -thick], render)
      mesh.box([length + 0.1, FOOTING, thick], [0, -FOOTING, -thick / 2 - 0.05], STONE)
      if (i > 0) return
      mesh.box([length + 0.1, 0.5, 0.12], [0, fascia, -thick - 0.06], decor.joinery)
      mesh.box([length + 0.2, 0.07, 0.24], [0, fascia + 0.5, -thick - 0.12], decor.ceiling)
      drawPanels(mesh, length, 0.34, [0, fascia + 0.08, -thick - 0.12], decor.joinery)
      for (const { minX: from, maxX: to, sill, head } of openings) {
        drawPanels(mesh, to - from, sill - 0.24, [(from + to) / 2, 0.12, -thick], decor.joinery)
        for (const x of [from - 0.03, to + 0.03]) mesh.box([0.11, head, 0.14], [x, 0, 0.03 - thick], decor.ceiling)
        if (sill > 0) mesh.box([to - from, 0.06, 0.18], [(from + to) / 2, sill - 0.05, 0.02 - thick], decor.ceiling)
      }
    }),
  )

  const [half, depth] = [(maxX - minX) / 2 + thick, maxZ + thick]
  const rise = Math.tan(ROOF.pitch)
  mesh.at([(minX + maxX) / 2, top, depth / 2], 0, () => {
    const courses = parts([0, half * rise], ROOF.course * Math.sin(ROOF.pitch))
    // The gables are stepped, and the roof's thickness hides the steps.
    for (const y of courses.middles)
      mesh.box([2 * (half - y / rise), courses.width, depth], [0, y - courses.width / 2, 0], render)
    const slope = parts([0, (half + EAVES) / Math.cos(ROOF.pitch)], ROOF.course)
    for (const side of [-1, 1])
      mesh.at([0, half * rise - 0.02, 0], [0, 0, -side * ROOF.pitch], () => {
        for (const along of slope.middles)
          mesh.at([side * along, 0, 0], [0, 0, side * 0.09], () =>
            mesh.box([slope.width + 0.06, 0.14, depth + 2 * EAVES], [0, 0, 0], toned(TILES, random.range(0.8, 1.1))),
          )
      })
    mesh.box([0.26, 0.14, depth + 2 * EAVES + 0.04], [0, half * rise + 0.02, 0], toned(TILES, 0.7))
  })
}
