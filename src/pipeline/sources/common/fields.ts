import * as v from 'valibot'

export const fields = <const Entries extends v.ObjectEntries>(entries: Entries) =>
  v.strictObject(entries, 'Give an object.')

/** Serialisers write `null` for a field that was never set. */
export const optional = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  )

export const list = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.pipe(v.array(item, 'Give a list.'), v.maxLength(most, `The limit is ${most}.`))

export const filledList = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.pipe(list(item, most), v.minLength(1, 'Give at least one.'))

export function between(least: number, most: number, fix = `Give a number from ${least} to ${most}.`) {
  return v.pipe(v.number(fix), v.minValue(least, fix), v.maxValue(most, fix))
}

export function whole(least: number, most: number) {
  const fix = `Give a whole number from ${least} to ${most}.`
  return v.pipe(between(least, most, fix), v.integer(fix))
}

/** No coordinate is further from 0, so that products of them stay finite as 32-bit floats. */
export const FURTHEST = 1e9

export function numbers(count: number) {
  const fix = `Give a list of ${count} numbers.`
  return v.pipe(v.array(between(-FURTHEST, FURTHEST), fix), v.length(count, fix))
}

export const text = v.pipe(v.string('Give text.'), v.minLength(1, 'Give text.'))

export const quaternion = v.pipe(
  numbers(4),
  v.check((values) => Math.hypot(...values) > 1e-6, 'Give a quaternion [x, y, z, w] that is not all zeros.'),
)
