import { Vector3 } from 'three/webgpu'
import { headingOf, TAU } from '../base/math.js'
import { Clearance } from '../ground/clearance.js'
import { Sightline } from '../ground/sightline.js'
import type { Layout } from '../plan/layout.js'
import type { Spot } from '../plan/plan.js'
import { aheadOf, direction, distance, dot, moved, nearestOn } from '../plan/polygon.js'
import type { View } from '../stage/view.js'
import type { Scope } from '../world/scope.js'

type Drop = [spot: Spot, heading: number]

/** Metres: how far before the camera someone is put, at what height the way there must be clear, and by how much. */
const DROP = { ahead: 4.5, height: 1, clearance: 0.5 } as const
/** Metres over the ground from which a camera may be over a roof or a closed yard, and round it that a landing is sought. */
const ALOFT = { height: 6, reach: 60 } as const
/** Metres round a landing that are free for a follow camera, and the height of what is then in its way. */
const OPEN = { radius: 5, height: 2.5 } as const

/** The nearest point of a street, facing the way along it that is nearer to a heading. */
function onStreet({ nodes, streets }: Layout, below: Spot, heading: number): Drop | undefined {
  const [nearest] = streets
    .map(({ from, to }) => ({ from, to, spot: nearestOn(below, nodes[from], nodes[to]) }))
    .filter(({ spot }) => distance(spot, below) < ALOFT.reach)
    .toSorted((a, b) => distance(a.spot, below) - distance(b.spot, below))
  if (!nearest) return undefined
  const along = direction(nodes[nearest.from], nodes[nearest.to])
  const sign = dot(along, aheadOf(heading)) < 0 ? -1 : 1
  return [nearest.spot, headingOf(sign * along[0], sign * along[1])]
}

/** Searches ring after ring round a spot. */
function inOpen(scope: Scope, middle: Spot, heading: number): Drop | undefined {
  const clearance = new Clearance(scope)
  for (let out = 0; out < ALOFT.reach; out += OPEN.radius) {
    const count = Math.max(Math.ceil((TAU * out) / OPEN.radius), 1)
    for (let i = 0; i < count; i++) {
      const spot = moved(middle, aheadOf(heading + (TAU * i) / count), out)
      const top = scope.ground.heightAt(...spot) + OPEN.height
      if (clearance.floorAt(...spot, OPEN.radius, top) < top) return [spot, heading]
    }
  }
  return undefined
}

/** The ground before the camera, short of any wall, and the way that the camera faces. From the air, a street or open ground. */
export function spotInView({ position, forward }: View, scope: Scope): Drop {
  const heading = headingOf(forward.x, forward.z)
  const [below, ahead]: Spot[] = [[position.x, position.z], aheadOf(heading)]
  const ground = scope.ground.heightAt(...below) || 0
  if (position.y - ground > ALOFT.height) {
    const spot = moved(below, ahead, DROP.ahead)
    const landing = (scope.town && onStreet(scope.town, spot, heading)) ?? inOpen(scope, spot, heading)
    if (landing) return landing
  }
  const [from, way] = [position.clone().setY(ground + DROP.height), new Vector3(ahead[0], 0, ahead[1])]
  return [moved(below, ahead, new Sightline(scope, DROP.clearance).clearLength(from, way, DROP.ahead)), heading]
}
