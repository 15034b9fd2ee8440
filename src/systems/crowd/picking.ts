import { Vector3, type Ray } from 'three/webgpu'
import { FIGURE_CLIPS, type Poses } from '../figures/poses.js'
import { measureGap, type Gap } from '../ground/obstacle.js'
import type { Solid } from '../ground/obstacles.js'
import type { Scope } from '../world/scope.js'

export interface SlotHit {
  slot: number
  /** Metres along the ray. */
  distance: number
}

/** In a person's heights: the radius of the upright cylinder that stands for them, and its top and its offset when seated. */
const BODY = { radius: 0.16, seatedTop: 0.76, seatedBack: 0.15 } as const
/** Someone who has dissolved further than this cannot be picked. */
const LEAST_PRESENCE = 0.5
/** Metres between the points at which a ray is tried against obstacles, and the width under which one hides nobody. */
const STRIDE = 0.4
const THIN = 2
const SIT = /* @__PURE__ */ FIGURE_CLIPS.indexOf('sit')

/** Metres along a ray to where it enters an upright cylinder that stands on a point, or Infinity. */
function enter({ origin, direction }: Ray, x: number, y: number, z: number, radius: number, height: number): number {
  const fromX = origin.x - x
  const fromZ = origin.z - z
  const level = direction.x ** 2 + direction.z ** 2
  const middle = level > 0 ? -(fromX * direction.x + fromZ * direction.z) / level : 0
  const spare = radius ** 2 - (fromX + direction.x * middle) ** 2 - (fromZ + direction.z * middle) ** 2
  if (!(spare > 0)) return Infinity
  const half = Math.sqrt(spare / level)
  const toFeet = (y - origin.y) / direction.y
  const toCrown = (y + height - origin.y) / direction.y
  const from = Math.max(middle - half, Math.min(toFeet, toCrown))
  return from >= 0 && from <= Math.min(middle + half, Math.max(toFeet, toCrown)) ? from : Infinity
}

function isHidden({ ground, obstacles }: Scope, ray: Ray, distance: number): boolean {
  if (ground.present && ground.raycast(ray, distance)) return true
  const point = new Vector3()
  const solids: Solid[] = []
  const gap: Gap = { distance: 0, x: 0, z: 0 }
  for (let along = 0; obstacles.size > 0 && along < distance - STRIDE; along += STRIDE) {
    const { x, y, z } = ray.at(along, point)
    for (let i = obstacles.near(x, z, 0, solids) - 1; i >= 0; i--) {
      const solid = solids[i]
      const atItsHeight = solid.width >= THIN && y > solid.bottom && y < solid.top && solid.top < Infinity
      if (atItsHeight && measureGap(solid, x, z, gap).distance < 0) return true
    }
  }
  return false
}

/** The first figure on a ray, as it is drawn, unless the ground or a building is in the way. */
export function pickSlot(poses: Poses, ray: Ray, scope: Scope): SlotHit | null {
  const hit = { slot: -1, distance: Infinity }
  for (let slot = 0; slot < poses.count; slot++) {
    if (poses.presence[slot] < LEAST_PRESENCE) continue
    const height = poses.height[slot]
    const seated = poses.clip[slot] === SIT
    const back = seated ? BODY.seatedBack * height : 0
    const x = poses.x[slot] + (back && back * Math.sin(poses.heading[slot]))
    const z = poses.z[slot] + (back && back * Math.cos(poses.heading[slot]))
    const distance = enter(ray, x, poses.y[slot], z, BODY.radius * height, seated ? BODY.seatedTop * height : height)
    if (distance >= hit.distance) continue
    hit.slot = slot
    hit.distance = distance
  }
  return hit.slot < 0 || isHidden(scope, ray, hit.distance) ? null : hit
}
