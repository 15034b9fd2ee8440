import { Euler, Vector3, type Matrix4, type Object3D } from 'three/webgpu'
import { Check, UNIT } from '../base/check.js'
import { BacklotError, report, show, type ErrorHandler } from '../base/errors.js'
import { checkPoint, type Point } from '../base/objectRef.js'
import type { RetargetReport } from '../retarget/report.js'
import { listNames } from '../rig/boneMap.js'
import { HUMAN_BONES, parentAmong, type HumanBone } from '../rig/humanoid.js'
import type { Rig } from '../rig/rig.js'
import { ANIMATOR_EVENTS, Announcer, type AnimatorEvent, type AnimatorEvents } from './events.js'
import type { Mixture } from './floor.js'
import type { ClipInfo } from './library.js'
import { LIMBS, type LimbEnd } from './limbs.js'
import type { Cue, Passage } from './playhead.js'
import { Programme } from './programme.js'
import type { Reel } from './reel.js'
import type { Repertoire } from './repertoire.js'
import { checkRequest, CROSSFADE, LAYERS, type LayerName, type PlayOptions } from './requests.js'
import { Touches } from './touches.js'

export interface AimOptions {
  /** From 0 to 1. Default 1. */
  weight?: number
  /** Seconds over which it eases in, or out. Default 0.3. */
  fade?: number
}

export interface ReachOptions extends AimOptions {
  /** What the elbow or knee points toward. Default: the way that it points in the clip. */
  pole?: Point
}

/** Seconds into a clip, by the cue's name, by the clip's name or meaning. */
export type Cues = Readonly<Record<string, Readonly<Record<string, number>>>>

/** What is known of a clip once it is on this figure. */
export interface ClipDetails extends ClipInfo {
  /** Seconds. */
  duration: number
  /** World metres a second at which its feet do not slide. */
  speed: number
  report: RetargetReport
}

/** Plays clips on a figure. It takes requests at any time, and carries them over when the figure's model arrives. */
export class Animator {
  /** @internal */
  readonly touches = new Touches()
  /** @internal */
  readonly announcer = new Announcer()
  /** @internal How far clips took the body in the last frame, in the model's frame. */
  readonly travel = new Vector3()
  /** @internal */
  readonly mixture: Mixture = { share: 0, lifts: [0, 0], sink: 0 }
  /** @internal World metres in one unit of the model. */
  unit = 1
  /** @internal */
  phase = 0
  /** @internal */
  onError: ErrorHandler | undefined
  /** @internal Whether a file has failed, which is cause enough for any clip or node that is missing. */
  incomplete = false
  /** @internal Asks for a frame. */
  wake: () => void = () => {}

  readonly #check: Check
  readonly #programme = new Programme(this)
  readonly #passage: Passage & { speed: number; unit: number }
  readonly #reported = new Set<string>()
  #repertoire: Repertoire | null = null
  #cues = new Map<string, Cue[]>()
  #speed: number | null = null
  #rate = 1
  #airborne = false

