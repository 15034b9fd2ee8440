import { uniform } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { filmGrade } from '../../shaders/filmGrade.js'
import { applyGrade, type Grade } from '../../shaders/grade.js'
import { Check } from '../base/check.js'
import { BacklotError, messageOf, show } from '../base/errors.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'

export interface GradeOptions {
  /** A TSL function of `(color, amount)` in linear light. Default: a warm film look. Built once: remount to change it. */
  grade?: Grade
  /** Passed to the grade as a uniform. At 0 the picture is unchanged. Default 1. Live. */
  amount?: number
}

const check: Check = new Check('<ScreenGrade>')

/** The last link before tone mapping. `<ScreenGrade>` is a thin wrapper over it. */
export class GradeSystem extends Feature {
  readonly #amount = uniform(1)
  #fault: Error | null = null

  constructor(stage: Stage, options: GradeOptions = {}) {
    super(stage, check.owner)
    const { output } = stage
    const grade = check.callback('grade', options.grade) ?? filmGrade
    if (stage.renderer && !output) {
      throw new BacklotError(
        check.owner,
        'the world has render={false}, so there is no picture of ours to grade. Call applyGrade from backlot/shaders in your own pipeline.',
      )
    }
    if ([...stage.features].some((feature) => feature instanceof GradeSystem)) {
      throw new BacklotError(
        check.owner,
        'this world already has a grade. Keep one, and combine the two functions in it.',
      )
    }
    this.set(options)
    if (output) {
      output.filter = (color) => applyGrade((rgb, amount) => this.#build(grade, rgb, amount), color, this.#amount)
      this.onDispose(() => (output.filter = null))
    }
    this.tick('end', 0, () => {
      if (this.#fault) throw this.#fault
    })
    this.enter()
  }

  set({ amount = 1 }: GradeOptions): void {
    this.#amount.value = check.number('amount', amount)
    this.stage.world.invalidate()
  }

  /** three only logs what is thrown while it builds a shader, and draws nothing. This keeps the picture and the error. */
  #build(grade: Grade, color: Node<'vec3'>, amount: Node<'float'>): Node<'vec3'> {
    try {
      const result = grade(color, amount)
      if (result?.isNode) return result
      this.#fault = new BacklotError(
        check.owner,
        `grade returned ${show(result)}. Return a TSL node, such as color.mul(amount).`,
      )
    } catch (cause) {
      this.#fault = new BacklotError(check.owner, `grade threw "${messageOf(cause)}".`, { cause })
    }
    return color
  }
}
