/** What a figure can be doing. `Poses.clip` counts along this list, and then along the user's own further clips. */
export const FIGURE_CLIPS = [
  'idle',
  'walk',
  'run',
  'sitDown',
  'sit',
  'standUp',
  'lookAround',
  'talk',
  'wave',
  'clap',
  'dance1',
  'dance2',
  'dance3',
  'dance4',
  'sway',
  'cheer',
] as const

export type FigureClip = (typeof FIGURE_CLIPS)[number]

/**
 * How some figures stand in this frame: all that drawing needs to know of them. A figure keeps its slot for as long
 * as it is shown, which is what its motion vectors and its tier's hysteresis follow.
 */
export class Poses {
  /** Slots from this one on are empty. */
  count = 0
  /** From 0, not drawn, to 1. In between it is dissolving. */
  readonly presence: Float32Array
  /** World metres, on the ground under the clip's origin. */
  readonly x: Float64Array
  readonly y: Float32Array
  readonly z: Float64Array
  /** Radians about Y. At 0 it faces −Z. */
  readonly heading: Float32Array
  /** Metres from sole to crown when it stands. */
  readonly height: Float32Array
  /** Random bits that choose its model and its colours. */
  readonly look: Uint32Array
  readonly clip: Uint8Array
  /**
   * How far it is through `clip`: metres walked for a gait, a share from 0 to 1 for `sitDown` and `standUp`, and
   * seconds for the rest. So whoever writes it needs to know nothing of the model.
   */
  readonly along: Float32Array
  /** The clip that it is leaving, and the weight that this still has, from 0 to 1. */
  readonly lastClip: Uint8Array
  readonly lastAlong: Float32Array
  readonly lastWeight: Float32Array
  /** Radians that the head is turned to the figure's left. */
  readonly headTurn: Float32Array
  /** From 0, none, to 1, open overhead. */
  readonly umbrella: Float32Array

  constructor(readonly capacity: number) {
    const floats = (): Float32Array => new Float32Array(capacity)
    this.presence = floats()
    this.x = new Float64Array(capacity)
    this.y = floats()
    this.z = new Float64Array(capacity)
    this.heading = floats()
    this.height = floats()
    this.look = new Uint32Array(capacity)
    this.clip = new Uint8Array(capacity)
    this.along = floats()
    this.lastClip = new Uint8Array(capacity)
    this.lastAlong = floats()
    this.lastWeight = floats()
    this.headTurn = floats()
    this.umbrella = floats()
  }
}

export function copyPose(from: Poses, slot: number, to: Poses, at: number): void {
  to.presence[at] = from.presence[slot]
  to.x[at] = from.x[slot]
  to.y[at] = from.y[slot]
  to.z[at] = from.z[slot]
  to.heading[at] = from.heading[slot]
  to.height[at] = from.height[slot]
  to.look[at] = from.look[slot]
  to.clip[at] = from.clip[slot]
  to.along[at] = from.along[slot]
  to.lastClip[at] = from.lastClip[slot]
  to.lastAlong[at] = from.lastAlong[slot]
  to.lastWeight[at] = from.lastWeight[slot]
  to.headTurn[at] = from.headTurn[slot]
  to.umbrella[at] = from.umbrella[slot]
}
