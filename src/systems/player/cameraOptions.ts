import { Check, POSITIVE } from '../base/check.js'
import { checkPoint, type Point } from '../base/objectRef.js'

/** All are live. The viewer's own turning and zooming last until `yaw`, `pitch` or `distance` changes. */
export interface FollowCameraOptions {
  /** What it follows. Default: the player. */
  target?: Point | null
  /** Metres above the target that it orbits. Default: the player's shoulders, or 1.4. */
  height?: number
  /** Metres. Default 4.5. */
  distance?: number
  /** Metres that zooming stays within. Defaults 1.5 and 14. */
  minDistance?: number
  maxDistance?: number
  /** Radians about Y. At 0 it looks along −Z. Default: from behind the player. */
  yaw?: number
  /** Radians that it looks down by. Default 0.2. */
  pitch?: number
  /** Seconds by which it trails the target. Default 0.1. */
  damping?: number
  /** Multiplies how fast it turns. Default 1. */
  sensitivity?: number
  /** Default false. */
  invertY?: boolean
  /** Whether a click on the canvas takes the pointer lock. Dragging looks either way. Default true. */
  pointerLock?: boolean
  /** With false, it leaves the camera alone. Default true. */
  enabled?: boolean
  /** @internal It stands down while another is mounted. */
  fallback?: boolean
}

export type CameraSettings = Required<Omit<FollowCameraOptions, 'height' | 'yaw'>> &
  Pick<FollowCameraOptions, 'height' | 'yaw'>

export const check = /* @__PURE__ */ new Check('<FollowCamera>')

/** Radians. It never looks straight down, where yaw would mean nothing. */
export const PITCH = { min: -1.1, max: 1.45 } as const

export function cameraSettingsOf(options: FollowCameraOptions): CameraSettings {
  const { target = null, height, yaw, distance = 4.5, pitch = 0.2, damping = 0.1, sensitivity = 1 } = options
  const { minDistance = Math.min(1.5, distance), maxDistance = Math.max(14, distance, minDistance) } = options
  const { invertY = false, pointerLock = true, enabled = true, fallback = false } = options
  check.number('height', height ?? 0)
  check.number('yaw', yaw ?? 0)
  return {
    distance: check.number('distance', distance, POSITIVE),
    minDistance: check.number('minDistance', minDistance, POSITIVE),
    maxDistance: check.number('maxDistance', maxDistance, { min: minDistance, max: 1000 }),
    pitch: check.number('pitch', pitch, PITCH),
    damping: check.number('damping', damping, { min: 0 }),
    sensitivity: check.number('sensitivity', sensitivity, { min: 0 }),
    target: checkPoint(check, 'target', target),
    height,
    yaw,
    invertY,
    pointerLock,
    enabled,
    fallback,
  }
}
