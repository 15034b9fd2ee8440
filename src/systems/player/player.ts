import { Vector3 } from 'three/webgpu'
import { actionsOf } from '../actions/actionsOf.js'
import { PLAYER_ACTIONS } from '../actions/playerActions.js'
import type { Animator } from '../animator/animator.js'
import { clamp, lerp } from '../base/math.js'
import { inputOf } from '../input/inputOf.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { FIXED_STEP } from '../world/clock.js'
import { ORDER } from '../world/phases.js'
import type { PlayerPresence } from '../world/scope.js'
import {
  check,
  checkSpot,
  settingsOf,
  type PlayerFigure,
  type PlayerSettings,
  type PlayerSystemOptions,
  type Spot,
} from './options.js'
import { spotInView } from './spotInView.js'
import { Walker, type Intent } from './walker.js'

/** Speed goes as the stick to this power, so that its inner half is a stroll. The walk key is half stick. */
const STICK_CURVE = 1.5
const WALK = 0.5
/** Seconds over which the figure follows a step up or down, and leans. */
const STEP_LAG = 0.07
const LEAN_LAG = 0.12
/** Radians of lean for each metre a second² of turning, and the most. */
const LEAN = { gain: 0.012, most: 0.2 } as const
/** Seconds of falling before it looks like a fall, and not like a step down. */
const FALLING = 0.12

/** In heights: how near to its axis the camera may come before it is hidden. */
const TOO_NEAR = 0.22

/** What is drawn of one step. Frames are drawn between the last two. */
class Showing {
  readonly position = new Vector3()
  heading = 0
  lean = 0
  speed = 0

  blend(from: Showing, to: Showing, share: number): void {
    this.position.lerpVectors(from.position, to.position, share)
    this.heading = lerp(from.heading, to.heading, share)
    this.lean = lerp(from.lean, to.lean, share)
    this.speed = lerp(from.speed, to.speed, share)
  }
}

/** A character that the world's input moves, relative to the camera, over the ground and round obstacles. */
export class PlayerSystem extends Feature implements PlayerPresence {
  teleports = 0
  readonly #walker: Walker
  readonly #intent: Intent = { x: 0, z: 0, jump: false, rising: false }
  readonly #before = new Showing()
  readonly #after = new Showing()
  readonly #drawn = new Showing()
  #options!: PlayerSystemOptions
  #settings!: PlayerSettings
  #start = ''
  /** `null` while it is out of the world. */
  #leave: (() => void) | null = null
  /** Whether it is still to be put before the camera, which a hidden location has to wait for. */
  #awaited = false
  /** Where it was last put, until its next step. Obstacles that are mounted with it may come after it. */
  #spot: ReturnType<typeof checkSpot> | null = null
  #groundVersion = -1
  #lag = 0
  #aloft = 0
  #hidden = false
  readonly #eye = new Vector3()

