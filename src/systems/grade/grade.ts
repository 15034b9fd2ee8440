import type { Node, PerspectiveCamera } from 'three/webgpu'
import type { Grade } from '../../shaders/grade/custom.js'
import { createGradeUniforms, LOOK_SCALARS } from '../../shaders/grade/uniforms.js'
import { BacklotError, messageOf, report, show } from '../base/errors.js'
import { clamp } from '../base/math.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { GradeChain } from './chain.js'
import { copyOf, LookBlend, mixLooks } from './lookBlend.js'
import { NEUTRAL, STRENGTHS } from './looks.js'
import { LutSlot } from './lutSlot.js'
import type { GradeOptions } from './options.js'
import { checkOptions, declare, gradeCheck, lookOf, type Declaration } from './settings.js'

const OWNER = '<ScreenGrade>'
/** The share of the picture's height that a blur of 1 spreads over, as three's node counts it. */
const BLUR_SCALE = 0.005

/** All that stands between the scene and the canvas. `<ScreenGrade>` is a thin wrapper over it. */
export class GradeSystem extends Feature {
  readonly #uniforms = createGradeUniforms()
  readonly #declared: Declaration
  readonly #blend = new LookBlend()
  readonly #shown = copyOf(NEUTRAL)
  readonly #lut: LutSlot | null
  #options: GradeOptions = {}
  #fault: Error | null = null

  constructor(stage: Stage, options: GradeOptions = {}) {
    super(stage, OWNER)
    const { output } = stage
    if (stage.renderer && !output) {
      throw new BacklotError(
        OWNER,
        'the world has render={false}, so there is no picture of ours to grade. Call applyGrade from backlot/shaders in your own pipeline.',
      )
    }
    if (stage.backstage.isTaken('grade', stage)) {
      throw new BacklotError(OWNER, 'this world already has a grade. Keep one, and combine the two in it.')
    }
    const { parts } = (this.#declared = declare(options))
    const space = gradeCheck.oneOf('lutSpace', options.lutSpace ?? 'srgb', ['srgb', 'linear'])
    this.#lut = parts.has('lut')
      ? this.own(new LutSlot(this.#uniforms, (error) => report(this.#options.onError, error)))
      : null
    this.set(options)

    const { grade } = options
    const lut = this.#lut && { node: this.#lut.node, space }
    const guarded: Grade | undefined = grade && ((color, amount) => this.#build(grade, color, amount))
    const chain = new GradeChain({ parts, world: stage.uniforms, uniforms: this.#uniforms, lut, grade: guarded })
    this.own(chain)
    this.onDispose(() => output?.dropFilter(chain))
    this.takePost('grade', {
      enter: () => output?.setFilter(chain),
      leave: () => {
        output?.setFilter(null)
        Object.assign(stage.bases, { bloom: 0, aberration: 0, vignette: 0 })
      },
    })
    this.tick('late', ORDER.bases, () => this.leading && this.#update())
    this.tick('end', 0, () => {
      if (this.#fault) throw this.#fault
    })
    this.enter()
  }

  override get settled(): boolean {
    return !this.#lut?.loading
  }

  /** Takes new options. Those that rebuild are not read: make a new grade for them. */
  set(options: GradeOptions): void {
    checkOptions(options, this.#declared)
    this.#options = options
    this.#lut?.set(options.lut)
    this.#blend.aim(lookOf(options), options.transition ?? 0.6)
    this.stage.world.invalidate()
  }

  #update(): void {
    const { world, bases, view } = this.stage
    const options = this.#options
    const uniforms = this.#uniforms
    // In real time, since a look is often changed just as the world is slowed or paused.
    this.#blend.advance(Math.min(world.clock.elapsed, 0.1))
    if (this.#blend.changing) world.invalidate()

    const share = clamp((uniforms.amount.value = options.amount ?? 1), 0, 1)
    const look = mixLooks(this.#shown, NEUTRAL, this.#blend.values, share)
    for (const name of STRENGTHS) if (options[name] !== undefined) look[name] = (options[name] || 0) * share
    for (const name of LOOK_SCALARS) uniforms[name].value = look[name]
    uniforms.shadows.value.fromArray(look.shadows)
    uniforms.highlights.value.fromArray(look.highlights)
    bases.bloom = look.bloom
    bases.aberration = look.aberration
    bases.vignette = look.vignette
    uniforms.lutAmount.value = this.#lut?.filled ? (options.lutAmount ?? 1) * share : 0

    const lens = options.depthOfField
    const camera = this.stage.camera as PerspectiveCamera
    uniforms.depthRange.value.set(camera.near, camera.far, camera.isPerspectiveCamera ? 0 : 1)
    uniforms.focus.value.set(lens?.distance ?? 1, lens?.range ?? lens?.distance ?? 1)
    uniforms.blur.value = lens ? (lens.blur ?? 1) * share * view.height * BLUR_SCALE : 0
  }

  /** three only logs what is thrown while it builds a shader, and draws nothing. This keeps the picture and the error. */
  #build(grade: Grade, color: Node<'vec3'>, amount: Node<'float'>): Node<'vec3'> {
    try {
      const result = grade(color, amount)
      if (result?.isNode) return result
      this.#fault = new BacklotError(
        OWNER,
        `grade returned ${show(result)}. Return a TSL node, such as color.mul(amount).`,
      )
    } catch (cause) {
      this.#fault = new BacklotError(OWNER, `grade threw "${messageOf(cause)}".`, { cause })
    }
    return color
  }
}
