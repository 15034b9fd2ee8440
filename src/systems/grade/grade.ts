import { uniform } from 'three/tsl'
import { filmGrade } from '../../shaders/filmGrade.js'
import { applyGrade, type Grade } from '../../shaders/grade.js'
import { Check } from '../base/check.js'
import { BacklotError } from '../base/errors.js'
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
      output.filter = (color) => applyGrade((rgb, amount) => checked(grade(rgb, amount)), color, this.#amount)
      this.onDispose(() => (output.filter = null))
    }
    this.enter()
  }

  set({ amount = 1 }: GradeOptions): void {
    this.#amount.value = check.number('amount', amount)
    this.stage.world.invalidate()
  }
}

function checked(result: ReturnType<Grade>): ReturnType<Grade> {
  if (!result?.isNode) check.refuse('what grade returned', result, 'Return a TSL node, such as color.mul(amount).')
  return result
}
