import { Vector3 } from 'three/webgpu'
import { headingOf } from '../base/math.js'
import { Sightline } from '../ground/sightline.js'
import type { View } from '../stage/view.js'
import type { Scope } from '../world/scope.js'
import type { Spot } from './options.js'

/** Metres: how far before the camera someone is put, at what height the way there must be clear, and by how much. */
const DROP = { ahead: 4.5, height: 1, clearance: 0.5 } as const

/** The ground before the camera, short of any wall, and the way that the camera faces. */
export function spotInView({ position, forward }: View, scope: Scope): [spot: Spot, heading: number] {
  const heading = headingOf(forward.x, forward.z)
  const way = new Vector3(-Math.sin(heading), 0, -Math.cos(heading))
  const below = position.clone().setY((scope.ground.heightAt(position.x, position.z) || 0) + DROP.height)
  const { x, z } = below.addScaledVector(way, new Sightline(scope, DROP.clearance).clearLength(below, way, DROP.ahead))
  return [[x, z], heading]
}
