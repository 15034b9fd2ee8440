import { Euler, Quaternion, Vector3 } from 'three/webgpu'
import { DEGREE, lerp, smoothstep } from '../../base/math.js'
import type { Side } from '../../rig/humanoid.js'
import { about, boneFrame, chestOf, onChest, relative, restOffset, sided, triangle } from './frames.js'
import { type Arm, type Trunk } from './pose.js'

function measureArm() {
  const [upper, lower] = [restOffset('rightUpperArm', 'rightLowerArm'), restOffset('rightLowerArm', 'rightHand')]
  const hand = restOffset('rightHand', 'rightMiddleProximal').setZ(0)
  const thumb = restOffset('rightThumbMetacarpal', 'rightThumbProximal').normalize()
  const palmward = new Vector3(hand.y, -hand.x, 0).normalize()
  return {
    upper: upper.length(),
    lower: lower.length(),
    hand: hand.length(),
    upperToFrame: boneFrame(upper).invert(),
    lowerToFrame: boneFrame(lower).invert(),
    handToFrame: boneFrame(hand).invert(),
    /** The thumb closes toward the palm and the little finger. */
    thumbHinge: thumb.clone().cross(palmward.setZ(0.8)).normalize(),
    thumbInward: thumb.cross(hand.clone()).normalize(),
  }
}

const ARM = /* @__PURE__ */ measureArm()

/** Metres from the hand's bone to the skin of its palm. */
const PALM_DEPTH = 0.017
/** How far from wrist to knuckles the palm's middle is. */
const PALM_MIDDLE = 0.65
/** With no twist bone, elbow and wrist each take some of the forearm's roll, so that neither pinches. */
const ELBOW_SHARE_OF_ROLL = 0.45
/** Degrees at each of a fist's joints. */
const FIST = { knuckle: 82, middle: 100, thumbRoot: 18, thumb: 48 }
/** Degrees that a thumb at ease lies nearer the fingers than it is modelled. */
const THUMB_TUCK = 14

const collarOf = (arm: Arm): Quaternion => about('y', arm.hunch).multiply(about('z', arm.shrug))

function raised(swing: number, spread: number): Quaternion {
  const axis = new Vector3(swing, 0, spread)
  return new Quaternion().setFromAxisAngle(axis.clone().normalize(), axis.length() * DEGREE)
}

/** How the shoulder, upper arm, lower arm and hand are turned from rest, in the chest's frame. */
export function solveArm(arm: Arm): Quaternion[] {
  const upper = raised(arm.swing, arm.spread).multiply(about('y', arm.twist))
  const lower = upper.clone().multiply(about('x', arm.elbow))
  const hand = lower.clone().multiply(about('y', arm.roll)).multiply(about('z', -arm.flex))
  return [
    collarOf(arm),
    upper.multiply(ARM.upperToFrame),
    lower.multiply(about('y', arm.roll * ELBOW_SHARE_OF_ROLL)).multiply(ARM.lowerToFrame),
    hand.multiply(about('x', arm.cock)).multiply(ARM.handToFrame),
  ]
}

/** Two bones each of thumb, index and the other fingers, against their parents. At ease, the index curls least. */
export function solveFingers({ curl, point }: Arm): Quaternion[] {
  const index = lerp(curl * (0.6 + 0.4 * curl), 0, point)
  const thumb = (degrees: number): Quaternion => new Quaternion().setFromAxisAngle(ARM.thumbHinge, degrees * DEGREE)
  const tucked = new Quaternion().setFromAxisAngle(ARM.thumbInward, THUMB_TUCK * smoothstep(0.05, 0.35, curl) * DEGREE)
  return [
    thumb(curl * FIST.thumbRoot).multiply(tucked),
    thumb(curl * FIST.thumb),
    about('z', -index * FIST.knuckle),
    about('z', -index * FIST.middle),
    about('z', -curl * FIST.knuckle),
    about('z', -curl * FIST.middle),
  ]
}

/** In the figure's frame, as if on the right. */
export interface Touch {
  /** Where the skin in the middle of the palm goes. */
  at: Vector3
  /** Which way the palm faces, and about which way the fingers and the elbow point. */
  facing: Vector3
  fingers: Vector3
  elbow: Vector3
}

/** The angles that lay a palm somewhere, so that they blend with any other arm. Collarbone and fingers are kept. */
export function touching(trunk: Trunk, side: Side, arm: Arm, { at, facing, fingers, elbow }: Touch): Arm {
  const back = facing.clone().normalize().negate()
  const hand = boneFrame(fingers.clone().projectOnPlane(back), back)
  const collar = restOffset('rightShoulder', 'rightUpperArm').applyQuaternion(collarOf(arm))
  const shoulder = onChest(trunk, side, collar.add(restOffset('chest', 'rightShoulder')))
  const toWrist = new Vector3(PALM_DEPTH, ARM.hand * PALM_MIDDLE, 0).applyQuaternion(hand).add(at).sub(shoulder)
  const [atShoulder, atWrist] = triangle(ARM.upper, ARM.lower, toWrist.length())
  const line = boneFrame(toWrist, elbow.clone().cross(toWrist))

  const upper = relative(sided(side, chestOf(trunk)), line.clone().multiply(about('x', -atShoulder)))
  const along = new Vector3(0, -1, 0).applyQuaternion(upper)
  const perUnit = Math.acos(-along.y) / DEGREE / Math.hypot(along.x, along.z)
  const [swing, spread] = [-along.z * perUnit, along.x * perUnit]
  const twist = new Euler().setFromQuaternion(relative(raised(swing, spread), upper), 'YZX').y
  const wrist = new Euler().setFromQuaternion(relative(line.multiply(about('x', atWrist)), hand), 'YZX')
  return {
    ...arm,
    swing,
    spread,
    twist: twist / DEGREE,
    elbow: atShoulder + atWrist,
    roll: wrist.y / DEGREE,
    flex: -wrist.z / DEGREE,
    cock: wrist.x / DEGREE,
  }
}
