import { CylinderGeometry, Vector3 } from 'three/webgpu'
import { localX, localZ, worldX, worldZ } from '../../base/frame.js'
import type { PropBuilder } from '../../props/propBuilder.js'
import type { Platform } from '../platform.js'
import { GEAR } from './finishes.js'
import { porchOf } from './outdoorStage.js'

/** The most moving lights that a rig has. */
export const MOST_MOVERS = 16

/** A moving light, in its platform's frame. */
export interface Mover {
  readonly position: Vector3
  /** Where it is in its row, from −1 to 1, and its number there. */
  readonly along: number
  readonly index: number
  /** Over the back of the stage, on its floor, or over its front. */
  readonly row: 'back' | 'floor' | 'front'
  /** Whether it lights what it points at, besides the haze. Those lights are few. */
  readonly real: boolean
}

/** Metres along a lamp. */
export const lampOf = ({ room, headroom }: Platform): number => (room ? 0.17 : 0.16 + headroom * 0.035)

export function planRig(platform: Platform): Mover[] {
  const { width, depth, headroom, room } = platform
  const hung = headroom - lampOf(platform) * (room ? 1.5 : 1)
  const rowOf = (row: Mover['row'], count: number, span: number, y: number, z: number, real: number[]): Mover[] =>
    Array.from({ length: count }, (_, index) => {
      const along = (2 * index) / (count - 1) - 1
      return { position: new Vector3((along * span) / 2, y, z), along, index, row, real: real.includes(index) }
    })
  if (room) return rowOf('back', 4, width * 0.72, hung, depth - 0.3, [0, 1, 2, 3])
  return [
    ...rowOf('back', 6, width * 0.8, hung, depth - 0.5, [0, 2, 3, 5]),
    ...rowOf('floor', 4, width * 0.88, lampOf(platform), 0.3, []).filter(({ along }) => Math.abs(along) === 1),
    ...rowOf('front', 6, width * 0.84, hung, -porchOf(platform), [1, 4]),
  ]
}

/** Where the two lights hang that show the band's faces. Outdoors they are far out, and are not drawn. */
export function planKeyLights(platform: Platform): Vector3[] {
  const { width, headroom, room, frame } = platform
  return [-1, 1].map((side) => {
    if (!room) return new Vector3(side * width * 0.4, headroom * 0.8, -width * 0.6)
    const [x, z] = [worldX(frame, side * width * 0.3, -1.7), worldZ(frame, side * width * 0.3, -1.7)]
    const across = Math.min(Math.max(localX(room.frame, x, z), room.minX + 0.3), room.maxX - 0.3)
    const into = Math.min(Math.max(localZ(room.frame, x, z), room.minZ + 0.3), room.maxZ - 0.3)
    const [inX, inZ] = [worldX(room.frame, across, into), worldZ(room.frame, across, into)]
    return new Vector3(localX(frame, inX, inZ), headroom - 0.3, localZ(frame, inX, inZ))
  })
}

/** A lamp round the origin that shines along +Z. */
function addLamp(builder: PropBuilder, size: number): void {
  const barrel = (front: number, back: number, length: number, z: number): CylinderGeometry =>
    new CylinderGeometry(size * front, size * back, size * length, 10).rotateX(Math.PI / 2).translate(0, 0, size * z)
  builder.add(barrel(0.42, 0.3, 1, -0.1), GEAR.black).add(barrel(0.33, 0.33, 0.04, 0.4), { ...GEAR.ivory, glow: 0.2 })
}

/** Each lamp is the moving part after the last, from part 1 on: first the movers, then any key lights. */
export function buildRig(builder: PropBuilder, platform: Platform, movers: readonly Mover[], keys: Vector3[]): void {
  const { headroom, room } = platform
  const size = lampOf(platform)
  const lamps = [...movers.map(({ position }) => position), ...(room ? keys : [])]
  lamps.forEach(({ x, y, z }, i) => {
    const mount = movers[i]?.row === 'floor' ? 0 : headroom
    const base = y + Math.sign(mount - y) * size * 0.75
    builder.part = 0
    builder.box([size * 1.1, size * 0.3, size * 0.7], [x, base, z], GEAR.black)
    builder.rod([x, base, z], [x, mount, z], size * 0.09, GEAR.rim)
    for (const side of [-1, 1])
      builder.box([size * 0.1, size * 0.8, size * 0.3], [x + side * size * 0.5, (y + base) / 2, z], GEAR.black)
    builder.part = i + 1
    addLamp(builder, size)
  })
  builder.part = 0
}
