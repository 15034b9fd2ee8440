import { lerp } from '../../base/math.js'
import type { Triple } from '../../props/propBuilder.js'
import type { RoomShape } from '../../world/room.js'
import { BRASS, BULB, IRON, type Workshop } from './decor.js'
import type { Paint, Profile } from './mesher.js'

/** Metres above the floor and out from the wall. */
export const SCONCE = { height: 2.05, out: 0.16 } as const
/** Metres between the bulbs of a string, and that it sags. */
const FESTOON = { apart: 0.42, sag: 0.22 } as const
const OPAL: Paint = { color: '#ffcf94', glow: 1.7 }

// prettier-ignore
const SHAPES = {
  shade: [[0.23, 0], [0.2, 0.07], [0.11, 0.15], [0.04, 0.18], [0.03, 0.25], [0, 0.25]],
  lining: [[0, 0.12], [0.225, 0]],
  tulip: [[0, 0], [0.045, 0.005], [0.075, 0.07], [0.085, 0.16], [0, 0.12]],
} as const satisfies Record<string, Profile>

/** Metres from the floor to the rim of a hanging lamp. It clears the tallest head. */
export const lampHeight = ({ height }: RoomShape): number => Math.max(Math.min(height - 0.6, 2.55), 2.15)

export function drawPendant({ mesh, shape, decor }: Workshop, x: number, z: number): void {
  const y = lampHeight(shape)
  mesh.rod([x, y + 0.24, z], [x, shape.height, z], 0.008, IRON, 4)
  mesh.lathe(SHAPES.shade, [x, y, z], decor.kind === 'pub' ? BRASS : { ...decor.joinery, roughness: 0.3 }, 14)
  mesh.lathe(SHAPES.lining, [x, y, z], OPAL, 14)
  mesh.ball(0.06, [x, y + 0.01, z], BULB, 8)
}

/** In its wall's space. */
export function drawSconce({ mesh }: Workshop, x: number): void {
  const { height, out } = SCONCE
  mesh.ball([0.05, 0.09, 0.02], [x, height - 0.14, 0], BRASS)
  mesh.rod([x, height - 0.17, 0], [x, height - 0.15, -out], 0.011, BRASS)
  mesh.rod([x, height - 0.16, -out], [x, height - 0.07, -out], 0.016, BRASS)
  mesh.lathe(SHAPES.tulip, [x, height - 0.08, -out], OPAL)
}

/** A string of small bulbs that hangs between two points. */
export function drawFestoon({ mesh }: Workshop, from: Triple, to: Triple): void {
  const count = Math.max(Math.round(Math.hypot(to[0] - from[0], to[2] - from[2]) / FESTOON.apart), 2)
  const at = (share: number): Triple => [
    lerp(from[0], to[0], share),
    lerp(from[1], to[1], share) - 4 * FESTOON.sag * share * (1 - share),
    lerp(from[2], to[2], share),
  ]
  for (let i = 1; i <= count; i++) {
    const [x, y, z] = at(i / count)
    mesh.rod(at((i - 1) / count), [x, y, z], 0.005, IRON, 3)
    if (i < count) mesh.ball(0.026, [x, y - 0.03, z], BULB, 5)
  }
}