  /** @internal */
  constructor(/** @internal */ readonly owner: string) {
    this.#check = new Check(owner)
    this.#passage = {
      travel: this.travel,
      mixture: this.mixture,
      speed: 0,
      unit: 1,
      cuesOf: ({ entry }: Reel) => this.#cues.get(entry.name) ?? this.#cues.get(entry.meaning!),
      cue: (name, { entry }) => this.announcer.raise('cue', { clip: entry.name, name }),
      footstep: (foot, { entry }) => this.announcer.raise('footstep', { clip: entry.name, foot }),
    }
  }

  /** The rig being played: the built-in cast's while a model loads, and `null` before the first frame. */
  get rig(): Rig | null {
    return this.#repertoire?.puppet.rig ?? null
  }

  /** Every clip that can be played. */
  get clips(): readonly ClipInfo[] {
    return this.#repertoire?.library.entries ?? []
  }

  /** The name of the clip that the body is playing or fading to. */
  get current(): string | null {
    return this.#programme.current('body')?.reel.entry.name ?? null
  }

  /** Metres a second. While it is a number, it blends stand, walk and run in place of any one of them. */
  get speed(): number | null {
    return this.#speed
  }

  set speed(speed: number | null) {
    const was = this.driven
    if (speed === this.#speed) return
    this.#speed = speed === null ? null : this.#check.number('speed', speed, { min: 0 })
    if (was !== this.driven) this.#programme.reconsider()
    this.wake()
  }

  /** Whether you are carrying it through the air. A jump's flight then plays, without its rise, until it lands. */
  get airborne(): boolean {
    return this.#airborne
  }

  set airborne(airborne: boolean) {
    if (Boolean(airborne) === this.#airborne) return
    this.#airborne = Boolean(airborne)
    this.#programme.leap()
    this.wake()
  }

  /** How fast every clip plays. 0 holds the pose. */
  get rate(): number {
    return this.#rate
  }

  set rate(rate: number) {
    this.#rate = this.#check.number('rate', rate, { min: 0 })
    this.wake()
  }

  /** Plays a clip by name or meaning. Returns its name, or `null` if it is missing or has yet to load. */
  play(name: string, options: PlayOptions = {}): string | null {
    this.wake()
    return this.#programme.play(checkRequest(this.#check, name, options))
  }

  /** Fades a layer out. The body goes back to standing. */
  stop(layer: LayerName = 'body', fade = CROSSFADE): void {
    this.#programme.stop(this.#check.oneOf('layer', layer, LAYERS), this.#check.number('fade', fade, { min: 0 }))
    this.wake()
  }

  /** Turns the head toward a point, or with `null` lets it go. */
  lookAt(target: Point | null, options: AimOptions = {}): void {
    this.touches.gaze.aim.set(checkPoint(this.#check, 'lookAt', target), ...this.#easing(options))
  }

  /** Puts a wrist or an ankle on a point by IK, or with `null` lets it go. */
  reach(end: LimbEnd, target: Point | null, options: ReachOptions = {}): void {
    const check = this.#check
    check.oneOf('the limb', end, Object.keys(LIMBS))
    const reach = this.touches.reaches.find((candidate) => candidate.end === end)!
    reach.aim.set(checkPoint(check, 'the target', target), ...this.#easing(options))
    if (target) reach.pole = checkPoint(check, 'pole', options.pole ?? null)
  }

  /** Turns a bone on top of the clips, in radians about the figure's own X, Y and Z as they lie in a T-pose. */
  offset(bone: HumanBone, rotation: readonly [x: number, y: number, z: number] | null): void {
    const angles = rotation === null ? null : this.#check.numbers('the offset', rotation, ['x', 'y', 'z'])
    this.touches.offset(this.#checkBone(bone), angles && new Euler(angles[0], angles[1], angles[2]))
    this.wake()
  }

  /** The node of a humanoid bone, if the figure has it. It is another node once a model has arrived. */
  bone(bone: HumanBone): Object3D | null {
    return this.#repertoire?.puppet.bones[this.#checkBone(bone)] ?? null
  }

  /** The clip that a name or meaning would play first, with its speed and the report of its retargeting. */
  describe(name: string): ClipDetails | null {
    const [entry] = this.#repertoire?.library.find(name) ?? []
    const reel = entry && this.#repertoire!.reel(entry)
    if (!reel) return null
    const { clip, velocity, report } = reel.result
    const { meaning, source, motionId } = entry
    return {
      name: entry.name,
      meaning,
      source,
      motionId,
      report,
      duration: clip.duration,
      speed: velocity.length() * this.unit,
    }
  }

  /** Listens for events, and returns the function that stops. */
  on<K extends AnimatorEvent>(kind: K, listener: (event: AnimatorEvents[K]) => void): () => void {
    if (typeof listener !== 'function') this.#check.refuse('the listener', listener, 'Give a function.')
    return this.announcer.on(this.#check.oneOf('the event', kind, ANIMATOR_EVENTS) as K, listener)
  }

  /** @internal */
  get driven(): boolean {
    return this.#speed !== null
  }

  /** @internal Whether the next frame will differ from this one. */
  get moving(): boolean {
    return this.#programme.moving(this.#rate) || (this.rig?.humanoid === true && this.touches.moving)
  }

  /** @internal From 1 down to 0 as a death fades in. */
  get vigour(): number {
    return this.#programme.vigour
  }

  /** @internal */
  withdraw(name: string, fade = CROSSFADE): void {
    this.#programme.withdraw(name, fade)
  }

  /** @internal */
  setCues(cues: Cues): void {
    const times = (clip: string): Cue[] => {
      if (typeof cues[clip] !== 'object')
        this.#check.refuse(`cues.${clip}`, cues[clip], 'Give seconds by name, as { hit: 0.4 }.')
      return Object.entries(cues[clip] ?? {}).map(([name, time]) => ({
        name,
        time: this.#check.number(`cues.${clip}.${name}`, time, { min: 0 }),
      }))
    }
    this.#cues = new Map(Object.keys(cues).map((clip) => [clip === 'idle' ? 'stand' : clip, times(clip)]))
  }

  /** @internal With `provisional`, a stand-in plays while the real model or clips are on their way. */
  use(repertoire: Repertoire | null, provisional: boolean): void {
    this.#repertoire = repertoire
    this.#reported.clear()
    this.#programme.use(repertoire, provisional)
  }

  /** @internal */
  expect(): void {
    this.#programme.provisional = true
  }

  /**
   * @internal Writes a bone's frame in world space: its place, and the figure's own axes as it has carried them from a
   * T-pose. A humanoid bone that the rig lacks gives the one above it, and any other name gives that node.
   */
  frameOf(name: string, target: Matrix4): boolean {
    const puppet = this.#repertoire?.puppet
    if (!puppet) return false
    const bone = name in puppet.bones ? (name as HumanBone) : parentAmong(name as HumanBone, puppet.bones)
    const node = bone ? puppet.rig.bones[bone]!.node : puppet.rig.names.find(name)
    if (!node) {
      if (!this.#programme.provisional)
        this.miss(
          new BacklotError(
            '<Attach>',
            `bone is ${show(name)}. Use a humanoid name such as "rightHand", or a node of the model.`,
          ),
        )
      return false
    }
    target.copy(puppet.twin(node).matrixWorld)
    if (bone) target.multiply(puppet.axes[bone]!)
    return true
  }

  /** @internal */
  advance(seconds: number): void {
    this.travel.set(0, 0, 0)
    this.mixture.share = this.mixture.sink = this.mixture.lifts[0] = this.mixture.lifts[1] = 0
    this.#passage.speed = this.#speed ?? 0
    this.#passage.unit = this.unit
    if (this.#repertoire) this.#programme.advance(seconds, this.#rate, this.#passage)
  }

  /** @internal */
  fail(error: Error): void {
    if (!this.#reported.has(error.message)) report(this.onError, error)
    this.#reported.add(error.message)
  }

  /** @internal */
  miss(error: Error): void {
    if (!this.incomplete) this.fail(error)
  }

  #checkBone(bone: HumanBone): HumanBone {
    if (HUMAN_BONES.includes(bone)) return bone
    return this.#check.refuse('the bone', bone, `Use VRM's names, such as ${listNames(HUMAN_BONES)}.`)
  }

  #easing({ weight = 1, fade = CROSSFADE }: AimOptions): [weight: number, fade: number] {
    this.wake()
    return [this.#check.number('weight', weight, UNIT), this.#check.number('fade', fade, { min: 0 })]
  }
}
