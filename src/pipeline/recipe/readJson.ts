import * as v from 'valibot'
import { messageOf, show } from '../../systems/base/errors.js'
import { textOf } from '../../systems/model/sniff.js'

/** The most bytes of JSON that are parsed. */
const MOST_BYTES = 64 * 2 ** 20

/** As `groups[0].actors[2].id`. */
function pathOf({ path }: v.BaseIssue<unknown>): string {
  const part = ({ key }: v.IssuePathItem): string =>
    typeof key === 'string' && /^[\w$]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`
  return (path ?? []).map(part).join('').replace(/^\./, '')
}

/** Of a union's alternatives, the one that got furthest into the value says the most. */
function deepest(issue: v.BaseIssue<unknown>): v.BaseIssue<unknown> {
  const inner = issue.issues?.find(({ path }) => path)
  return inner ? deepest({ ...inner, path: [...(issue.path ?? []), ...inner.path!] } as typeof issue) : issue
}

function problemOf(issue: v.BaseIssue<unknown>): string {
  const field = pathOf(issue) || 'its top level'
  if (issue.path?.at(-1)?.origin !== 'key') return `${field} is ${show(issue.input)}. ${issue.message}`
  return issue.expected === 'never' ? `${field} is not a field. Check its spelling.` : `${field} is missing.`
}

/** Parses a versioned JSON file against a schema. What it throws names the file and the field's path. */
export function readJson<Schema extends v.GenericSchema>(
  bytes: Uint8Array,
  name: string,
  schema: Schema,
): v.InferOutput<Schema> {
  const refuse = (problem: string): Error => new Error(`${show(name)}: ${problem}`)
  if (bytes.length > MOST_BYTES) throw refuse(`it is over the limit of ${MOST_BYTES / 2 ** 20} MB.`)
  let json: unknown
  try {
    json = JSON.parse(textOf(bytes))
  } catch (cause) {
    throw refuse(`it is not JSON: ${messageOf(cause).replace(/\s+/g, ' ')}.`)
  }
  const { success, output, issues } = v.safeParse(schema, json, { abortEarly: true })
  if (success) return output
  const issue = deepest(issues[0])
  const newer = pathOf(issue) === 'version' && typeof issue.input === 'number' && issue.input > Number(issue.expected)
  throw refuse(
    newer ? `version is ${issue.input}, and this Backlot reads ${issue.expected}. Upgrade it.` : problemOf(issue),
  )
}
