import { Vector3 } from 'three/webgpu'
import type { Check } from '../../base/check.js'
import { show } from '../../base/errors.js'
import { checkPoint, type Point } from '../../base/objectRef.js'
import type { Landmark } from '../../world/airspace.js'
import type { Scope } from '../../world/scope.js'
import type { Pose } from '../pose.js'
import { USUAL_SHOT, type Shot } from './shot.js'
import type { Subject } from './take.js'

/** Things for shots to be of, by name: each a point, or one with the metres round it that should be in the picture. */
export type Subjects = Readonly<
  Record<string, Point | { at: Point; size?: number; heading?: number; way?: Landmark['way'] }>
>

/** The share of a player's height that is looked at. */
const CHEST = 0.7
/** Metres: how far ahead a shot of nothing in particular looks, and how much of the land it takes in. That lies low, to leave the horizon in the picture. */
const LAND = { ahead: 20, size: 3.5, offset: [0, -0.45] } as const

const MOST_CORNERS = 1000

function checkWay(check: Check, path: string, way: NonNullable<Landmark['way']>): Landmark['way'] {
  const corners = check
    .list(path, way, MOST_CORNERS)
    .map((corner, i) => check.numbers(`${path}[${i}]`, corner, ['x', 'z']))
  if (new Set(corners.map(String)).size < 2) check.refuse(path, way, 'Give two or more corners that differ.')
  return way
}

export function checkSubjects(check: Check, subjects: Subjects = {}): Map<string, Subject> {
  const entries = Object.entries(check.fields('subjects', subjects) as Subjects).map(
    ([name, given]): [string, Subject] => {
      const path = `subjects.${name}`
      const {
        at,
        size = USUAL_SHOT.size,
        heading,
        way,
      } = given && 'at' in Object(given) && !Array.isArray(given)
        ? (given as { at: Point; size?: number; heading?: number; way?: Landmark['way'] })
        : { at: given as Point, size: undefined, heading: undefined, way: undefined }
      const point = checkPoint(check, path, at) ?? check.refuse(path, at, 'Give a point.')
      const front = heading === undefined ? undefined : check.number(`${path}.heading`, heading) + Math.PI
      return [
        name,
        {
          point,
          rise: 0,
          size: check.number(`${path}.size`, size, { above: 0 }),
          front,
          way: way && checkWay(check, `${path}.way`, way),
        },
      ]
    },
  )
  return new Map(entries)
}

const ofLandmark = ({ position, radius, heading, way, byNameOnly }: Landmark): Subject => ({
  way,
  byNameOnly,
  point: position,
  rise: 0,
  size: radius,
  front: heading === undefined ? undefined : heading + Math.PI,
})

/** All that has a name in a scope. The user's own come last, and so take the place of ours. */
export function namedIn(scope: Scope, own: readonly ReadonlyMap<string, Subject>[]): Map<string, Subject> {
  const [player] = scope.players
  const named = new Map(
    [...scope.landmarks].flatMap((landmarks) => landmarks()).map((landmark) => [landmark.name, ofLandmark(landmark)]),
  )
  if (player) named.set('player', { point: player.position, rise: player.height * CHEST, size: player.height })
  for (const subjects of own) for (const [name, subject] of subjects) named.set(name, subject)
  return named
}

export function landAhead(scope: Scope, { position, heading }: Pose): Subject {
  const point = new Vector3(-Math.sin(heading), 0, -Math.cos(heading)).multiplyScalar(LAND.ahead).add(position)
  point.y = scope.ground.heightAt(point.x, point.z) || 0
  return { point, rise: LAND.size / 4, size: LAND.size, offset: LAND.offset }
}

export function subjectOf(check: Check, { subject }: Shot, named: Map<string, Subject>): Subject | undefined {
  if (typeof subject !== 'string')
    return subject ? { point: subject, rise: 0, size: USUAL_SHOT.size } : named.get('player')
  const names = [...named.keys()].map(show).join(', ')
  const fix = names ? `Use one of ${names}, or name it in subjects.` : 'Name it in subjects, or give a point.'
  return named.get(subject) ?? check.refuse('subject', subject, fix)
}
