import { Line3, Vector3 } from 'three/webgpu'
import { ancestorsOf, best, isBelow, twinsOf, type Joint } from '../rig/joint.js'
import type { Stance } from '../rig/stance.js'
import type { Link } from './links.js'

/** A joint that has no part in the body's anatomy, and that the file does not hang from one that has. */
export interface Follower {
  joint: Joint
  leader: Joint
}

/**
 * Control rigs hang skinned bones from doubles of the body's own, and game exports from the root. A double moves with
 * its twin, and a stray with the bone that it lies nearest to.
 */
export function findFollowers(stance: Stance, links: readonly Link[], taken: readonly Joint[]): Follower[] {
  const { joints, humanoid, meshed } = stance.rig
  if (!humanoid || !meshed) return []
  const driven = new Set([...links.map((link) => link.joint), ...taken])
  const followers: Follower[] = []
  const follow = (joint: Joint, leader: Joint): void => {
    followers.push({ joint, leader })
    driven.add(joint)
  }
  for (const { joint: leader } of links)
    for (const twin of twinsOf(leader, joints, stance.leg)) if (!driven.has(twin)) follow(twin, leader)

  const bones = links.map(({ joint }) => {
    const next = links.find((link) => link.anchor === joint)?.joint ?? joint
    return { joint, line: new Line3(joint.position, next.position) }
  })
  const gap = (line: Line3, { position }: Joint): number =>
    (line.distance() > 0 ? line.closestPointToPoint(position, true, new Vector3()) : line.start).distanceTo(position)
  for (const joint of joints) {
    const stray = joint.weighted && !driven.has(joint) && !ancestorsOf(joint).some((above) => driven.has(above))
    if (stray && !links.some((link) => isBelow(link.joint, joint)))
      follow(joint, best(bones, ({ line }) => -gap(line, joint))!.joint)
  }
  return followers
}