  constructor(stage: Stage, options: PlayerSystemOptions = {}) {
    super(stage, check.owner)
    this.#walker = new Walker(stage.world.scope)
    this.set(options)
    this.onDispose(() => this.#leave?.())
    const actions = actionsOf(stage.world, PLAYER_ACTIONS)
    this.tick('simulate', ORDER.player, () => {
      if (!this.#leave) return
      this.#read(actions)
      this.#step()
    })
    this.tick('conduct', ORDER.player, () => this.#awaited && this.#dropIn())
    this.tick('update', ORDER.player, () => this.#leave && this.#draw())
    this.tick('late', ORDER.player, () => this.#giveWay())
    this.enter()
  }

  /** Where its feet are drawn. In `simulate`, where they are in this step. */
  get position(): Vector3 {
    return (this.stage.world.input.stepping ? this.#walker : this.#drawn).position
  }

  /** Where its feet are in the latest fixed step. */
  get stepped(): Vector3 {
    return this.#walker.position
  }

  get heading(): number {
    return (this.stage.world.input.stepping ? this.#walker : this.#drawn).heading
  }

  /** Metres a second. Add to it to push the player. */
  get velocity(): Vector3 {
    return this.#walker.velocity
  }

  get grounded(): boolean {
    return this.#walker.grounded
  }

  /** Its figure's, to play other clips on it. */
  get animator(): Animator | null {
    return figureOf(this.#options)?.animator ?? null
  }

  get height(): number {
    return this.#settings.height
  }

  set(options: PlayerSystemOptions): void {
    const { position = [0, 0], heading = 0, present = true } = options
    const start = JSON.stringify([position === 'view' ? position : checkSpot('position', position), heading, present])
    this.#settings = settingsOf(options)
    this.#options = options
    if (start === this.#start) return
    this.#start = start
    this.#awaited = present && position === 'view'
    if (position !== 'view') this.teleport(position, heading)
    if (present) this.#leave ??= this.#join()
    else this.#leave?.()
    this.stage.world.invalidate()
  }

  /** Puts it somewhere at rest. The camera cuts there. */
  teleport(position: Spot, heading = this.#walker.heading): void {
    this.#spot = checkSpot('the position', position)
    this.#walker.heading = check.number('the heading', heading)
    this.#awaited = false
    this.#place()
    this.teleports++
    this.stage.world.invalidate()
  }

  /** Enters the world, and returns what leaves it. */
  #join(): () => void {
    const { scope, whileCurrent } = this.stage.world
    const input = inputOf(this.stage.world)
    const release = whileCurrent(() => input.retain())
    scope.players.push(this)
    return () => {
      release()
      scope.players.splice(scope.players.indexOf(this), 1)
      this.#leave = null
    }
  }

  #dropIn(): void {
    const { view, world, camera } = this.stage
    // No frame has been prepared yet.
    if (view.spread + view.pixelSize === 0) view.update(camera, 1, world.scope.ground.heightAt)
    this.teleport(...spotInView(view, world.scope))
  }

  #place(): void {
    const walker = this.#walker
    walker.place(...this.#spot!, this.#settings)
    this.#groundVersion = this.stage.world.scope.ground.version
    this.#lag = this.#aloft = 0
    for (const showing of [this.#before, this.#after, this.#drawn])
      Object.assign(showing, { heading: walker.heading, lean: 0, speed: 0 }).position.copy(walker.position)
  }

  #followGround(): void {
    if (this.#spot && this.#walker.velocity.lengthSq() === 0) return this.#place()
    const { version } = this.stage.world.scope.ground
    if (version === this.#groundVersion) return
    this.#groundVersion = version
    const rise = this.#walker.followGround(this.#settings)
    this.#before.position.y += rise
    this.#after.position.y += rise
  }

  #read(actions: ReturnType<typeof actionsOf<typeof PLAYER_ACTIONS>>): void {
    const { camera, world } = this.stage
    const { speed, sprintSpeed } = this.#settings
    const enabled = this.#options.enabled ?? true
    camera.updateWorldMatrix(true, false)
    // The camera's right is level even when it looks straight down. A replay has the heading that it had then.
    const pose = camera.matrixWorld.elements
    const yaw = world.input.sample('camera heading', Math.fround(Math.atan2(-pose[2], pose[0]) || 0))
    const { x, y } = actions.vector('move')
    const push = enabled ? Math.hypot(x, y) : 0
    const top = actions.down('sprint') ? sprintSpeed : speed
    const scale = push > 0 ? (top * (actions.down('walk') ? Math.min(push, WALK) : push) ** STICK_CURVE) / push : 0
    const intent = this.#intent
    intent.x = (x * Math.cos(yaw) + y * Math.sin(yaw)) * scale
    intent.z = (y * Math.cos(yaw) - x * Math.sin(yaw)) * scale
    intent.jump = enabled && actions.hit('jump')
    intent.rising = actions.down('jump')
  }

  #step(): void {
    const walker = this.#walker
    const after = this.#after
    this.#followGround()
    walker.step(this.#intent, this.#settings)
    const speed = Math.hypot(walker.velocity.x, walker.velocity.z)
    this.#spot = null
    this.#aloft = walker.grounded ? 0 : this.#aloft + (walker.jumped ? FALLING : FIXED_STEP)
    this.#lag = (this.#lag - walker.stepped) * Math.exp(-FIXED_STEP / STEP_LAG)

    this.#before.blend(after, after, 0)
    const lean = clamp((LEAN.gain * speed * (walker.heading - after.heading)) / FIXED_STEP, -LEAN.most, LEAN.most)
    after.lean = lerp(lean, after.lean, Math.exp(-FIXED_STEP / LEAN_LAG))
    after.position.copy(walker.position).y += this.#lag
    after.heading = walker.heading
    after.speed = speed
    if (walker.jumped) this.#options.onJump?.()
    if (walker.impact > 0) this.#options.onLand?.(walker.impact)
  }

  /** Backed against a wall, the camera would look out from inside the figure's head. */
  #giveWay(): void {
    const figure = figureOf(this.#options)
    const { height } = this.#settings
    const eye = this.stage.camera.getWorldPosition(this.#eye).sub(this.#drawn.position)
    const inside = Math.abs(eye.y - 0.75 * height) < 0.4 * height && Math.hypot(eye.x, eye.z) < TOO_NEAR * height
    // One who is absent is drawn in a film's rehearsal, so that coming in compiles nothing.
    const hidden = this.#leave ? inside : !this.stage.backstage.rehearsing
    if (figure && hidden !== this.#hidden) figure.object.visible = !(this.#hidden = hidden)
  }

  #draw(): void {
    const { world } = this.stage
    const drawn = this.#drawn
    this.refuseParentTransform('Mount it outside that, and give it a position.')
    this.#followGround()
    drawn.blend(this.#before, this.#after, world.clock.alpha)
    if (world.clock.running && (drawn.speed > 0 || !this.grounded)) world.invalidate()
    const figure = figureOf(this.#options)
    if (!figure) return
    figure.object.position.copy(drawn.position)
    figure.object.rotation.set(0, drawn.heading, drawn.lean, 'YXZ')
    figure.animator.speed = drawn.speed
    figure.animator.airborne = this.#aloft >= FALLING
  }
}

function figureOf({ figure }: PlayerSystemOptions): PlayerFigure | null {
  return figure && 'current' in figure ? figure.current : (figure ?? null)
}
