import { parseArgs, type ParseArgsConfig } from 'node:util'
import { messageOf } from '../systems/base/errors.js'
import type { Terminal } from './terminal.js'

export interface Command {
  readonly help: string
  /** It may give an exit status. */
  run(args: string[], terminal: Terminal): Promise<number | void>
}

/** A fault in the command line itself, as against one in a file. */
export class UsageError extends Error {}

type Options = NonNullable<ParseArgsConfig['options']>

interface Args<T extends Options> {
  values: ReturnType<typeof parseArgs<{ options: T }>>['values']
  files: string[]
}

/** Node takes a value that starts with a dash for an option, unless it is joined to its name. */
function joinDashedValues(args: string[], options: Options): string[] {
  const nameOf = (arg = ''): string | undefined =>
    Object.keys(options).find((name) => arg === `--${name}` || arg === `-${options[name].short}`)
  const joined: string[] = []
  for (let i = 0; i < args.length; i++) {
    if (args[i] === '--') return [...joined, ...args.slice(i)]
    const name = nameOf(args[i])
    const dashed = name && options[name].type === 'string' && /^-[^-]/.test(args[i + 1]) && !nameOf(args[i + 1])
    joined.push(dashed ? `--${name}=${args[++i]}` : args[i])
  }
  return joined
}

/** Parses a command's options, and the files that it takes, one for each name. */
export function readArgs<const T extends Options>(args: string[], files: readonly string[], options: T): Args<T> {
  try {
    const { values, positionals } = parseArgs({
      args: joinDashedValues(args, options),
      options,
      allowPositionals: true,
    })
    if (positionals.length < files.length) throw new Error(`the ${files[positionals.length]} is missing`)
    if (positionals.length > files.length)
      throw new Error(`${JSON.stringify(positionals[files.length])} is one argument too many`)
    return { values, files: positionals }
  } catch (cause) {
    // Node's first sentence names the fault, and the rest is about its own syntax.
    throw new UsageError(messageOf(cause).split(/\.\s/)[0], { cause })
  }
}
