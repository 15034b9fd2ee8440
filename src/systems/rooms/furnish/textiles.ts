import { lerp } from '../../base/math.js'
import type { Triple } from '../../props/propBuilder.js'
import { CHINA, IRON, toned, WICKER, type Workshop } from './decor.js'
import type { Paint } from './mesher.js'
import { parts } from './walls.js'

/** Metres: the thickness of each layer of a rug's pattern, and from one of its diamonds to the next. */
const RUG = { layer: 0.002, repeat: 0.55 } as const
/** Metres: from one flag to the next, a flag's drop, and the string's sag. */
const BUNTING = { apart: 0.3, drop: 0.2, sag: 0.22 } as const

/** A bordered rug with diamonds, by its middle. */
export function drawRug({ mesh, decor }: Workshop, width: number, depth: number, x: number, z: number): void {
  const field: Paint = toned(decor.kind === 'pub' ? { color: '#8c3a34', roughness: 1 } : decor.cloth, 0.75)
  const [dark, pale] = [toned({ color: '#3c4a5c', roughness: 1 }, 0.8), toned(WICKER, 0.9)]
  const bands = [[0, dark], [0.06, pale], [0.1, field], [0.26, pale], [0.29, field]] as const // prettier-ignore
  bands.forEach(([inset, paint], i) =>
    mesh.mat(width - 2 * inset, depth - 2 * inset, [x, (i + 1) * RUG.layer, z], paint),
  )
  const [across, along] = [width, depth].map((side) => parts([0.36 - side / 2, side / 2 - 0.36], RUG.repeat))
  for (const [i, u] of across.middles.entries())
    for (const [j, v] of along.middles.entries())
      mesh.at([x + u, (bands.length + 1) * RUG.layer, z + v], Math.PI / 4, () => {
        mesh.mat(0.24, 0.24, [0, 0, 0], (i + j) % 2 ? dark : pale)
        mesh.mat(0.1, 0.1, [0, RUG.layer, 0], field)
      })
}

/** A string of flags across the room, some metres from its door. */
export function drawBunting({ mesh, shape, decor }: Workshop, z: number): void {
  const { minX, maxX, height } = shape
  const count = Math.round((maxX - minX) / BUNTING.apart)
  const colors = [decor.cloth, CHINA, decor.joinery, { color: '#dcae52' }]
  const at = (share: number): Triple => [
    lerp(minX, maxX, share),
    height - 0.22 - BUNTING.sag * Math.abs(Math.sin(2 * Math.PI * share)),
    z,
  ]
  for (let i = 0; i < count; i++) {
    const [from, to] = [at(i / count), at((i + 1) / count)]
    mesh.rod(from, to, 0.004, IRON, 3)
    mesh.flag(at((i + 0.15) / count), at((i + 0.85) / count), BUNTING.drop, colors[i % colors.length])
  }
}
