import type { Object3D } from 'three/webgpu'
import type { Animator } from '../animator/animator.js'
import { Check, POSITIVE } from '../base/check.js'
import type { Abilities } from './walker.js'

/** `[x, z]` is on the ground. */
export type Spot = readonly [x: number, z: number] | readonly [x: number, y: number, z: number]

/** All are live. */
export interface PlayerOptions {
  /** Where it starts, in world metres, or `'view'` for the ground before the camera. Changing it teleports. Default `[0, 0]`. */
  position?: Spot | 'view'
  /** With false it is loaded, but out of the world. It comes back at its `position`. Default true. */
  present?: boolean
  /** Radians about Y that it starts facing. Default 0, along −Z. */
  heading?: number
  /** Metres. Default: the figure's own for drawing, and 1.75 for obstacles and the camera. */
  height?: number
  /** Metres that it keeps from obstacles. Default 0.3. */
  radius?: number
  /** Metres a second at full stick, which half stick makes a walk. Default 3.8. */
  speed?: number
  /** Metres a second. Default 6. */
  sprintSpeed?: number
  /** Metres. 0 turns jumping off. Default 1. */
  jumpHeight?: number
  /** Metres a second, each second. Default 20, since a true 9.8 feels like floating. */
  gravity?: number
  /** Radians. It slides down ground that is steeper. Default 0.87, which is 50°. */
  maxSlope?: number
  /** Metres that it climbs without a jump. Default 0.35. */
  stepHeight?: number
  /** With false, it ignores input. Default true. */
  enabled?: boolean
  onJump?: () => void
  /** Gets the metres a second at which it was falling. */
  onLand?: (speed: number) => void
}

/** What a player moves and animates: an `ActorSystem`, or the handle of an `<Actor>`. */
export interface PlayerFigure {
  readonly object: Object3D
  readonly animator: Animator
}

export interface PlayerSystemOptions extends PlayerOptions {
  figure?: PlayerFigure | { readonly current: PlayerFigure | null }
}

export interface PlayerSettings extends Abilities {
  speed: number
  sprintSpeed: number
}

export const check = /* @__PURE__ */ new Check('<Player>')

const SPEED = { min: 0, max: 100 } as const

export function checkSpot(name: string, spot: Spot): [x: number, y: number | null, z: number] {
  const numbers = check.numbers(name, spot, Array.isArray(spot) && spot.length === 2 ? ['x', 'z'] : ['x', 'y', 'z'])
  return [numbers[0], numbers.length === 2 ? null : numbers[1], numbers.at(-1)!]
}

export function settingsOf(options: PlayerOptions): PlayerSettings {
  const { height = 1.75, radius = 0.3, speed = 3.8, sprintSpeed = Math.max(6, speed), jumpHeight = 1 } = options
  const { gravity = 20, maxSlope = 0.87, stepHeight = Math.min(0.35, height / 3) } = options
  check.flag('present', options.present ?? true)
  check.callback('onJump', options.onJump)
  check.callback('onLand', options.onLand)
  check.number('heading', options.heading ?? 0)
  return {
    height: check.number('height', height, POSITIVE),
    radius: check.number('radius', radius, { min: 0.05, max: 10 }),
    speed: check.number('speed', speed, SPEED),
    sprintSpeed: check.number('sprintSpeed', sprintSpeed, SPEED),
    jumpHeight: check.number('jumpHeight', jumpHeight, { min: 0 }),
    gravity: check.number('gravity', gravity, POSITIVE),
    maxSlope: check.number('maxSlope', maxSlope, { min: 0, max: 1.5 }),
    stride: check.number('stepHeight', stepHeight, { min: 0, max: height / 2 }),
  }
}
