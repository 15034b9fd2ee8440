import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'

const root = resolve(import.meta.dirname, '../..', process.env.BACKLOT_CORPUS ?? '../shared')

/** Reads a file of the test corpus. Without it the test is skipped and says so, or in CI fails. */
export function corpusFile(context, path) {
  const file = resolve(root, path)
  if (existsSync(file)) return readFileSync(file)
  const message = `${file} is missing. Name the corpus in BACKLOT_CORPUS.`
  if (process.env.CI) throw new Error(message)
  console.warn(`Skipped "${context.task.name}": ${message}`)
  context.skip()
}
