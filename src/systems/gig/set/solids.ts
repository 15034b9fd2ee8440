import { Object3D } from 'three/webgpu'
import { worldX, worldZ } from '../../base/frame.js'
import type { Obstacle } from '../../ground/obstacle.js'
import type { Spot } from '../../plan/plan.js'
import type { Platform } from '../platform.js'
import type { Gear } from './backline.js'
import { BARRIER, barriersOf, polesOf, porchOf, trussOf, wingOf, type GroundAt } from './outdoorStage.js'

/** All of a set that cannot be walked through. A room has seen to its own deck. */
export function solidsOf(platform: Platform, gear: readonly Gear[], groundAt: GroundAt): Obstacle[] {
  const { frame, width, depth, headroom, room } = platform
  const inWorld = ([x, z]: Spot): Spot => [worldX(frame, x, z), worldZ(frame, x, z)]
  const block = (x: number, z: number, across: number, deep: number, top: number): Obstacle => ({
    top: frame.y + top,
    outline: [0, 1, 3, 2].map((corner) =>
      inWorld([x + across * ((corner & 1) - 0.5), z + deep * ((corner >> 1) - 0.5)]),
    ),
  })
  const amps = gear.map(({ x, z, size }) => block(x, z, size[0], size[2], size[1]))
  if (room) return amps
  const wing = wingOf(platform) + 2 * trussOf(platform)
  return [
    ...amps,
    block(0, depth / 2, width, depth, 0),
    block(0, depth + 0.05, width, 0.1, headroom),
    ...barriersOf(platform).map((ends) => ({
      outline: ends.map(inWorld),
      radius: 0.04,
      top: frame.y + Math.max(...ends.map((end) => groundAt(...end))) + BARRIER,
    })),
    ...[-1, 1].map((side) => block((side * (width + wing)) / 2, 0, wing, 1.4, headroom)),
    ...polesOf(platform).map((at) => ({ outline: [inWorld(at)], radius: 0.05, top: frame.y + headroom })),
  ]
}

/** The dry space under an outdoor stage's roof, in its platform's frame. */
export function shelterOf(platform: Platform): Object3D {
  const { width, depth, headroom } = platform
  const shelter = new Object3D()
  shelter.scale.set(width, headroom + 1, depth + porchOf(platform))
  shelter.position.set(0, headroom / 2, (depth - porchOf(platform)) / 2)
  return shelter
}

/** An outdoor stage's roof and wings, as a flying camera minds them. */
export function roofOf(platform: Platform): Obstacle {
  const { frame, width, depth, headroom } = platform
  const outline = [-width / 2, width / 2].map((x): Spot => [worldX(frame, x, depth / 3), worldZ(frame, x, depth / 3)])
  return { outline, radius: depth * 0.8, bottom: frame.y + headroom, top: frame.y + headroom + width / 5 }
}
