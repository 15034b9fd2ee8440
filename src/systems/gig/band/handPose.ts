import { Vector3, type Matrix4, type Plane } from 'three/webgpu'
import { lerp } from '../../base/math.js'
import type { Side } from '../../rig/humanoid.js'
import type { Poser } from './poser.js'

/** In arms from the shoulder: a fist in the air, and how far it drops between beats. */
const ALOFT = { out: 0.42, up: 0.92, ahead: 0.3, pump: 0.2 } as const
/** The share of its journey by which a hand bows forward. */
const BOW = 0.24

/** Where one hand is to be and how, as `Poser.palm` and `Poser.curl` take it. */
export class HandPose {
  readonly point = new Vector3()
  readonly fingers = new Vector3()
  readonly facing = new Vector3()
  readonly elbow = new Vector3()
  curl = 0
  thumb = 0
  index = 0

  constructor(readonly side: Side) {}

  /** 1 for a right hand. */
  get sign(): number {
    return this.side === 'right' ? 1 : -1
  }

  close(curl: number, thumb = curl, index = curl): this {
    this.curl = curl
    this.thumb = thumb
    this.index = index
    return this
  }

  /** Takes the hand out of an instrument's space. The elbow stays in the player's. */
  carry(matrix: Matrix4): this {
    this.point.applyMatrix4(matrix)
    this.fingers.transformDirection(matrix)
    this.facing.transformDirection(matrix)
    return this
  }

  /** The hand goes forward on its way, round the shoulder and the face. */
  blend(other: HandPose, share: number): this {
    const bow = BOW * this.point.distanceTo(other.point) * Math.sin(Math.PI * share)
    this.point.lerp(other.point, share).z -= bow
    this.fingers.lerp(other.fingers, share)
    this.facing.lerp(other.facing, share)
    this.elbow.lerp(other.elbow, share)
    return this.close(
      lerp(this.curl, other.curl, share),
      lerp(this.thumb, other.thumb, share),
      lerp(this.index, other.index, share),
    )
  }

  /** Places it in arms from the shoulder as that is now. */
  fromShoulder(poser: Poser, out: number, up: number, ahead: number): this {
    const { arm } = poser.body
    const { point } = this
    poser.joint(this.side === 'right' ? 'rightUpperArm' : 'leftUpperArm', point)
    point.set(point.x + this.sign * out * arm, point.y + up * arm, point.z - ahead * arm)
    return this
  }

  /** A fist that punches the air on each beat, below a ceiling. */
  aloft(poser: Poser, beats: number, ceiling: number): this {
    const { sign } = this
    const drop = ALOFT.pump * Math.sin(Math.PI * beats) ** 2
    // A big head takes the fist further out.
    const out = Math.max(
      ALOFT.out,
      (poser.body.headHalf + poser.body.hand / 2 - poser.body.shoulder.x) / poser.body.arm,
    )
    this.fromShoulder(poser, out, ALOFT.up - drop, ALOFT.ahead - drop / 2)
    this.point.y = Math.min(this.point.y, ceiling - poser.body.hand)
    this.fingers.set(sign * 0.1, 1, -0.2)
    this.facing.set(-sign, 0, -0.6)
    this.elbow.set(sign, -0.4, -0.3)
    return this.close(0.95, 0.8)
  }

  apply(poser: Poser, clear?: Plane): void {
    poser.palm(this.side, this.point, this.fingers, this.facing, this.elbow, clear)
    poser.curl(this.side, this.curl, this.thumb, this.index)
  }
}
