import type { Camera } from 'three/webgpu'
import { isCalm } from '../../stores/settings.js'
import { Check } from '../base/check.js'
import { BacklotError } from '../base/errors.js'
import { FIXED_STEP } from '../world/clock.js'
import { ORDER, type Phase } from '../world/phases.js'
import type { WorldHandle } from '../world/world.js'
import { Handover, type Controls } from './handover.js'
import { Chain, type Step } from './manoeuvres/chain.js'
import { checkManoeuvre, KINDS, type Manoeuvre, type ManoeuvreKind } from './manoeuvres/kinds.js'
import { Pose } from './pose.js'
import { Reel } from './shots/reel.js'
import { checkShot, type Shot } from './shots/shot.js'
import { landAhead, namedIn, subjectOf } from './shots/subjects.js'
import { Take, type Subject } from './shots/take.js'
import { checkRamp, checkSpeed, Ramp, USUAL_RAMP } from './speed.js'
import { Viewfinder } from './viewfinder.js'

export const check = /* @__PURE__ */ new Check('<FlightDirector>')

/** Something that is playing or waits to. */
export interface Cancellable {
  /** Eases it out. */
  cancel(): void
}

/** @internal Something that moves the camera on from the pose that it finds. */
export interface Move {
  /** Whether it does in this frame, and whether the camera is then the director's. */
  readonly busy: boolean
  readonly owns: boolean
  apply(pose: Pose, camera: Camera): void
}

/** Metres over the ground that a manoeuvre stops at. */
const SKIM = 0.15

