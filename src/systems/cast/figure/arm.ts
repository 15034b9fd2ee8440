import type { Vector3 } from 'three/webgpu'
import { smoothstep } from '../../base/math.js'
import type { Appearance, Sleeves } from '../appearance.js'
import { restPositions } from '../skeleton.js'
import { cutOf } from './cuts.js'
import { armRadius } from './physique.js'
import { closed, point, type Paint, type Point, type Sculpt } from './sculpt.js'
import { Seam } from './seam.js'
import { around, vector } from './shapes.js'
import { boundTo, mixSkin, skinAlong, type Handover } from './skin.js'

const SIDES = 8
/** Metres from the shoulder. */
const WRIST = 0.51
const STATIONS = [0.15, 0.225, 0.276, 0.33, 0.42]
const SLEEVE_END: Record<Sleeves, number> = { short: 0.17, rolled: 0.365, long: 0.49 }
const CUFF = 0.04
const JOINTS: Handover[] = [
  ['rightLowerArm', 0.22, 0.332],
  ['rightHand', 0.45, 0.56],
]

/** A place by the right arm at rest: metres along it from a joint, toward the back of the hand, and backward. */
export const byArm = (joint: Vector3, along: number, out: number, back: number): Vector3 =>
  vector(joint.x + (along + out) * Math.SQRT1_2, joint.y + (out - along) * Math.SQRT1_2, joint.z + back)

/** The right arm in its sleeve, grown from its hole in the torso. Gives the ring at the wrist. */
export function addArm(sculpt: Sculpt, look: Appearance, hole: Point[]): Point[] {
  const shoulder = restPositions().rightUpperArm!
  const upperArm = boundTo('rightUpperArm')
  const ring = (reach: number, radius: number, slant = 0, sunk = 0): Point[] => {
    const skin = skinAlong(reach, upperArm, JOINTS)
    // A narrow frame keeps the shared shoulder joint, and sets the top of the arm inside it.
    const inset = sunk + 0.01 * (1 - look.frame) * smoothstep(0.25, 0, reach)
    return closed(
      around(SIDES, (angle) => {
        const out = Math.sin(angle)
        const at = byArm(shoulder, reach - slant * out, radius * out - inset, -radius * Math.cos(angle) * 1.04)
        return point(at, skin, 1 + 0.36 * Math.min(out, 0) * smoothstep(0.55, 0.1, reach))
      }),
    )
  }
  const bare = (reach: number, ease = 0): Point[] => ring(reach, armRadius(look, reach) + ease)
  const ease = cutOf(look).ease * 0.6 + 0.002
  const end = SLEEVE_END[look.sleeves]

  const cap = ring(0.026, armRadius(look, 0.03) + ease, 0.048, 0.008)
  for (const corner of cap.slice(1)) corner.skin = mixSkin(upperArm, boundTo('rightShoulder'), 0.2)
  const seam = new Seam(sculpt, closed(hole))
    .to(cap, 'sleeve')
    .to(ring(0.054, armRadius(look, 0.06) + ease + 0.002, 0.036), 'sleeve')

  if (look.sleeves === 'short') {
    seam.to(bare(end, ease + 0.005), 'sleeve')
  } else {
    for (const reach of STATIONS) if (reach < end - CUFF - 0.035) seam.to(bare(reach, ease + 0.002), 'sleeve')
    const gathered = cutOf(look).hem === 'ribbed'
    const cuff: Paint = look.sleeves === 'rolled' && !gathered ? ['sleeve', 1.25] : ['sleeve', 0.8]
    seam.to(bare(end - CUFF, ease + (gathered ? 0.008 : 0.005)), 'sleeve').crease()
    seam.to(bare(end, gathered ? 0.004 : ease + 0.009), cuff)
  }
  seam.under(bare(end - 0.004), 'sleeve')
  for (const reach of STATIONS) if (reach > end + 0.02) seam.to(bare(reach), 'skin')
  return end < WRIST - CUFF ? seam.to(bare(WRIST), 'skin').row : seam.row
}
