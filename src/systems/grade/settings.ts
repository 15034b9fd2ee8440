import { Check, POSITIVE, UNIT } from '../base/check.js'
import { EFFECTS, LOOKS, partsOf, STRENGTHS, type Look, type Part } from './looks.js'
import type { GradeOptions } from './options.js'

export const gradeCheck: Check = new Check('<ScreenGrade>')

/** What a grade may show for the rest of its life. */
export interface Declaration {
  readonly looks: ReadonlySet<Look>
  readonly parts: ReadonlySet<Part>
}

export function lookOf({ look, grade, lut }: GradeOptions): Look {
  return gradeCheck.oneOf(
    'look',
    look ?? (grade || lut !== undefined ? 'neutral' : 'film'),
    Object.keys(LOOKS) as Look[],
  )
}

function listOf<T extends string>(name: string, given: readonly T[] | undefined = [], choices: readonly T[]): T[] {
  if (!Array.isArray(given)) gradeCheck.refuse(name, given, 'Give an array.')
  return given.map((item) => gradeCheck.oneOf(`an item of ${name}`, item, choices))
}

export function declare(options: GradeOptions): Declaration {
  const looks = new Set<Look>([
    'neutral',
    lookOf(options),
    ...listOf('looks', options.looks, Object.keys(LOOKS) as Look[]),
  ])
  const given = EFFECTS.filter((effect) => options[effect] !== undefined)
  // An effect that a look has is left out if its prop is false from the start and nothing else asks for it.
  const off = STRENGTHS.filter((effect) => options[effect] === false) as Part[]
  const wanted = [...[...looks].flatMap(partsOf), ...given].filter((part) => !off.includes(part))
  const first = options.mountedWith && declare(options.mountedWith)
  return {
    looks: new Set([...looks, ...(first?.looks ?? [])]),
    parts: new Set([...wanted, ...listOf('effects', options.effects, EFFECTS), ...(first?.parts ?? [])]),
  }
}

/** Refuses a bad value, and anything that was not declared. */
export function checkOptions(options: GradeOptions, { looks, parts }: Declaration): void {
  const check: Check = gradeCheck
  const look = lookOf(options)
  if (!looks.has(look))
    check.refuse('look', look, `It was not declared on mounting. Add it to looks, as in looks={['${look}']}.`)
  for (const effect of EFFECTS) {
    if (options[effect] && !parts.has(effect))
      check.refuse(
        effect,
        options[effect],
        `It was not declared on mounting. Add it to effects, as in effects={['${effect}']}.`,
      )
  }
  for (const name of [...STRENGTHS, 'transition'] as const)
    check.number(name, options[name] === false ? 0 : (options[name] ?? 0), { min: 0 })
  check.number('amount', options.amount ?? 1)
  check.number('lutAmount', options.lutAmount ?? 1, UNIT)
  check.callback('grade', options.grade)
  if (!options.depthOfField) return
  const { distance, range = distance, blur = 1 } = options.depthOfField
  check.number('depthOfField.distance', distance, POSITIVE)
  check.number('depthOfField.range', range, POSITIVE)
  check.number('depthOfField.blur', blur, { min: 0 })
}
