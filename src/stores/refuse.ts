/** Refuses a value given to a store, by name. */
export function refuse(owner: string, name: string, value: unknown, fix: string): never {
  throw new RangeError(
    `${owner}: ${name} is ${typeof value === 'string' ? JSON.stringify(value) : String(value)}. ${fix}`,
  )
}

/** Gives back a value that it accepts, perhaps tidied, and otherwise calls `no` with the fix. */
export type Rule = (value: unknown, no: (fix: string) => never) => unknown

export const between =
  (min: number, max: number): Rule =>
  (value, no) => {
    if (typeof value === 'number' && Number.isFinite(value) && value >= min && value <= max) return value
    return no(
      max < Infinity
        ? `Give a number from ${min} to ${max}.`
        : `Give a finite number${min > -Infinity ? ` of ${min} or more` : ''}.`,
    )
  }

export const oneOf =
  (choices: readonly unknown[]): Rule =>
  (value, no) =>
    choices.includes(value) ? value : no(`Use one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}.`)

export const orNull =
  (rule: Rule): Rule =>
  (value, no) =>
    value === null ? null : rule(value, no)

/** The values that are given, each passed by its rule. One bad value refuses them all. */
export function accept<T extends object>(owner: string, rules: Record<keyof T, Rule>, values: Partial<T>): Partial<T> {
  const given = Object.entries(values).filter(([, value]) => value !== undefined)
  const passed = given.map(([name, value]) => {
    if (!Object.hasOwn(rules, name))
      throw new RangeError(`${owner}: ${name} is unknown. Use ${Object.keys(rules).join(', ')}.`)
    return [name, rules[name as keyof T](value, (fix) => refuse(owner, name, value, fix))]
  })
  return Object.fromEntries(passed) as Partial<T>
}