/** What is added to a world's camera: manoeuvres, shots, and whatever a film or a `<FlightDirector>` brings. */
export class Director {
  /** @internal */
  kinds: Readonly<Record<string, ManoeuvreKind>> = KINDS
  /** @internal Laid after the shots and before the manoeuvres, in order. */
  readonly moves: Move[] = []
  /** @internal The user's subjects, each with whether it is in view now. */
  readonly subjects = new Map<ReadonlyMap<string, Subject>, () => boolean>()
  /** @internal */
  controls: Controls | null = null
  /** @internal The factors of its speed; radians of steady shake; and from 0 to 1, how fast the film's clock runs. */
  readonly base = new Ramp(1)
  /** @internal */
  readonly urgency = new Ramp(1)
  /** @internal */
  readonly shake = new Ramp(0)
  /** @internal */
  readonly rolling = new Ramp(1)
  /** @internal Rises each time that flights start again. */
  take = 0
  /** @internal */
  readonly viewfinder = new Viewfinder((pose, camera) => this.#direct(pose, camera))

  readonly #multiplier = new Ramp(1)
  readonly #ramps = [this.base, this.urgency, this.shake, this.rolling, this.#multiplier]
  readonly #chain: Chain
  readonly #reel = new Reel(() => this.cut())
  readonly #handover = new Handover()
  /** The scene's own pose in the fixed step that it was last noted in. */
  readonly #stepped = { pose: new Pose(), tick: NaN }
  readonly #shot = new Pose()
  /** Seconds on the film's clock, in this fixed step and the last. */
  readonly #filmTime = { now: 0, before: 0 }
  #inFrame = false
  #cutting = false

  private constructor(private readonly world: WorldHandle) {
    this.#chain = new Chain(world.random('shake').int(0, 0x7fffffff), (step) => this.#announce(step))
    const tick = (phase: Phase, order: number, run: () => void): unknown => world.scheduler.add(phase, run, { order })
    tick('input', ORDER.input, () => (this.#inFrame = true))
    tick('simulate', ORDER.director, () => this.#step())
    tick('simulate', ORDER.film + 1, () => this.#noteShot())
    tick('camera', ORDER.lastCamera, () => this.#preview())
    tick('direct', ORDER.overlay, () => this.#lay())
    tick('end', ORDER.publish, () => this.#lift())
  }

  /** A world has one, from when it is first asked for. */
  static of(world: WorldHandle): Director {
    const { whole } = world
    if (!whole.extras.has(Director)) whole.extras.set(Director, new Director(whole))
    return whole.extras.get(Director) as Director
  }

  /** Whether a shot or a transition has the camera. The host's default controls are suspended meanwhile. */
  get ownsCamera(): boolean {
    return this.#reel.busy || this.moves.some((move) => move.owns)
  }

  /** Plays a manoeuvre after those that wait. Returns `null` if it will not play: under `calm`, or with 32 waiting. */
  readonly enqueue = (manoeuvre: Manoeuvre): Cancellable | null => {
    checkManoeuvre(check, '', manoeuvre, Object.keys(this.kinds))
    if (this.#calm) return null
    const { kind: name, dir = 1, intensity = 1, overlap } = manoeuvre
    const kind = this.kinds[name]
    const side = dir === 'left' || Number(dir) < 0 ? -1 : 1
    const duration = manoeuvre.duration ?? kind.duration
    const step = this.#chain.add({ name, kind, duration, side, intensity, queued: !overlap }, this.now)
    this.world.invalidate()
    return step && { cancel: () => this.#chain.cancel(step, this.now) }
  }

  /** Eases out the manoeuvres that play, and drops those that wait. */
  readonly cancel = (): void => this.#chain.cancelAll(this.now)

  /** The base times the multiplier, in this fixed step. */
  readonly speed = (): number => this.base.value * this.urgency.value * this.#multiplier.value

  /** Ramps the multiplier of its speed to a value over some seconds, by default 1.5. */
  readonly rampSpeed = (multiplier: number, seconds = USUAL_RAMP): void => {
    this.#multiplier.aim(checkSpeed(check, 'multiplier', multiplier), checkRamp(check, seconds))
    this.world.invalidate()
  }

  /** Takes the camera for a shot. The scene's own camera goes on beneath it. */
  readonly shoot = (shot: Shot): Cancellable =>
    this.shootAt(checkShot(check, '', shot), subjectOf(check, shot, this.named))

  /** Ends any shot: over some seconds, or with 0 by a cut. Default: as it came in. */
  readonly release = (blend?: number): void => {
    this.#reel.release(this.#filmTime.now, blend === undefined ? blend : check.number('blend', blend, { min: 0 }))
    this.world.invalidate()
  }

  /** Says that you have made the camera jump. Temporal history is cleared, and a `cut` event is emitted. */
  readonly cut = (): void => {
    this.#handover.forget()
    this.world.invalidate()
    if (this.#cutting) return
    this.#cutting = true
    this.world.events.emit({ kind: 'cut' })
  }

  /** @internal The time that what starts now starts at. Inside a frame it lies a little back, so that this frame shows it. */
  get now(): number {
    const { clock, scheduler } = this.world
    if (scheduler.stepping) return (clock.tick - 1) * FIXED_STEP
    return clock.time - (this.#inFrame ? Math.min(clock.delta, FIXED_STEP) : 0)
  }

  /** @internal */
  get named(): Map<string, Subject> {
    const own = [...this.subjects].flatMap(([subjects, inView]) => (inView() ? [subjects] : []))
    return namedIn(this.world.stage?.shown ?? this.world.scope, own)
  }

  /** @internal The scene's own pose: a flight's as it was stepped, which is the same at any frame rate, or else as it was drawn. */
  get own(): Pose {
    return this.#stepped.tick >= this.world.clock.tick - 1 ? this.#stepped.pose : this.viewfinder.own
  }

  /** @internal Returns the pose for a flight to write. */
  noteStepped(): Pose {
    this.#stepped.tick = this.world.clock.tick
    return this.#stepped.pose
  }

  /** @internal With no subject it is of the land ahead. */
  shootAt(shot: Shot, subject: Subject | undefined): Cancellable {
    const { stage } = this.world
    if (!stage) throw new BacklotError(check.owner, 'a shot needs a camera. Wait until the <World> has mounted.')
    const { camera, shown } = stage
    if (!this.#inFrame) this.viewfinder.read(camera)
    const from = this.#reel.busy && shot.blend !== 0 ? this.viewfinder.drawn : this.own
    const take = new Take(shot, subject ?? landAhead(shown, this.own), shown, camera, from)
    const layer = this.#reel.add(shot, take, this.#filmTime.now, from, shown, camera)
    this.#noteShot()
    this.world.invalidate()
    return { cancel: () => this.#reel.isTop(layer) && this.release() }
  }

  /** @internal Drops any shot, and eases from the last picture to the scene's own camera, wherever that goes now. */
  glide(seconds: number): void {
    this.#reel.glide(this.viewfinder.drawn, this.#filmTime.now, seconds)
    this.world.invalidate()
  }

  /** @internal Drops at once all that was made for the place that the camera has just left. */
  forgetPlace(): void {
    this.#reel.clear()
    this.#stepped.tick = NaN
    this.cut()
  }

  /** @internal */
  dropManoeuvres(): void {
    this.#chain.clear()
  }

  get #calm(): boolean {
    return isCalm(this.world.settings.getState())
  }

  get #busy(): boolean {
    return this.#chain.busy || this.#reel.busy || this.#shaking > 0 || this.moves.some((move) => move.busy)
  }

  get #shaking(): number {
    return this.#calm ? 0 : this.shake.at(this.world.clock.alpha)
  }

  #announce({ name, kind, side, duration, intensity }: Step): void {
    if (kind.envelope) this.world.conductor.play(kind.envelope, intensity)
    this.world.events.emit({ kind: 'manoeuvre', manoeuvre: name, side, duration, intensity })
  }

  #step(): void {
    const { clock, stage } = this.world
    const time = this.#filmTime
    for (let i = 0; i < this.#ramps.length; i++) this.#ramps[i].step()
    time.before = time.now
    // A shot that is set up while the world loads waits at its start.
    if (this.world.begun) time.now += this.rolling.value * FIXED_STEP
    if (this.#calm && this.#chain.busy) this.cancel()
    this.#chain.advance(clock.tick * FIXED_STEP)
    if (stage) this.#reel.advance(time.before, this.own, stage.shown, stage.camera)
  }

  /** Tells the simulation where a shot has the camera in this fixed step, so that crowds gather where it looks. */
  #noteShot(): void {
    const { stage } = this.world
    if (!stage || !this.#reel.busy) return
    const { flown } = stage.shown
    const pose = this.#shot.copy(this.own)
    this.#reel.apply(pose, this.#filmTime.now, 0, stage.camera)
    flown.by = this.#reel
    flown.position.copy(pose.position)
    flown.forward.set(0, 0, -1).applyQuaternion(pose.quaternion)
  }

  #preview(): void {
    const { stage, clock } = this.world
    this.#handover.review(this.controls, this.ownsCamera, clock.time - clock.delta)
    if (stage && this.#busy) this.viewfinder.preview(stage.camera)
  }

  #lay(): void {
    const { stage, clock } = this.world
    if (!stage) return
    this.viewfinder.lay(stage.camera, this.#busy)
    this.#reel.note(clock.delta)
    this.#handover.note(this.viewfinder.own, clock.delta)
    if (this.#cutting) stage.cut()
    this.#cutting = false
  }

  #lift(): void {
    this.#inFrame = false
    this.viewfinder.lift()
    const changing = this.#chain.busy || this.#shaking > 0 || this.#ramps.some((ramp) => ramp.moving)
    if (this.world.clock.running && (changing || (this.#reel.busy && this.rolling.value > 0))) this.world.invalidate()
  }

  #direct(pose: Pose, camera: Camera): void {
    const { clock, stage } = this.world
    const { before, now } = this.#filmTime
    const { position } = pose
    this.#handover.apply(pose, clock.time)
    this.#reel.apply(pose, before + (now - before) * clock.alpha, clock.delta, camera)
    for (let i = 0; i < this.moves.length; i++) if (this.moves[i].busy) this.moves[i].apply(pose, camera)
    const { y } = position
    this.#chain.apply(pose, clock.time, this.#shaking)
    // A camera that the scene has put lower than this stays as low as it was put.
    position.y = Math.max(
      position.y,
      Math.min(stage!.shown.ground.heightAt(position.x, position.z) + SKIM, y) || -Infinity,
    )
  }
}
