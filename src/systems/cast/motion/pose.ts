import type { Side } from '../../rig/humanoid.js'

/**
 * Poses are in metres and degrees, since they are tuned by eye. Each part's angles are in the figure's frame, not its
 * parent's, so a head stays steady unless it is told to move. Bows go forward; turns and tilts go to the right.
 */
export interface Trunk {
  /** How far the hips are from where they rest. */
  x: number
  y: number
  z: number
  pelvisBow: number
  pelvisTurn: number
  pelvisTilt: number
  chestBow: number
  chestTurn: number
  chestTilt: number
  headBow: number
  headTurn: number
  headTilt: number
}

/** Limbs are described as if on the right, so +X is outward on both sides. All zeros hang straight, palm inward. */
export interface Arm {
  /** The collarbone, up and forward. */
  shrug: number
  hunch: number
  /** The upper arm against the chest: forward, outward, and rolled inward. */
  swing: number
  spread: number
  twist: number
  elbow: number
  /** Rolls the thumb inward: with the forearm level, 90 is palm down. */
  roll: number
  /** The wrist, toward the palm and toward the thumb. */
  flex: number
  cock: number
  /** From a flat hand at 0 to a fist at 1. */
  curl: number
  /** 1 straightens the index finger. */
  point: number
}

export interface Foot {
  /** Where the ankle is. */
  x: number
  y: number
  z: number
  /** Toes up. */
  pitch: number
  /** The toes, up from the sole. */
  bend: number
  /** Toes outward. */
  yaw: number
  /** How much further out than the toes the knee points. */
  splay: number
}

export type Pair<T> = Record<Side, T>

export interface Pose {
  trunk: Trunk
  arms: Pair<Arm>
  feet: Pair<Foot>
}

export interface Motion {
  /** Seconds: a whole number of frames. */
  duration: number
  /** Frames a second. */
  rate: 30 | 60
  poseAt(time: number): Pose
}

/** Turns the figure's X into a limb's outward, and back. */
export const OUTWARD: Readonly<Pair<number>> = { left: -1, right: 1 }

export const both = <T>(make: (side: Side) => T): Pair<T> => ({ left: make('left'), right: make('right') })

export const UPRIGHT: Readonly<Trunk> = {
  x: 0,
  y: 0,
  z: 0,
  pelvisBow: 0,
  pelvisTurn: 0,
  pelvisTilt: 0,
  chestBow: 0,
  chestTurn: 0,
  chestTilt: 0,
  headBow: 0,
  headTurn: 0,
  headTilt: 0,
}

/** The forearm angles out from the elbow, far enough to clear the widest hips. */
export const HANGING: Readonly<Arm> = {
  shrug: -8,
  hunch: 0,
  swing: -4,
  spread: 12.2,
  twist: -2,
  elbow: 20,
  roll: 22,
  flex: 3,
  cock: -5,
  curl: 0.36,
  point: 0,
}
