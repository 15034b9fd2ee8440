import { Euler, Quaternion, Vector3 } from 'three/webgpu'
import { clamp } from '../base/math.js'
import { locatePoint } from '../base/objectRef.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { cameraSettingsOf, check, PITCH, type CameraSettings, type FollowCameraOptions } from './cameraOptions.js'
import { RoomLimits } from './roomLimits.js'
import { Sightline } from '../ground/sightline.js'
import { inputOf } from '../input/inputOf.js'

/** Radians for a pixel of mouse and of finger, and for a second of full stick across and up. */
const TURN = { mouse: 0.003, touch: 0.006, across: 3.2, up: 2 } as const
/** What one notch of the wheel multiplies the distance by. */
const NOTCH = 1.15
/** Seconds over which it zooms, closes in indoors, and backs off again once it is clear. Height trails this many times as long. */
const LAG = { zoom: 0.1, indoors: 0.25, clear: 0.25, rise: 1.8 } as const
/** Metres that it keeps from the ground and from obstacles. */
const CLEARANCE = 0.25
/** Metres in a frame, plus metres a second, beyond which the target has been put somewhere else. */
const TELEPORT = { metres: 2, speed: 60 } as const
/** The share of a player's height that it orbits, and the metres for anything else. */
const SHOULDERS = 0.82
const USUAL_HEIGHT = 1.4
/** Seconds. A longer frame counts as this. */
const LONGEST_FRAME = 0.1

/**
 * Where something is that trails a goal by `lag` seconds, after the goal has gone evenly from one value to another.
 * It is exact, so that frames of any length trace the same path.
 */
function trail(value: number, from: number, to: number, seconds: number, lag: number): number {
  if (lag === 0) return to
  if (seconds === 0) return value + to - from
  const behind = ((to - from) / seconds) * lag
  return to - behind + (value - from + behind) * Math.exp(-seconds / lag)
}

/** A third-person camera: it orbits and zooms by the world's input, and stays above the ground and out of obstacles. */
export class FollowCameraSystem extends Feature {
  /** Radians about Y, radians looking down, and the metres wanted. All may be set. */
  yaw = 0
  pitch = 0
  distance = 0
  #settings!: CameraSettings
  readonly #sight: Sightline
  readonly #room: RoomLimits
  /** The point that it should orbit, as it is and as it was, and the one that trails it. */
  readonly #goal = new Vector3()
  readonly #lastGoal = new Vector3()
  readonly #pivot = new Vector3()
  readonly #boom = new Vector3()
  readonly #angles = new Euler(0, 0, 0, 'YXZ')
  readonly #parentTurn = new Quaternion()
  #zoom = 0
  /** The share of the way to its place that it is let go. */
  #reach = 1
  #teleports = -1
  #cut = true
  #locking = false

