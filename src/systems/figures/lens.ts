import type { Vector3 } from 'three/webgpu'
import { smoothstep } from '../base/math.js'
import type { Poses } from './poses.js'

/** Metres from the camera at which a figure has dissolved, and at which it is whole. */
const GONE = 0.45
const WHOLE = 0.8

/** Dissolves whoever the camera is inside of. They cannot step round it: the view never moves the simulation. */
export function clearLens({ count, presence, x, y, z, height }: Poses, eye: Vector3): void {
  for (let slot = 0; slot < count; slot++) {
    const across = x[slot] - eye.x
    if (across > WHOLE || across < -WHOLE) continue
    const above = Math.max(eye.y - y[slot] - height[slot], y[slot] - eye.y, 0)
    presence[slot] *= smoothstep(GONE, WHOLE, Math.sqrt(across ** 2 + above ** 2 + (z[slot] - eye.z) ** 2))
  }
}
