import { DEGREE, lerp, wrap } from '../../base/math.js'
import type { Side } from '../../rig/humanoid.js'
import { curve, type Key } from './curve.js'
import { triangle } from './frames.js'
import { footOn, heightFor, LEG, socketOf } from './leg.js'
import { both, type Arm, type Foot, type Motion, type Trunk } from './pose.js'

/** One leg's cycle. Times are phases from its heel strike. */
export interface Stride {
  /** Seconds a cycle, and metres a second. */
  duration: number
  speed: number
  /** Metres that the hips rise and fall over one step. */
  bounce: readonly Key[]
  /** The knee's bend as its heel lands, which sets how high the hips ride. */
  strikeKnee: number
  /** Metres ahead of the origin that the ball of the foot is put down, and out from the centre line. */
  ahead: number
  track: number
  toeOut: number
  /** The foot's pitch while it is down. The last key is toe-off. */
  roll: readonly Key[]
  /** In the air: the thigh forward of plumb, the knee's bend, and the foot up from square with the shin. */
  thigh: readonly Key[]
  knee: readonly Key[]
  ankle: readonly Key[]
  /** The toes, as they spring back from the push. */
  bend: readonly Key[]
  /** Metres that the foot swings wide to pass the other. */
  berth: number
}

const STRIKE = { left: 0, right: 0.5 }
const INSTANT = 1e-4

/** The foot while it is down, where it moves with the ground exactly. */
function plantedFoot({ duration, speed, ahead, track, toeOut, roll }: Stride): (phase: number) => Foot {
  const pitchAt = curve(roll)
  return (phase) =>
    footOn({
      x: track,
      z: speed * duration * phase - ahead,
      lift: 0,
      pitch: pitchAt(phase),
      yaw: toeOut,
      splay: -toeOut / 2,
    })
}

/**
 * A foot through the whole cycle. In the air it follows joint angles, which leave and rejoin the ground's at the
 * same rate: a path for the ankle would make the knee flick as it nears straight.
 */
function stridingFoot(stride: Stride, side: Side, trunkAt: (phase: number) => Trunk): (phase: number) => Foot {
  const strike = STRIKE[side]
  const toeOff = stride.roll.at(-1)![0]
  const planted = plantedFoot(stride)
  const socketAt = (phase: number) => socketOf(trunkAt(phase + strike), side)

  function anglesAt(phase: number) {
    const [foot, socket] = [planted(phase), socketAt(phase)]
    const [forward, down] = [socket.z - foot.z, socket.y - foot.y]
    const [atHip, atAnkle] = triangle(LEG.thigh, LEG.shin, Math.hypot(forward, down, foot.x - socket.x))
    const line = Math.atan2(forward, down) / DEGREE
    return {
      thigh: line + atHip,
      knee: atHip + atAnkle,
      ankle: foot.pitch - line + atAnkle,
      bend: foot.bend,
      x: foot.x,
    }
  }

  function through(name: 'thigh' | 'knee' | 'ankle' | 'bend' | 'x', keys: readonly Key[]) {
    const [leaving, landing] = [anglesAt(toeOff)[name], anglesAt(0)[name]]
    return curve([
      [toeOff, leaving, (leaving - anglesAt(toeOff - INSTANT)[name]) / INSTANT],
      ...keys,
      [1, landing, (anglesAt(INSTANT)[name] - landing) / INSTANT],
    ])
  }

  const [thighAt, kneeAt, ankleAt, bendAt] = (['thigh', 'knee', 'ankle', 'bend'] as const).map((name) =>
    through(name, stride[name]),
  )
  const xAt = through('x', [[lerp(toeOff, 1, 0.5), stride.track + stride.berth]])

  return (cyclePhase) => {
    const phase = wrap(cyclePhase - strike, 1)
    if (phase <= toeOff) return planted(phase)
    const [socket, x, thigh] = [socketAt(phase), xAt(phase), thighAt(phase)]
    const shin = thigh - kneeAt(phase)
    const down = LEG.thigh * Math.cos(thigh * DEGREE) + LEG.shin * Math.cos(shin * DEGREE)
    const forward = LEG.thigh * Math.sin(thigh * DEGREE) + LEG.shin * Math.sin(shin * DEGREE)
    const inPlane = Math.sqrt(1 - (x - socket.x) ** 2 / (down ** 2 + forward ** 2))
    return {
      x,
      y: socket.y - down * inPlane,
      z: socket.z - forward * inPlane,
      pitch: shin + ankleAt(phase),
      bend: bendAt(phase),
      yaw: stride.toeOut,
      splay: -stride.toeOut / 2,
    }
  }
}

/** One cycle in place, from the left heel's strike. An arm is given the phase of the leg on its own side. */
export function gait(
  stride: Stride,
  swayAt: (phase: number) => Trunk,
  armAt: (phase: number, side: Side) => Arm,
): Motion {
  const bounceAt = curve(stride.bounce, 0.5)
  const rise = heightFor(swayAt(0), 'left', plantedFoot(stride)(0), stride.strikeKnee) - bounceAt(0)
  const trunkAt = (phase: number): Trunk => ({ ...swayAt(phase), y: rise + bounceAt(phase) })
  const footAt = both((side) => stridingFoot(stride, side, trunkAt))
  return {
    duration: stride.duration,
    rate: 60,
    poseAt(time) {
      const phase = time / stride.duration
      return {
        trunk: trunkAt(phase),
        feet: both((side) => footAt[side](phase)),
        arms: both((side) => armAt(phase - STRIKE[side], side)),
      }
    },
  }
}