  constructor(stage: Stage, options: FollowCameraOptions = {}) {
    super(stage, check.owner)
    const { scope } = stage.world
    const input = inputOf(stage.world)
    this.#sight = new Sightline(scope, CLEARANCE)
    this.#room = new RoomLimits(scope)
    this.set(options)
    scope.cameraRigs.add(this)
    this.onDispose(() => scope.cameraRigs.delete(this))
    this.onDispose(stage.world.whileCurrent(() => () => this.#lock(false)))
    this.onDispose(stage.world.whileCurrent(() => input.retain()))
    this.tick('camera', ORDER.followCamera, () => this.#update())
    this.enter()
  }

  /** @internal */
  get fallback(): boolean {
    return this.#settings.fallback
  }

  set(options: FollowCameraOptions): void {
    const [was, now] = [this.#settings as CameraSettings | undefined, cameraSettingsOf(options)]
    if (now.yaw !== was?.yaw) this.yaw = now.yaw ?? this.yaw
    if (now.pitch !== was?.pitch) this.pitch = now.pitch
    if (now.distance !== was?.distance) this.distance = now.distance
    this.#settings = now
    this.stage.world.invalidate()
  }

  /** Goes straight to its place in the next frame. */
  snap(): void {
    this.#cut = true
    this.stage.world.invalidate()
  }

  #update(): void {
    const { clock, scope } = this.stage.world
    const { enabled, fallback, pointerLock } = this.#settings
    let active = enabled
    if (fallback) for (const rig of scope.cameraRigs) active &&= rig.fallback
    active &&= this.#locate()
    this.#lock(active && pointerLock)
    this.#cut ||= !active
    if (!active) return
    // Real time, so that a paused or slowed world can still be looked round.
    const seconds = Math.min(clock.elapsed, LONGEST_FRAME)
    this.#room.locate(this.#goal)
    this.#turn(seconds)
    this.#follow(seconds)
    this.#place(seconds)
    this.#cut = false
  }

  #lock(wanted: boolean): void {
    if (wanted === this.#locking) return
    const { input } = this.stage.world
    this.#locking = wanted
    input.engine.lockers += wanted ? 1 : -1
    // Another rig may be taking over in this frame.
    if (!wanted) queueMicrotask(() => input.lockOnClick || input.releaseLock())
  }

  #locate(): boolean {
    const { target, height, yaw } = this.#settings
    const player = target ? undefined : this.stage.world.scope.players[0]
    if (!locatePoint(target ?? player?.position ?? NOWHERE, this.#goal)) return false
    this.#goal.y += height ?? (player ? player.height * SHOULDERS : USUAL_HEIGHT)
    if (!player || player.teleports === this.#teleports) return true
    this.#teleports = player.teleports
    this.yaw = yaw ?? player.heading
    return (this.#cut = true)
  }

  #turn(seconds: number): void {
    const { look, stickLook, wheel, pinch, device } = this.stage.world.input
    const { sensitivity, invertY, minDistance, maxDistance } = this.#settings
    const pixel = device === 'touch' ? TURN.touch : TURN.mouse
    const down = (look.y * pixel + stickLook.y * TURN.up * seconds) * sensitivity
    this.yaw = (this.yaw || 0) - (look.x * pixel + stickLook.x * TURN.across * seconds) * sensitivity
    this.pitch = clamp((this.pitch || 0) + (invertY ? -down : down), PITCH.min, PITCH.max)
    this.distance = clamp(((this.distance || 0) * NOTCH ** wheel) / pinch, minDistance, maxDistance)
    const wanted = this.#wanted
    const lag = wanted < this.distance ? LAG.indoors : LAG.zoom
    this.#zoom = this.#cut ? wanted : trail(this.#zoom, wanted, wanted, seconds, lag)
  }

  get #wanted(): number {
    return Math.min(this.distance, this.#room.distance)
  }

  #follow(seconds: number): void {
    const goal = this.#goal
    const last = this.#lastGoal
    const pivot = this.#pivot
    const { damping } = this.#settings
    this.#cut ||= goal.distanceTo(last) > TELEPORT.metres + TELEPORT.speed * seconds
    if (this.#cut) pivot.copy(goal)
    else {
      pivot.x = trail(pivot.x, last.x, goal.x, seconds, damping)
      pivot.y = trail(pivot.y, last.y, goal.y, seconds, damping * LAG.rise)
      pivot.z = trail(pivot.z, last.z, goal.z, seconds, damping)
    }
    last.copy(goal)
  }

  #place(seconds: number): void {
    const { camera, world } = this.stage
    const goal = this.#goal
    camera.quaternion.setFromEuler(this.#angles.set(-this.pitch, this.yaw, 0))
    // The way is cleared from the target itself, since the point that trails it may have cut a corner.
    const boom = this.#boom.set(0, 0, this.#zoom).applyQuaternion(camera.quaternion).add(this.#pivot).sub(goal)
    const length = boom.length() || 1

    const most = Math.min(length, this.#room.along(boom.divideScalar(length), CLEARANCE))
    const free = this.#sight.clearLength(goal, boom, most) / length
    this.#reach = this.#cut ? free : Math.min(trail(this.#reach, free, free, seconds, LAG.clear), free)
    camera.position.copy(goal).addScaledVector(boom, length * this.#reach)
    camera.position.y = Math.max(
      camera.position.y,
      world.scope.ground.heightAt(camera.position.x, camera.position.z) + CLEARANCE / 2 || -Infinity,
    )

    if (camera.parent) {
      camera.parent.worldToLocal(camera.position)
      camera.quaternion.premultiply(camera.parent.getWorldQuaternion(this.#parentTurn).invert())
    }
    const unsettled = this.#pivot.distanceTo(goal) + Math.abs(this.#zoom - this.#wanted) + free - this.#reach
    if (unsettled > 1e-4) world.invalidate()
  }
}

const NOWHERE = { current: null } as const
