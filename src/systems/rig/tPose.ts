import { Quaternion, Vector3 } from 'three/webgpu'
import { smoothstep } from '../base/math.js'
import { FINGERS, fingerBones, SIDES, thumbBones, type ByBone, type HumanBone, type Side } from './humanoid.js'
import type { Joint } from './joint.js'
import type { Rig } from './rig.js'

/** Radians of bend at rest over which an elbow comes to be believed about its arm's roll. */
const BENT = [0.25, 0.5] as const
/** Radians of spread beyond which a meshless rig's feet are taken to have been rolled out with its legs. */
const SPREAD = 0.17

/** A turn, followed by the least rotation that then brings a direction to a goal. */
function swung(turn: Quaternion, direction: Vector3, goal: Vector3): Quaternion {
  if (direction.lengthSq() === 0) return turn.clone()
  return new Quaternion().setFromUnitVectors(direction.clone().applyQuaternion(turn).normalize(), goal).multiply(turn)
}

/** A turn, followed by a share of the roll about X that then brings a direction to the front. */
function rolled(turn: Quaternion, direction: Vector3, share: number): Quaternion {
  const { y, z } = direction.clone().applyQuaternion(turn)
  return new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), -Math.atan2(y, -z) * share).multiply(turn)
}

/**
 * The rotation that takes each limb bone from its rest to one T-pose: arms level, elbows bending forward, palms down,
 * fingers and legs straight. Trunk, clavicles and feet stay as they are, since their bones lie differently in bodies
 * that stand alike.
 */
export function turnsToTPose({ bones, meshed }: Rig, at: (joint: Joint) => Vector3): ByBone<Quaternion> {
  const turns: ByBone<Quaternion> = {}
  const line = (from: HumanBone, to: HumanBone): Vector3 => at(bones[to]!).clone().sub(at(bones[from]!))

  function straighten(chain: HumanBone[], from: Quaternion, goal: Vector3): void {
    const present = chain.filter((bone) => bones[bone])
    present.forEach((bone, i) => {
      turns[bone] = from = present[i + 1] ? swung(from, line(bone, present[i + 1]), goal) : from
    })
  }

  function alignHand(side: Side, out: Vector3): void {
    const [lowerArm, hand] = [`${side}LowerArm`, `${side}Hand`] as const
    const knuckles = FINGERS.map((finger) => `${side}${finger}Proximal` as const).filter((bone) => bones[bone])
    let turn = turns[lowerArm]!
    if (knuckles.length > 0) {
      const middle = knuckles.reduce((sum, bone) => sum.add(line(hand, bone)), new Vector3())
      turn = swung(turn, middle, out)
    }
    if (knuckles.length > 2) {
      const palm = line(knuckles.at(-1)!, knuckles[0])
      turns[lowerArm] = rolled(turn, palm, 0.5).multiply(turn.clone().invert()).multiply(turns[lowerArm]!)
      turn = rolled(turn, palm, 1)
    }
    turns[hand] = turn
    for (const finger of FINGERS) straighten(fingerBones(side, finger), turn, out)
    straighten(thumbBones(side), turn, new Vector3(out.x, -0.35, -0.75).normalize())
  }

  for (const side of SIDES) {
    const out = new Vector3(side === 'left' ? -1 : 1, 0, 0)
    const [upper, lower] = [line(`${side}UpperArm`, `${side}LowerArm`), line(`${side}LowerArm`, `${side}Hand`)]
    const arm = rolled(swung(new Quaternion(), upper, out), lower, smoothstep(...BENT, upper.angleTo(lower)))
    turns[`${side}UpperArm`] = arm
    turns[`${side}LowerArm`] = swung(arm, lower, out)
    alignHand(side, out)

    straighten([`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`], new Quaternion(), new Vector3(0, -1, 0))
    const leg = line(`${side}UpperLeg`, `${side}Foot`)
    const spread = Math.atan2(leg.x, -leg.y)
    const foot = new Quaternion().setFromAxisAngle(
      new Vector3(0, 0, 1),
      !meshed && Math.abs(spread) > SPREAD ? -spread : 0,
    )
    turns[`${side}Foot`] = turns[`${side}Toes`] = foot
  }
  return turns
}
